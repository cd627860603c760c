//! The Moon Is Rising.
//!
//! A breadth-first search over (cell, keys). Six keys make 64 sets, so one word holds all that a cell
//! has seen. More keys never hurt: a visit rules out later ones with any subset of its keys.

use std::collections::VecDeque;

use crate::backend::Backend;
use crate::error::Cause;
use crate::header::Shape;
use crate::sheet::{Cells, Rules, Sheet, expect};
use crate::solver::impl_solver;
use crate::stream::Stream;

/// Solves The Moon Is Rising (BOJ 1194), on up to 250,000 cells.
///
/// The answer is the fewest moves to any exit.
pub struct Keys(Stream<Sheet<Search>>);

impl_solver!(Keys);

impl Keys {
    /// Its one back end, which needs no special instructions.
    pub fn backends() -> Vec<Backend> {
        vec![Backend::PORTABLE]
    }
}

const START: u8 = b'0';
const EXIT: u8 = b'1';

/// For each set of keys, a bit for each of its subsets.
const SUBSETS: [u64; 64] = {
    let mut subsets = [1; 64];
    let mut keys = 1usize;
    while keys < 64 {
        // Each subset of the other keys counts without the highest key, and with it.
        let highest = 1 << keys.ilog2();
        subsets[keys] = subsets[keys - highest] * (1 + (1 << highest));
        keys += 1;
    }
    subsets
};

#[derive(Default)]
struct Search {
    /// For each cell, the sets of keys with which a visit would gain nothing.
    covered: Vec<u64>,
    /// A cell, the keys held there, and the moves to it.
    queue: VecDeque<(usize, u8, u32)>,
}

impl Rules for Search {
    const MAX_CELLS: usize = 250_000;
    const MARKERS: &[u8] = &[START];

    fn check_row(_: Shape, _: usize, text: &[u8]) -> Result<(), Cause> {
        let is_tile = |tile| matches!(tile, b'.' | b'#' | START | EXIT | b'a'..=b'f' | b'A'..=b'F');
        expect(text, is_tile, "only the tiles `.`, `#`, `0`, `1`, `a` to `f` and `A` to `F`")
    }

    fn search(&mut self, cells: Cells) -> Result<Option<u32>, Cause> {
        let start = cells.find(START)?;
        cells.find(EXIT)?;
        self.covered.clear();
        self.covered.resize(cells.text.len(), 0);
        self.queue.clear();
        self.queue.push_back((start, 0, 0));
        while let Some((from, keys, moves)) = self.queue.pop_front() {
            for to in cells.steps().map(|step| from.wrapping_add(step)) {
                let keys = match cells.text.get(to) {
                    Some(&(b'.' | START)) => keys,
                    Some(key @ b'a'..=b'f') => keys | 1 << (key - b'a'),
                    Some(door @ b'A'..=b'F') if keys & 1 << (door - b'A') != 0 => keys,
                    Some(&EXIT) => return Ok(Some(moves + 1)),
                    _ => continue,
                };
                if self.covered[to] & 1 << keys == 0 {
                    self.covered[to] |= SUBSETS[usize::from(keys)];
                    self.queue.push_back((to, keys, moves + 1));
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_lists_exactly_the_subsets() {
        for (keys, subsets) in SUBSETS.into_iter().enumerate() {
            assert_eq!(subsets, (0..64).filter(|set| set & !keys == 0).map(|set| 1 << set).sum());
        }
    }
}
