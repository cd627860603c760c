//! Wrong solutions to Gravity.

use gridiff_harness::check::{Mistake, NO_ROUTE, Order};
use gridiff_harness::input::Grid;

use super::dijkstra;
use super::faulty_search::{self, Slip};

/// The usual initial value of a distance.
const INFINITY: i64 = 1_000_000_000;

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "visited-ignores-gravity",
        sentence: "It never stands in one cell under both gravities: between two blocks the captain may flip and stay where he is, which is a new state.",
        disputed: true,
        model: |grid, order| with_slip(grid, Slip::VisitedIgnoresGravity, order),
    },
    Mistake {
        name: "start-marked-twice",
        sentence: "It never stands in the starting cell with gravity reversed: the start is visited only with gravity pointing down.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::StartMarkedTwice, order),
    },
    Mistake {
        name: "first-fall-ignores-doctor",
        sentence: "It misses D during the very first fall: reaching D's cell counts at any moment, even before the first landing.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::FirstFallIgnoresDoctor, order),
    },
    Mistake {
        name: "no-first-fall",
        sentence: "It lets the captain walk or flip at the start with nothing under him: he must fall first.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::NoFirstFall, order),
    },
    Mistake {
        name: "falls-ignore-doctor",
        sentence: "It meets D only where the captain comes to rest: passing through D's cell in mid-fall counts too.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::FallsIgnoreDoctor, order),
    },
    Mistake {
        name: "edge-rows-fatal",
        sentence: "It loses the captain anywhere in the top or bottom row: he is lost only when gravity pulls him off the grid.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::EdgeRowsFatal, order),
    },
    Mistake {
        name: "edge-before-doctor",
        sentence: "It misses D in the last cell before the captain falls off the grid: reaching D's cell counts even there.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::EdgeBeforeDoctor, order),
    },
    Mistake {
        name: "edge-is-floor",
        sentence: "It lets the captain stand on the edge of the grid: only a block holds him, and a fall off the grid is lost.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::EdgeIsFloor, order),
    },
    Mistake {
        name: "plain-queue",
        sentence: "It prints the flips of the route with the fewest steps and flips together: steps are free, so a longer route may take fewer flips.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::PlainQueue, order),
    },
    Mistake {
        name: "final-when-pushed",
        sentence: "It keeps the first number of flips that it finds for a place: a route that is found later may get there with fewer.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::FinalWhenPushed, order),
    },
    Mistake {
        name: "steps-cost",
        sentence: "It counts steps to the side as well as flips: only flips count.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::StepsCost, order),
    },
    Mistake {
        name: "walks-in-air",
        sentence: "It lets the captain step sideways in mid-fall: he may walk only while he stands on a block.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::WalksInAir, order),
    },
    Mistake {
        name: "flips-in-air",
        sentence: "It lets the captain flip gravity in mid-fall: he may flip only while he stands on a block.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::FlipsInAir, order),
    },
    Mistake {
        name: "starts-upward",
        sentence: "It starts with gravity toward the first row: gravity starts toward the last row.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::StartsUpward, order),
    },
    Mistake {
        name: "zero-is-no-route",
        sentence: "It prints -1 where D is reached without a flip: the answer there is 0.",
        disputed: false,
        model: |grid, _| replacing(grid, 0, NO_ROUTE),
    },
    Mistake {
        name: "no-route-infinity",
        sentence: "It prints 1000000000 where D cannot be reached: the answer there is -1.",
        disputed: false,
        model: |grid, _| replacing(grid, NO_ROUTE, INFINITY),
    },
    Mistake {
        name: "no-route-zero",
        sentence: "It prints 0 where D cannot be reached: the answer there is -1.",
        disputed: false,
        model: |grid, _| replacing(grid, NO_ROUTE, 0),
    },
];

fn with_slip(grid: &Grid, slip: Slip, order: Order) -> i64 {
    faulty_search::search(grid, slip, order).unwrap_or(NO_ROUTE)
}

/// The right answer, but `instead` in place of `answer`.
fn replacing(grid: &Grid, answer: i64, instead: i64) -> i64 {
    let right = dijkstra::solve(grid);
    if right == answer { instead } else { right }
}
