//! The second solver: one cell a step, so that long slides cost no more than their length.

use gridiff_harness::input::{Grid, Pos, WAYS};

use super::tiles::{BLUE, ORANGE, PURPLE, RED};
use crate::builtin::flat_search::fewest_steps;

/// A cell, and a detail: on purple the index of the way in, elsewhere 1 with the smell and 0 without.
type State = (Pos, usize);

pub(super) fn solve(grid: &Grid) -> i64 {
    let steps = |(at, detail): State| {
        let is_sliding = grid[at] == PURPLE;
        let smell = if is_sliding { 0 } else { detail };
        let enter = move |way: usize| {
            let to = grid.next(at, WAYS[way])?;
            match grid[to] {
                RED => None,
                BLUE if smell == 0 => None,
                ORANGE => Some((to, 1)),
                PURPLE => Some((to, way)),
                _ => Some((to, smell)),
            }
        };
        let ways = if is_sliding && enter(detail).is_some() { detail..detail + 1 } else { 0..4 };
        ways.filter_map(enter)
    };
    let number = |((row, col), detail): State| (row * grid.cols + col) * 4 + detail;
    let is_goal = |(at, _): State| at == grid.bottom_right();
    fewest_steps(((0, 0), 0), 4 * grid.cells.len(), number, is_goal, steps)
}
