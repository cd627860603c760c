//! What each variable of a layout held in the samples.

use std::ops::Range;

use super::cursor::{Listener, SampleCursor, StepCounter};
use super::layout::{Id, Item};
use super::sample::{SplitSample, number};

/// One time that a variable was read, or one run of a repeat. Lines are numbered through all samples.
pub(super) struct Visit {
    pub(super) lines: Range<usize>,
    /// Its share of the column's values.
    pub(super) values: Range<usize>,
}

#[derive(Default)]
pub(super) struct SeenColumn<'a> {
    pub(super) words: Vec<&'a str>,
    /// Those of the words that are numbers. For a repeat, the number of repetitions in each run.
    pub(super) numbers: Vec<i64>,
    pub(super) visits: Vec<Visit>,
    /// The lines of each repetition of a repeat.
    pub(super) repetitions: Vec<Range<usize>>,
}

impl SeenColumn<'_> {
    /// A repeat's column is, too: it has numbers and no words.
    pub(super) fn is_numeric(&self) -> bool {
        self.numbers.len() >= self.words.len()
    }

    pub(super) fn has_single_characters(&self) -> bool {
        self.words.iter().all(|word| word.chars().nth(1).is_none())
    }

    /// The least and the greatest number.
    pub(super) fn span(&self) -> Option<(i64, i64)> {
        Some((*self.numbers.iter().min()?, *self.numbers.iter().max()?))
    }

    /// The index of the latest visit that starts on this line or before it.
    pub(super) fn visit_at(&self, line: usize) -> Option<usize> {
        self.visits.partition_point(|visit| visit.lines.start <= line).checked_sub(1)
    }

    /// The values that were read on these lines.
    pub(super) fn within(&self, lines: &Range<usize>) -> Range<usize> {
        let first_from = |line| {
            let index = self.visits.partition_point(|visit| visit.lines.start < line);
            self.visits.get(index).map_or(self.words.len(), |visit| visit.values.start)
        };
        first_from(lines.start)..first_from(lines.end)
    }

    /// Each number with its line. All words must be numbers.
    pub(super) fn located_numbers(&self) -> impl Iterator<Item = (usize, i64)> {
        self.visits.iter().flat_map(|visit| {
            self.numbers[visit.values.clone()].iter().map(|&value| (visit.lines.start, value))
        })
    }
}

/// What comes before a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Before {
    Blank,
    Text,
    /// The sample has ended, and without a blank line.
    End,
}

pub(super) struct Table<'a> {
    /// By id.
    pub(super) columns: Vec<SeenColumn<'a>>,
    /// By line, with one more line after each sample.
    pub(super) before: Vec<Before>,
    /// The samples that have the layout.
    pub(super) samples: usize,
}

impl<'a> Table<'a> {
    /// Leaves out the samples that do not have the layout.
    pub(super) fn new(layout: &[Item], samples: &'a [SplitSample<'a>]) -> Self {
        let ids = layout.iter().map(Item::ids_end).max().unwrap_or(0);
        let mut table =
            Self { columns: (0..ids).map(|_| SeenColumn::default()).collect(), before: vec![], samples: 0 };
        for sample in samples {
            if has_layout(sample, layout) {
                table.add(sample, layout);
            }
        }
        table
    }

    fn add(&mut self, sample: &'a SplitSample<'a>, layout: &[Item]) {
        SampleCursor::new(&sample.lines).read(layout, self).expect("the sample has the layout");
        for line in &sample.lines {
            self.before.push(if line.follows_blank { Before::Blank } else { Before::Text });
        }
        self.before.push(if sample.ends_with_blank { Before::Blank } else { Before::End });
        self.samples += 1;
    }

    /// The value that a single number has on this line.
    pub(super) fn number_at(&self, id: Id, line: usize) -> Option<i64> {
        let column = &self.columns[id];
        if !column.is_numeric() {
            return None;
        }
        column.numbers.get(column.visit_at(line)?).copied()
    }

    /// From the numbers of lines within the sample that is being added.
    fn in_all_samples(&self, lines: Range<usize>) -> Range<usize> {
        self.before.len() + lines.start..self.before.len() + lines.end
    }
}

fn has_layout(sample: &SplitSample, layout: &[Item]) -> bool {
    let mut cursor = SampleCursor::new(&sample.lines);
    cursor.read(layout, &mut StepCounter::default()).is_some() && cursor.rest().is_empty()
}

impl<'a> Listener<'a> for Table<'a> {
    fn values(&mut self, id: Id, line: usize, values: impl Iterator<Item = &'a str>) {
        let lines = self.in_all_samples(line..line + 1);
        let column = &mut self.columns[id];
        let start = column.words.len();
        column.words.extend(values);
        column.numbers.extend(column.words[start..].iter().filter_map(|word| number(word)));
        column.visits.push(Visit { lines, values: start..column.words.len() });
    }

    fn repetition(&mut self, repeat: Id, lines: Range<usize>) {
        let lines = self.in_all_samples(lines);
        self.columns[repeat].repetitions.push(lines);
    }

    fn run(&mut self, repeat: Id, lines: Range<usize>, repetitions: usize) {
        let lines = self.in_all_samples(lines);
        let column = &mut self.columns[repeat];
        column.visits.push(Visit { lines, values: column.numbers.len()..column.numbers.len() + 1 });
        column.numbers.push(repetitions as i64);
    }
}
