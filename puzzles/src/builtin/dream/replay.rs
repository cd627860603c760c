//! Follows a route by the rules, without any search.

use gridiff_harness::check::{Step, strides};
use gridiff_harness::input::Grid;

use super::tiles::{BLUE, ORANGE, PURPLE, RED};

pub(super) fn replay(grid: &Grid, steps: &[Step]) -> Option<usize> {
    let mut at = (0, 0);
    let mut smells = false;
    let mut came = (0, 0);
    for (way, to) in strides(grid, at, steps)? {
        let may_enter = |to| grid[to] != RED && (grid[to] != BLUE || smells);
        let must_slide = grid[at] == PURPLE && grid.next(at, came).is_some_and(may_enter);
        if way == (0, 0) || !may_enter(to) || (must_slide && way != came) {
            return None;
        }
        at = to;
        came = way;
        smells = grid[to] == ORANGE || (smells && grid[to] != PURPLE);
    }
    if at == grid.bottom_right() { Some(steps.len()) } else { None }
}
