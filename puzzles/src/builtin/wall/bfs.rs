//! The second solver: a search over (cell, walls entered).

use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::{Grid, Pos, WAYS};

use super::tiles::WALL;
use crate::builtin::flat_search::fewest_steps;

pub(super) fn solve(grid: &Grid) -> i64 {
    let steps = |(at, walls): (Pos, usize)| {
        WAYS.into_iter().filter_map(move |way| {
            let to = grid.next(at, way)?;
            Some((to, walls + usize::from(grid[to] == WALL))).filter(|&(_, walls)| walls <= 1)
        })
    };
    let number = |((row, col), walls): (Pos, usize)| (row * grid.cols + col) * 2 + walls;
    match fewest_steps(
        ((0, 0), 0),
        (2 * grid.cells.len(), number),
        |(at, _)| at == grid.bottom_right(),
        steps,
    ) {
        NO_ROUTE => NO_ROUTE,
        moves => moves + 1,
    }
}
