//! Follows a route by the rules, without any search.

use gridiff_harness::check::{Step, strides};
use gridiff_harness::input::Grid;

use super::tiles::WALL;

pub(super) fn replay(grid: &Grid, steps: &[Step]) -> Option<usize> {
    let strides = strides(grid, (0, 0), steps)?;
    let walls = strides.iter().filter(|&&(_, to)| grid[to] == WALL).count();
    let end = strides.last().map_or((0, 0), |&(_, to)| to);
    if walls <= 1 && end == grid.bottom_right() { Some(steps.len() + 1) } else { None }
}
