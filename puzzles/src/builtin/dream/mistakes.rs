//! Wrong solutions to Dream.

use gridiff_harness::check::{Mistake, NEVER_ENDS, NO_ROUTE, Order};
use gridiff_harness::input::Grid;

use super::dijkstra::{self, SmellGoes};
use super::faulty_search::{self, Slip};

/// The usual initial value of a distance.
const INFINITY: i64 = 1_000_000_000;

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "stale-smell",
        sentence: "It slides with the old smell: a purple tile takes the smell at once, so blue can never be entered from purple.",
        disputed: true,
        model: |grid, _| dijkstra::solve(grid, SmellGoes::OnSlidingOn),
    },
    Mistake {
        name: "slide-misses-orange",
        sentence: "It gives no smell when a slide ends on orange: an orange tile gives the smell however it is entered.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::SlideMissesOrange, order),
    },
    Mistake {
        name: "start-distance-unset",
        sentence: "It prints 1000000000 when the start is the goal: a grid of one tile takes 0 moves.",
        disputed: false,
        model: |grid, _| replacing(grid, 0, INFINITY),
    },
    Mistake {
        name: "goal-only-after-move",
        sentence: "It finds no route when the start is the goal: a grid of one tile takes 0 moves.",
        disputed: false,
        model: |grid, _| replacing(grid, 0, NO_ROUTE),
    },
    Mistake {
        name: "purple-unmarked",
        sentence: "It never finishes where Bessie can go round on purple tiles alone: a stop on purple must count as visited too.",
        disputed: false,
        model: |grid, _| if faulty_search::reaches_purple_cycle(grid) { NEVER_ENDS } else { right(grid) },
    },
    Mistake {
        name: "purple-unmarked-no-route",
        sentence: "It never finishes where there is no route and Bessie can go round on purple tiles alone: a stop on purple must count as visited too.",
        disputed: false,
        model: |grid, _| match right(grid) {
            NO_ROUTE if faulty_search::reaches_purple_cycle(grid) => NEVER_ENDS,
            answer => answer,
        },
    },
    Mistake {
        name: "visited-ignores-smell",
        sentence: "It never returns to a tile with a different smell: a tile with the smell and the same tile without it are two states.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::VisitedIgnoresSmell, order),
    },
    Mistake {
        name: "visited-ignores-direction",
        sentence: "It crosses each purple tile only once: a slide over the same tile in another direction is another state.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::VisitedIgnoresDirection, order),
    },
    Mistake {
        name: "slide-costs-one",
        sentence: "It counts a whole slide as one move: every tile of a slide is a move.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::SlideCostsOne, order),
    },
    Mistake {
        name: "slides-in-plain-queue",
        sentence: "It keeps the route with the fewest choices, however long its slides are: the route with the fewest moves counts.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::SlidesInPlainQueue, order),
    },
    Mistake {
        name: "no-stop-on-purple",
        sentence: "It gives up a slide that is blocked: Bessie then stops on the purple tile and may choose any direction.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::NoStopOnPurple, order),
    },
    Mistake {
        name: "no-slide",
        sentence: "It lets Bessie turn on any purple tile: she must slide on while the tile ahead may be entered.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::NoSlide, order),
    },
    Mistake {
        name: "slides-one-tile",
        sentence: "It ends a slide after one tile: a slide goes on for as long as the tiles are purple and the way is free.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::SlidesOneTile, order),
    },
    Mistake {
        name: "slides-into-blue",
        sentence: "It lets any slide run into blue: Bessie has no smell on purple, so blue stops a slide as red does.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::SlidesIntoBlue, order),
    },
    Mistake {
        name: "smell-never-lost",
        sentence: "It keeps the smell across purple tiles: entering one takes the smell away.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::SmellNeverLost, order),
    },
    Mistake {
        name: "pink-takes-smell",
        sentence: "It loses the smell on pink tiles: only purple takes the smell away.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::PinkTakesSmell, order),
    },
    Mistake {
        name: "blue-takes-smell",
        sentence: "It uses up the smell on a blue tile: only purple takes the smell away.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::BlueTakesSmell, order),
    },
    Mistake {
        name: "blue-always-open",
        sentence: "It enters blue tiles without the smell: blue may be entered only while Bessie smells of oranges.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::BlueAlwaysOpen, order),
    },
    Mistake {
        name: "counts-tiles",
        sentence: "It prints one too many, as if it counted the tiles of the route: the answer is the number of moves.",
        disputed: false,
        model: |grid, _| match right(grid) {
            NO_ROUTE => NO_ROUTE,
            moves => moves + 1,
        },
    },
    Mistake {
        name: "no-route-infinity",
        sentence: "It prints 1000000000 where the goal cannot be reached: the answer there is -1.",
        disputed: false,
        model: |grid, _| replacing(grid, NO_ROUTE, INFINITY),
    },
    Mistake {
        name: "no-route-zero",
        sentence: "It prints 0 where the goal cannot be reached: the answer there is -1.",
        disputed: false,
        model: |grid, _| replacing(grid, NO_ROUTE, 0),
    },
];

fn with_slip(grid: &Grid, slip: Slip, order: Order) -> i64 {
    faulty_search::search(grid, slip, order).unwrap_or(NO_ROUTE)
}

/// The right answer, but `instead` in place of `answer`.
fn replacing(grid: &Grid, answer: i64, instead: i64) -> i64 {
    let right = right(grid);
    if right == answer { instead } else { right }
}

fn right(grid: &Grid) -> i64 {
    dijkstra::solve(grid, SmellGoes::OnEntering)
}
