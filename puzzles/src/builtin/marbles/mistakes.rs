//! Wrong solutions to Marbles.

use gridiff_harness::check::{Mistake, NO_ROUTE, Order};
use gridiff_harness::input::Grid;

use super::faulty_search::{self, Slip};

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "both-drop-wins",
        sentence: "It counts a tilt that drops both marbles as a win: a tilt in which blue drops loses, even if red drops too.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::BothDropWins, order),
    },
    Mistake {
        name: "red-plugs-hole",
        sentence: "It lets a marble in the hole stop the other: red leaves the board, so blue may drop after it and lose.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::RedPlugsHole, order),
    },
    Mistake {
        name: "blue-drop-ends-search",
        sentence: "It prints -1 as soon as any tilt drops blue: only that tilt loses, and others may still win.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::BlueDropEndsSearch, order),
    },
    Mistake {
        name: "marbles-overlap",
        sentence: "It lets both marbles stop in one cell: the one behind stops a cell earlier.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::MarblesOverlap, order),
    },
    Mistake {
        name: "marbles-swap",
        sentence: "It moves the wrong marble back when both roll to one cell: they never pass each other.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::MarblesSwap, order),
    },
    Mistake {
        name: "red-rolls-first",
        sentence: "It stops red against blue before blue has rolled: both roll at once.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::RedRollsFirst, order),
    },
    Mistake {
        name: "rolls-over-hole",
        sentence: "It drops a marble only if it stops on the hole: a marble drops as soon as it reaches it.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::RollsOverHole, order),
    },
    Mistake {
        name: "visited-ignores-blue",
        sentence: "It never puts red in one cell twice: with blue elsewhere, that is a new state.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::VisitedIgnoresBlue, order),
    },
    Mistake {
        name: "red-must-move",
        sentence: "It skips tilts that leave red where it is: moving blue alone may be needed.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::RedMustMove, order),
    },
    Mistake {
        name: "nine-tilts",
        sentence: "It gives up after nine tilts: ten are allowed.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::NineTilts, order),
    },
    Mistake {
        name: "eleven-tilts",
        sentence: "It allows an eleventh tilt: beyond ten the answer is -1.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::ElevenTilts, order),
    },
    Mistake {
        name: "no-limit",
        sentence: "It allows any number of tilts: beyond ten the answer is -1.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::NoLimit, order),
    },
];

fn with_slip(grid: &Grid, slip: Slip, order: Order) -> i64 {
    faulty_search::search(grid, slip, order).unwrap_or(NO_ROUTE)
}
