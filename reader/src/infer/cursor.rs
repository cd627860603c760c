//! Reads a sample by a layout.
//!
//! In `T times: N / N times: u v`, each line `u v` is a repetition of the inner repeat, and the `N` lines of one
//! test case together are a run of it.

use std::collections::HashSet;
use std::ops::Range;

use super::layout::{Form, Id, Item, Length, Part, Points, RepeatCount, RepeatItem};
use super::sample::{SampleLine, number};

/// With more cells than this, coordinates are better kept as a list than as a grid.
const MOST_POINT_CELLS: i64 = 1 << 22;

/// Is told what a cursor reads. Lines are numbered within the sample.
pub(super) trait Listener<'a> {
    fn values(&mut self, id: Id, line: usize, values: impl Iterator<Item = &'a str>);
    fn repetition(&mut self, repeat: Id, lines: Range<usize>);
    fn run(&mut self, repeat: Id, lines: Range<usize>, repetitions: usize);
}

/// Only counts the steps taken.
#[derive(Default)]
pub(super) struct StepCounter {
    pub(super) steps: usize,
}

impl<'a> Listener<'a> for StepCounter {
    fn values(&mut self, _: Id, _: usize, _: impl Iterator<Item = &'a str>) {
        self.steps += 1;
    }

    fn repetition(&mut self, _: Id, _: Range<usize>) {
        self.steps += 1;
    }

    fn run(&mut self, _: Id, lines: Range<usize>, _: usize) {
        self.steps += lines.len();
    }
}

/// A place in a sample, and the numbers read up to it.
#[derive(Clone)]
pub(super) struct SampleCursor<'a> {
    lines: &'a [SampleLine<'a>],
    at: usize,
    /// By id, the latest value of each single number, and the number of each repeat's present repetition.
    numbers: Vec<Option<i64>>,
}

impl<'a> SampleCursor<'a> {
    pub(super) fn new(lines: &'a [SampleLine<'a>]) -> Self {
        Self { lines, at: 0, numbers: vec![] }
    }

    pub(super) fn rest(&self) -> &'a [SampleLine<'a>] {
        &self.lines[self.at..]
    }

    pub(super) fn number(&self, id: Id) -> Option<i64> {
        *self.numbers.get(id)?
    }

    fn set(&mut self, id: Id, number: Option<i64>) {
        if id >= self.numbers.len() {
            self.numbers.resize(id + 1, None);
        }
        self.numbers[id] = number;
    }

    pub(super) fn length(&self, length: Length) -> Option<usize> {
        length.value(|id| self.number(id))?.try_into().ok()
    }

    /// The lines that a repeat has from here, if each repetition is one line.
    pub(super) fn rows(&self, count: &RepeatCount) -> Option<&'a [SampleLine<'a>]> {
        let rest = self.rest();
        match count {
            RepeatCount::Stated(length) => rest.get(..self.length(*length)?),
            RepeatCount::Until(last) => rest.get(..rest.iter().position(|line| line.words == *last)?),
            RepeatCount::UntilEnd => Some(rest),
        }
    }

    /// Whether a repeat that starts here may have a repetition.
    pub(super) fn has_rows(&self, count: &RepeatCount) -> bool {
        self.rows(count).is_some_and(|rows| !rows.is_empty())
    }

    /// `None` if the sample does not go on with these items.
    pub(super) fn read(&mut self, items: &[Item], listener: &mut impl Listener<'a>) -> Option<()> {
        for item in items {
            match item {
                Item::Line(parts) => self.line(parts, listener)?,
                Item::Kinds(kinds) => {
                    let (&tag, words) = self.rest().first()?.words.split_first()?;
                    let kind = kinds.iter().find(|kind| kind.tag == tag)?;
                    self.end_line(&kind.parts, words, listener)?;
                }
                Item::Repeat(repeat) => self.repeat(repeat, listener)?,
                Item::Points(points) => self.points(points, listener)?,
                Item::Blank => {}
            }
        }
        Some(())
    }

    fn line(&mut self, parts: &[Part], listener: &mut impl Listener<'a>) -> Option<()> {
        // An empty array leaves its line blank, and blank lines are gone.
        if let [only] = parts
            && only.length().is_some_and(|length| self.length(length) == Some(0))
        {
            return Some(());
        }
        self.end_line(parts, &self.rest().first()?.words, listener)
    }

    /// Shares the words that are left of the present line among the parts, and goes to the next.
    fn end_line(
        &mut self,
        parts: &[Part],
        mut words: &[&'a str],
        listener: &mut impl Listener<'a>,
    ) -> Option<()> {
        for &part in parts {
            let taken = match part.form {
                Form::Word | Form::Characters(_) => 1,
                Form::Words(length) => self.length(length)?,
                Form::Pairs(length) => self.length(length)?.checked_mul(2)?,
                Form::Rest => words.len(),
            };
            self.part(part, words.split_off(..taken)?, listener)?;
        }
        if !words.is_empty() {
            return None;
        }
        self.at += 1;
        Some(())
    }

    fn part(&mut self, part: Part, words: &[&'a str], listener: &mut impl Listener<'a>) -> Option<()> {
        let Part { id, form } = part;
        match form {
            Form::Word => {
                listener.values(id, self.at, words.iter().copied());
                self.set(id, number(words[0]));
            }
            Form::Characters(length) => {
                if words[0].chars().count() != self.length(length)? {
                    return None;
                }
                listener.values(id, self.at, words[0].split_inclusive(|_| true));
            }
            Form::Pairs(_) => {
                if words.iter().any(|word| number(word).is_none()) {
                    return None;
                }
                for (side, id) in part.ids().enumerate() {
                    listener.values(id, self.at, words.iter().copied().skip(side).step_by(2));
                }
            }
            Form::Words(_) | Form::Rest => listener.values(id, self.at, words.iter().copied()),
        }
        Some(())
    }

    fn repeat(&mut self, repeat: &RepeatItem, listener: &mut impl Listener<'a>) -> Option<()> {
        let stated = repeat.count.stated().and_then(|length| self.length(length));
        let start = self.at;
        let mut repetitions = 0;
        loop {
            let is_over = match &repeat.count {
                RepeatCount::Stated(_) => stated? == repetitions,
                RepeatCount::Until(last) => self.rest().first()?.words == *last,
                RepeatCount::UntilEnd => self.rest().is_empty(),
            };
            if is_over {
                break;
            }
            let repetition_start = self.at;
            repetitions += 1;
            self.set(repeat.id, Some(repetitions as i64));
            self.read(&repeat.body, listener)?;
            // Repetitions without a line could go on for as long as a number is large.
            if self.at == repetition_start {
                return None;
            }
            listener.repetition(repeat.id, repetition_start..self.at);
        }
        listener.run(repeat.id, start..self.at, repetitions);
        if matches!(repeat.count, RepeatCount::Until(_)) {
            self.at += 1;
        }
        Some(())
    }

    fn points(&mut self, points: &Points, listener: &mut impl Listener<'a>) -> Option<()> {
        let rows = self.number(points.rows)?;
        let cols = self.number(points.cols)?;
        if rows <= 0 || cols <= 0 || rows.checked_mul(cols)? > MOST_POINT_CELLS {
            return None;
        }
        let is_inside = |coordinate, side| (points.base..points.base + side).contains(&coordinate);
        let start = self.at;
        let mut seen = HashSet::new();
        for line in self.rows(&RepeatCount::Stated(Length::of(points.count)))? {
            let [first, second] = line.words[..] else { return None };
            let (row, col) = if points.col_first { (second, first) } else { (first, second) };
            let row = number(row)?;
            let col = number(col)?;
            if !is_inside(row, rows) || !is_inside(col, cols) || !seen.insert((row, col)) {
                return None;
            }
            listener.repetition(points.id, self.at..self.at + 1);
            self.at += 1;
        }
        listener.run(points.id, start..self.at, self.at - start);
        Some(())
    }
}
