//! The second solver: a search over (cell, walls entered).

use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::{Grid, Pos, WAYS};

use super::tiles::WALL;
use crate::builtin::flat_search::fewest_steps;

pub(super) fn solve(grid: &Grid) -> i64 {
    let steps = |(at, walls): (Pos, usize)| {
        WAYS.into_iter().filter_map(move |way| {
            let to = grid.next(at, way)?;
            let walls = walls + usize::from(grid[to] == WALL);
            if walls <= 1 { Some((to, walls)) } else { None }
        })
    };
    let number = |((row, col), walls): (Pos, usize)| (row * grid.cols + col) * 2 + walls;
    let is_goal = |(at, _): (Pos, usize)| at == grid.bottom_right();
    match fewest_steps(((0, 0), 0), 2 * grid.cells.len(), number, is_goal, steps) {
        NO_ROUTE => NO_ROUTE,
        moves => moves + 1,
    }
}
