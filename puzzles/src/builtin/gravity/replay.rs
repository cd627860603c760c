//! Follows a route by the rules, without any search.

use gridiff_harness::check::{Step, strides};
use gridiff_harness::input::Grid;

use super::tiles::{BLOCK, CAPTAIN, DOCTOR};

pub(super) fn replay(grid: &Grid, steps: &[Step]) -> Option<usize> {
    let mut at = grid.find(CAPTAIN)?;
    let mut down = 1;
    let mut flips = 0;
    for (way, to) in strides(grid, at, steps)? {
        let stands = grid[grid.next(at, (down, 0))?] == BLOCK;
        let is_allowed = if stands { way.0 == 0 && grid[to] != BLOCK } else { way == (down, 0) };
        if !is_allowed || grid[at] == DOCTOR {
            return None;
        }
        if way == (0, 0) {
            down = -down;
            flips += 1;
        }
        at = to;
    }
    if grid[at] == DOCTOR { Some(flips) } else { None }
}
