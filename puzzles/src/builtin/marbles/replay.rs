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
        let roll = |from: Pos, steps| {
            strides(grid, from, steps)?.into_iter().try_fold(from, |at, (taken, to)| {
                (taken == way && grid[at] != HOLE && grid[to] != WALL).then_some(to)
            })
        };
        let was_red_ahead = red < blue;
        red = roll(red, reds)?;
        blue = roll(blue, blues)?;
        tilts = tilts + 1;
        let is_stopped = |at, other| {
            grid.next(at, way)
                .is_some_and(|ahead| grid[ahead] == WALL || ahead == other && grid[other] != HOLE)
        };
        let have_passed =
            (if way.0 == 0 { red.0 == blue.0 } else { red.1 == blue.1 }) && was_red_ahead != (red < blue);
        if red == blue
            || have_passed
            || grid[blue] == HOLE
            || !is_stopped(blue, red)
            || grid[red] != HOLE && !is_stopped(red, blue)
        {
            return None;
        }
    }
    (grid[red] == HOLE && tilts <= MOST_TILTS).then_some(tilts)
}
