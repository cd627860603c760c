//! Lists that come with a grid: commands, queries, pieces.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::alphabet::{Alphabet, Span};
use crate::grid::{Cell, nearest};
use crate::random::Random;

/// One word of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A number or a symbol.
    Value(Alphabet),
    /// A row of the grid.
    Row,
    /// A column of the grid.
    Col,
}

/// Records of like words. A grid holds them end to end, with rows and columns as they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    /// The statement's name for it.
    pub name: String,
    /// Records in the list.
    pub lens: RangeInclusive<usize>,
    /// The words of a record; at least one.
    pub items: Vec<Item>,
    /// The number of the first row and column: 0 or 1.
    pub base: usize,
}

impl List {
    /// Whether its records name rows or columns, and so depend on `base` and on the grid's size.
    pub fn has_coordinates(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Row | Item::Col))
    }

    /// What the entry with this index may be, beside a grid of that size.
    pub(crate) fn alphabet(&self, entry: usize, (rows, cols): (usize, usize)) -> Cow<'_, Alphabet> {
        let len = match &self.items[entry % self.items.len()] {
            Item::Value(alphabet) => return Cow::Borrowed(alphabet),
            Item::Row => rows,
            Item::Col => cols,
        };
        Cow::Owned(Alphabet::Numbers(Span { min: self.base as i64, max: (self.base + len - 1) as i64 }))
    }

    pub(crate) fn records(&self, entries: &[Cell]) -> usize {
        entries.len() / self.items.len()
    }

    pub(crate) fn admits(&self, entries: &[Cell], size: (usize, usize)) -> bool {
        self.lens.contains(&self.records(entries))
            && entries
                .iter()
                .enumerate()
                .all(|(at, &entry)| self.alphabet(at, size).span().contains(entry.into()))
    }

    /// Adds the simplest records until there are enough, and moves each entry to the nearest allowed value.
    pub(crate) fn repair(&self, entries: &mut Vec<Cell>, size: (usize, usize)) {
        entries.resize(entries.len().max(self.lens.start() * self.items.len()), 0);
        for (at, entry) in entries.iter_mut().enumerate() {
            let Span { min, max } = self.alphabet(at, size).span();
            *entry = i64::from(*entry).clamp(min, max) as Cell;
        }
    }

    /// Keeps coordinates on their cells when only these rows and columns of the grid stay.
    pub(crate) fn follow(&self, entries: &mut [Cell], rows: &[usize], cols: &[usize]) {
        for (entry, item) in entries.iter_mut().zip(self.items.iter().cycle()) {
            let lines = match item {
                Item::Value(_) => continue,
                Item::Row => rows,
                Item::Col => cols,
            };
            *entry = (nearest(lines, (*entry as usize).saturating_sub(self.base)) + self.base) as Cell;
        }
    }

    /// About that many random records.
    pub(crate) fn draw(&self, records: usize, size: (usize, usize), random: &mut Random) -> Vec<Cell> {
        let entries = records.clamp(*self.lens.start(), *self.lens.end()) * self.items.len();
        let draw = if random.percent(50) { Random::within } else { Random::notable };
        (0..entries).map(|at| draw(random, self.alphabet(at, size).span()) as Cell).collect()
    }
}
