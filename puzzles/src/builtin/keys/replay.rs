//! Follows a route by the rules, without any search.

use std::collections::BTreeSet;

use gridiff_harness::check::{Step, strides};
use gridiff_harness::input::Grid;

use super::tiles::{DOORS, EXIT, KEYS, START, WALL};

pub(super) fn replay(grid: &Grid, steps: &[Step]) -> Option<usize> {
    let mut trodden = BTreeSet::new();
    for (_, to) in strides(grid, grid.find(START)?, steps)? {
        let is_locked =
            DOORS.iter().zip(KEYS).any(|(&door, key)| grid[to] == door && !trodden.contains(&key));
        if grid[to] == WALL || is_locked {
            return None;
        }
        trodden.insert(grid[to]);
    }
    let end = steps.last()?.to;
    if grid[end] == EXIT { Some(steps.len()) } else { None }
}
