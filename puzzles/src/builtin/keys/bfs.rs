//! The second solver: a search over (cell, set of keys), in which no set stands in for another.

use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::{Cell, Grid, Pos, WAYS};

use super::tiles::{DOORS, EXIT, KEYS, RINGS, START, WALL};
use crate::builtin::flat_search::fewest_steps;

pub(super) fn solve(grid: &Grid) -> i64 {
    let Some(start) = grid.find(START) else { return NO_ROUTE };
    let bit =
        |letters: [Cell; 6], cell| letters.iter().position(|&letter| letter == cell).map_or(0, |at| 1 << at);
    let steps = |(at, keys): (Pos, usize)| {
        WAYS.into_iter().filter_map(move |way| {
            let to = grid.next(at, way)?;
            let is_open = grid[to] != WALL && bit(DOORS, grid[to]) & !keys == 0;
            if is_open { Some((to, keys | bit(KEYS, grid[to]))) } else { None }
        })
    };
    let number = |((row, col), keys): (Pos, usize)| (row * grid.cols + col) * RINGS + keys;
    let is_goal = |(at, _): (Pos, usize)| grid[at] == EXIT;
    fewest_steps((start, 0), RINGS * grid.cells.len(), number, is_goal, steps)
}
