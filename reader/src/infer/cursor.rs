//! Reads a sample by a layout.

use std::collections::HashSet;
use std::ops::Range;

use super::layout::{Count, Form, Id, Item, Length, Part, Points, Repeat};
use super::sample::{Line, number};

/// With more cells than this, coordinates are better kept as a list than as a grid.
const MOST_POINT_CELLS: i64 = 1 << 22;

/// Is told what a cursor reads. Lines are numbered within the sample.
pub(super) trait Observer<'a> {
    fn values(&mut self, id: Id, line: usize, values: impl Iterator<Item = &'a str>);
    fn turn(&mut self, repeat: Id, lines: Range<usize>);
    fn run(&mut self, repeat: Id, lines: Range<usize>, turns: usize);
}

/// Only counts the steps taken.
#[derive(Default)]
pub(super) struct Effort(pub(super) usize);

impl<'a> Observer<'a> for Effort {
    fn values(&mut self, _: Id, _: usize, _: impl Iterator<Item = &'a str>) {
        self.0 += 1;
    }

    fn turn(&mut self, _: Id, _: Range<usize>) {
        self.0 += 1;
    }

    fn run(&mut self, _: Id, lines: Range<usize>, _: usize) {
        self.0 += lines.len();
    }
}

/// A place in a sample, and the numbers read up to it.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    lines: &'a [Line<'a>],
    at: usize,
    /// By id, the latest value of each single number, and the turn of each repeat.
    numbers: Vec<Option<i64>>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(lines: &'a [Line<'a>]) -> Self {
        Self { lines, at: 0, numbers: vec![] }
    }

    pub(super) fn rest(&self) -> &'a [Line<'a>] {
        &self.lines[self.at..]
    }

    pub(super) fn number(&self, id: Id) -> Option<i64> {
        *self.numbers.get(id)?
    }

    fn set(&mut self, id: Id, number: Option<i64>) {
        self.numbers.resize(self.numbers.len().max(id + 1), None);
        self.numbers[id] = number;
    }

    pub(super) fn length(&self, length: Length) -> Option<usize> {
        length.value(|id| self.number(id))?.try_into().ok()
    }

    /// The lines that a repeat has from here, if each turn is one line.
    pub(super) fn rows(&self, count: &Count) -> Option<&'a [Line<'a>]> {
        let rest = self.rest();
        match count {
            Count::Stated(length) => rest.get(..self.length(*length)?),
            Count::Until(last) => rest.get(..rest.iter().position(|line| line.words == *last)?),
            Count::UntilEnd => Some(rest),
        }
    }

    /// `None` if the sample does not go on with these items.
    pub(super) fn read(&mut self, items: &[Item], observer: &mut impl Observer<'a>) -> Option<()> {
        items.iter().try_for_each(|item| match item {
            Item::Line(parts) => self.line(parts, 0, observer),
            Item::Kinds(kinds) => {
                let tag = self.rest().first()?.words[0];
                self.line(&kinds.iter().find(|kind| kind.tag == tag)?.parts, 1, observer)
            }
            Item::Repeat(repeat) => self.repeat(repeat, observer),
            Item::Points(points) => self.points(points, observer),
            Item::Blank => Some(()),
        })
    }

    fn line(&mut self, parts: &[Part], skipped: usize, observer: &mut impl Observer<'a>) -> Option<()> {
        // An empty array leaves its line blank, and blank lines are gone.
        if let [only] = parts
            && only.length().is_some_and(|length| self.length(length) == Some(0))
        {
            return Some(());
        }
        let mut words = &self.rest().first()?.words[skipped..];
        for &Part { id, form } in parts {
            let taken = match form {
                Form::Word | Form::Characters(_) => 1,
                Form::Words(length) => self.length(length)?,
                Form::Pairs(length) => self.length(length)?.checked_mul(2)?,
                Form::Rest => words.len(),
            };
            let own = words.split_off(..taken)?;
            match form {
                Form::Characters(length) => {
                    (own[0].chars().count() == self.length(length)?).then_some(())?;
                    observer.values(id, self.at, own[0].split_inclusive(|_| true));
                }
                Form::Pairs(_) => {
                    own.iter().all(|word| number(word).is_some()).then_some(())?;
                    (0..2).for_each(|side| {
                        observer.values(id + side, self.at, own.iter().copied().skip(side).step_by(2))
                    });
                }
                _ => observer.values(id, self.at, own.iter().copied()),
            }
            if form == Form::Word {
                self.set(id, number(own[0]));
            }
        }
        self.at += 1;
        words.is_empty().then_some(())
    }

    fn repeat(&mut self, repeat: &Repeat, observer: &mut impl Observer<'a>) -> Option<()> {
        let stated = repeat.count.stated().and_then(|length| self.length(length));
        let (start, mut turns) = (self.at, 0);
        while !match &repeat.count {
            Count::Stated(_) => stated? == turns,
            Count::Until(last) => self.rest().first()?.words == *last,
            Count::UntilEnd => self.rest().is_empty(),
        } {
            let turn_start = self.at;
            self.set(repeat.id, Some(turns as i64 + 1));
            self.read(&repeat.body, observer)?;
            // Turns without a line could go on for as long as a number is large.
            (self.at > turn_start).then_some(())?;
            observer.turn(repeat.id, turn_start..self.at);
            turns += 1;
        }
        observer.run(repeat.id, start..self.at, turns);
        self.at += usize::from(matches!(repeat.count, Count::Until(_)));
        Some(())
    }

    fn points(&mut self, points: &Points, observer: &mut impl Observer<'a>) -> Option<()> {
        let mut sides = [self.number(points.rows)?, self.number(points.cols)?];
        sides[0]
            .checked_mul(sides[1])
            .filter(|cells| sides[0] > 0 && (1..=MOST_POINT_CELLS).contains(cells))?;
        sides.rotate_left(usize::from(points.col_first));
        let lines = self.rows(&Count::Stated(Length::of(points.count)))?;
        let mut seen = HashSet::new();
        for (index, line) in lines.iter().enumerate() {
            let [first, second] = line.words[..] else { return None };
            let point = [number(first)?, number(second)?];
            let is_inside =
                (0..2).all(|axis| (points.base..points.base + sides[axis]).contains(&point[axis]));
            (is_inside && seen.insert(point)).then_some(())?;
            observer.turn(points.id, self.at + index..self.at + index + 1);
        }
        observer.run(points.id, self.at..self.at + lines.len(), lines.len());
        self.at += lines.len();
        Some(())
    }
}
