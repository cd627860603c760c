//! Wrong solutions to Wall.

use super::slips::{self, Slip};
use crate::builtin::{Mistake, NO_ROUTE};
use crate::grid::Grid;

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "visited-ignores-break",
        sentence: "It never returns to a cell that it first reached through a wall: a later path that has broken none may be the only one to get further.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::VisitedIgnoresBreak),
    },
    Mistake {
        name: "break-is-shared",
        sentence: "It breaks only the first wall that its search meets: every path has a break of its own.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::BreakIsShared),
    },
    Mistake {
        name: "never-breaks",
        sentence: "It never passes through a wall: a path may pass through one.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::NeverBreaks),
    },
    Mistake {
        name: "breaks-twice",
        sentence: "It passes through two walls: a path may pass through only one.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::BreaksTwice),
    },
    Mistake {
        name: "breaks-thick-walls",
        sentence: "It goes on from a broken wall into the next: each wall cell counts as a wall of its own.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::BreaksThickWalls),
    },
    Mistake {
        name: "must-break",
        sentence: "It counts only paths that break a wall: a path need not break any.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::MustBreak),
    },
    Mistake {
        name: "prefers-no-break",
        sentence: "It breaks a wall only if there is no path without: breaking one may give a shorter path.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::PrefersNoBreak),
    },
    Mistake {
        name: "start-is-never-goal",
        sentence: "It notices the goal only on stepping into it: in a grid of one cell the answer is 1.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::StartIsNeverGoal),
    },
    Mistake {
        name: "counts-moves",
        sentence: "It counts moves: the answer counts cells, the first and the last included.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::CountsMoves),
    },
    Mistake {
        name: "only-right-and-down",
        sentence: "It moves only right and down: a path may also go left and up.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::OnlyRightAndDown),
    },
    Mistake {
        name: "depth-first",
        sentence: "It prints the length of the first path that it finds by going deep: another may be shorter.",
        disputed: false,
        solve: |grid| with_slip(grid, Slip::DepthFirst),
    },
];

fn with_slip(grid: &Grid, slip: Slip) -> i64 {
    slips::search(grid, slip).unwrap_or(NO_ROUTE)
}
