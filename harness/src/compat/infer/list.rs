//! What the records of sample lists have in common.

use super::layout::{RawGrid, Tail};
use super::{FEW_GRIDS, cells, range, span};
use crate::compat::format::Records;
use crate::compat::shape::Cell;
use crate::compat::shape::{Item, List};
use crate::input::{Alphabet, Span};

pub(super) fn list(tail: Tail, grids: &[RawGrid]) -> Option<List> {
    let columns = || (0..tail.width).map(|index| Column { tail, grids, index });
    let coordinates = |base| columns().filter_map(|column| column.coordinate(base)).count();
    let base = usize::from(coordinates(1) >= coordinates(0));
    let items =
        columns().map(|column| column.coordinate(base).or_else(|| column.alphabet().map(Item::Value)));
    let lens = range(span(grids.iter().map(|grid| (grid.entries.len() / tail.width) as i64)));
    Some(List { name: "records".into(), lens, items: items.collect::<Option<_>>()?, base })
}

/// The list with nothing but plain values, among them those that samples may well have missed.
pub(super) fn widened(list: &List, is_spaced: bool, longest_side: usize) -> List {
    let item = |item: &Item| match item {
        Item::Value(alphabet) => cells::widened(alphabet, is_spaced),
        Item::Row | Item::Col => Alphabet::Numbers(Span { min: 0, max: longest_side as i64 }),
    };
    List { items: list.items.iter().map(item).map(Item::Value).collect(), ..list.clone() }
}

/// The words at one place in every record.
struct Column<'a> {
    tail: Tail,
    grids: &'a [RawGrid<'a>],
    index: usize,
}

impl<'a> Column<'a> {
    fn words(&self) -> impl Iterator<Item = (&'a RawGrid<'a>, &'a str)> {
        let (index, width) = (self.index, self.tail.width);
        self.grids.iter().flat_map(move |grid| {
            grid.entries.iter().skip(index).step_by(width).map(move |&word| (grid, word))
        })
    }

    fn alphabet(&self) -> Option<Alphabet> {
        let numbers: Option<Vec<Cell>> = self.words().map(|(_, word)| word.parse().ok()).collect();
        match numbers {
            Some(numbers) if numbers.is_empty() => None,
            Some(numbers) => Some(Alphabet::Numbers(span(numbers.into_iter().map(i64::from)))),
            None => cells::alphabet(self.words().map(|(_, word)| word)),
        }
    }

    /// A row or a column, if the words always lie on the grid, and not just for being small.
    fn coordinate(&self, base: usize) -> Option<Item> {
        let is_line = |len: fn(&RawGrid) -> usize| {
            let lines = self.words().map(|(grid, word)| {
                word.parse::<usize>().ok()?.checked_sub(base).filter(|&line| line < len(grid))
            });
            let furthest = lines.collect::<Option<Vec<_>>>().and_then(|lines| lines.into_iter().max());
            furthest.is_some_and(|furthest| match self.grids.len() <= FEW_GRIDS {
                true => self.index < 2 && self.tail.width >= 2,
                false => {
                    self.tail.records != Records::Letters
                        && self.grids.iter().any(|grid| len(grid) <= furthest)
                }
            })
        };
        match (is_line(|grid| grid.rows), is_line(|grid| grid.cols)) {
            (true, true) if self.index % 2 == 1 => Some(Item::Col),
            (true, _) => Some(Item::Row),
            (false, is_col) => is_col.then_some(Item::Col),
        }
    }
}
