//! Follows a route by the rules, without any search.

use gridiff_harness::check::{Step, strides};
use gridiff_harness::input::{Grid, Pos, WAYS};

use super::tiles::{BLUE, HOLE, MOST_TILTS, RED, WALL};

pub(super) fn replay(grid: &Grid, steps: &[Step]) -> Option<usize> {
    let mut red = grid.find(RED)?;
    let mut blue = grid.find(BLUE)?;
    let mut tilts = 0;
    for tilt in steps.chunk_by(|_, next| next.cost == 0) {
        let way = WAYS[tilt[0].heading()?];
        let (reds, blues) = tilt.split_at(tilt.partition_point(|step| !step.is_forced));
        let was_red_ahead = red < blue;
        red = roll(grid, red, way, reds)?;
        blue = roll(grid, blue, way, blues)?;
        tilts += 1;
        let share_line = if way.0 == 0 { red.0 == blue.0 } else { red.1 == blue.1 };
        let have_passed = share_line && was_red_ahead != (red < blue);
        if red == blue || have_passed {
            return None;
        }
        if grid[blue] == HOLE || !is_stopped(grid, blue, way, red) {
            return None;
        }
        if grid[red] != HOLE && !is_stopped(grid, red, way, blue) {
            return None;
        }
    }
    if grid[red] == HOLE && tilts <= MOST_TILTS { Some(tilts) } else { None }
}

/// Where the steps end, if they all go that way, into no wall and over no hole.
fn roll(grid: &Grid, from: Pos, way: (isize, isize), steps: &[Step]) -> Option<Pos> {
    let mut at = from;
    for (taken, to) in strides(grid, from, steps)? {
        if taken != way || grid[at] == HOLE || grid[to] == WALL {
            return None;
        }
        at = to;
    }
    Some(at)
}

fn is_stopped(grid: &Grid, at: Pos, way: (isize, isize), other: Pos) -> bool {
    let Some(ahead) = grid.next(at, way) else { return false };
    grid[ahead] == WALL || (ahead == other && grid[other] != HOLE)
}
