//! Wrong solutions to Keys.

use gridiff_harness::check::{Mistake, NO_ROUTE, Order};
use gridiff_harness::input::Grid;

use super::faulty_search::{self, Slip};

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "visited-ignores-keys",
        sentence: "It never enters a cell twice: with a new key, going back is a new state.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::VisitedIgnoresKeys, order),
    },
    Mistake {
        name: "visited-counts-keys",
        sentence: "It tells visits to a cell apart by the number of keys alone: different keys open different doors.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::VisitedCountsKeys, order),
    },
    Mistake {
        name: "keys-are-shared",
        sentence: "It opens doors with keys that another path has found: each path must fetch its own.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::KeysAreShared, order),
    },
    Mistake {
        name: "key-leaves-map",
        sentence: "It gives each key only to the first path that reaches it: the key is still there for every other path.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::KeyLeavesMap, order),
    },
    Mistake {
        name: "door-takes-key",
        sentence: "It uses a key up at a door: a key is kept for good.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::DoorTakesKey, order),
    },
    Mistake {
        name: "key-added-twice",
        sentence: "It turns a key into another on taking it a second time: a key that is already held changes nothing.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::KeyAddedTwice, order),
    },
    Mistake {
        name: "only-last-key",
        sentence: "It holds only the key that it took last: all keys are kept.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::OnlyLastKey, order),
    },
    Mistake {
        name: "any-key-opens",
        sentence: "It opens a door with any key: a door needs the key of its own letter.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::AnyKeyOpens, order),
    },
    Mistake {
        name: "forgets-f",
        sentence: "It takes f and F for empty cells: keys and doors run from a to f, both included.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::ForgetsF, order),
    },
    Mistake {
        name: "start-is-wall",
        sentence: "It never steps back onto the start: that cell is empty, and a route may cross it.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::StartIsWall, order),
    },
    Mistake {
        name: "only-last-exit",
        sentence: "It heads only for the last exit in the input: there may be several, and any will do.",
        disputed: false,
        model: |grid, order| with_slip(grid, Slip::OnlyLastExit, order),
    },
];

fn with_slip(grid: &Grid, slip: Slip, order: Order) -> i64 {
    faulty_search::search(grid, slip, order).unwrap_or(NO_ROUTE)
}
