//! Wrong solutions to Wall.

use gridiff_harness::check::{Mistake, NO_ROUTE, Order};
use gridiff_harness::input::Grid;

use super::faulty_search::{self, Slip};

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "visited-ignores-break",
        sentence: "It never returns to a cell that it first reached through a wall: a later path that has broken none may be the only one to get further.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::VisitedIgnoresBreak, order),
    },
    Mistake {
        name: "break-is-shared",
        sentence: "It breaks only the first wall that its search meets: every path has a break of its own.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::BreakIsShared, order),
    },
    Mistake {
        name: "never-breaks",
        sentence: "It never passes through a wall: a path may pass through one.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::NeverBreaks, order),
    },
    Mistake {
        name: "breaks-twice",
        sentence: "It passes through two walls: a path may pass through only one.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::BreaksTwice, order),
    },
    Mistake {
        name: "breaks-thick-walls",
        sentence: "It goes on from a broken wall into the next: each wall cell counts as a wall of its own.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::BreaksThickWalls, order),
    },
    Mistake {
        name: "must-break",
        sentence: "It counts only paths that break a wall: a path need not break any.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::MustBreak, order),
    },
    Mistake {
        name: "prefers-no-break",
        sentence: "It breaks a wall only if there is no path without: breaking one may give a shorter path.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::PrefersNoBreak, order),
    },
    Mistake {
        name: "start-is-never-goal",
        sentence: "It notices the goal only on stepping into it: in a grid of one cell the answer is 1.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::StartIsNeverGoal, order),
    },
    Mistake {
        name: "counts-moves",
        sentence: "It counts moves: the answer counts cells, the first and the last included.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::CountsMoves, order),
    },
    Mistake {
        name: "only-right-and-down",
        sentence: "It moves only right and down: a path may also go left and up.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::OnlyRightAndDown, order),
    },
    Mistake {
        name: "depth-first",
        sentence: "It prints the length of the first path that it finds by going deep: another may be shorter.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::DepthFirst, order),
    },
];

fn with_slip(grid: &Grid, slip: Slip, order: Order) -> i64 {
    faulty_search::search(grid, slip, order).unwrap_or(NO_ROUTE)
}
