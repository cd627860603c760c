//! The second solver: a search over (cell, set of keys), in which no set stands in for another.

use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::{Cell, Grid, Pos, WAYS};

use super::tiles::{DOORS, EXIT, KEYS, START, WALL};
use crate::builtin::flat_search::fewest_steps;

pub(super) fn solve(grid: &Grid) -> i64 {
    let Some(start) = grid.find(START) else { return NO_ROUTE };
    let bit =
        |letters: [Cell; 6], cell| letters.iter().position(|&letter| letter == cell).map_or(0, |at| 1 << at);
    let steps = |(at, keys): (Pos, usize)| {
        WAYS.into_iter().filter_map(move |way| {
            let to = grid.next(at, way)?;
            let is_open = grid[to] != WALL && bit(DOORS, grid[to]) & !keys == 0;
            is_open.then(|| (to, keys | bit(KEYS, grid[to])))
        })
    };
    let number = |((row, col), keys): (Pos, usize)| (row * grid.cols + col) * 64 + keys;
    fewest_steps((start, 0), (64 * grid.cells.len(), number), |(at, _)| grid[at] == EXIT, steps)
}
