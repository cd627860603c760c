//! What's Up With Gravity.

mod dijkstra;
mod mistakes;
mod replay;
mod slips;
mod styles;

use std::time::Duration;

use gridiff_reference::gravity as reference;
use gridiff_solvers::Gravity;

use super::{each_backend, padded};
use crate::alphabet::{Alphabet, Colour};
use crate::builtin::{Builtin, Margins};
use crate::grid::{Axis, Cell, Grid};
use crate::puzzle::Limits;
use crate::route::{Route, Step};
use crate::shape::{Quota, Shape};

const EMPTY: Cell = 0;
const BLOCK: Cell = 1;
const CAPTAIN: Cell = 2;
const DOCTOR: Cell = 3;

pub(super) static PUZZLE: Builtin = Builtin {
    name: "gravity",
    title: "What's Up With Gravity",
    boj: 5827,
    limits: Limits { time: Duration::from_secs(1), memory_mb: 128 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: true,
    shape,
    spaced: false,
    reference: |text| Some(reference::solve(text)?.answer),
    route,
    legend: "→ walk   ⇓ fall   ↕ flip",
    solver: || Box::new(Gravity::new()),
    backends: || each_backend(Gravity::backends(), Gravity::with_backend),
    textbook: &[("dijkstra", dijkstra::solve)],
    // A row of blocks above would catch a fall that should be lost.
    embed: |grid, margins| (padded(grid, Margins { top: 0, ..margins }, BLOCK), 0),
    symmetries: &[("mirrored", |grid| grid.mirrored(Axis::Cols))],
    replay: replay::replay,
    proved_cells: 16,
    styles: styles::STYLES,
    mistakes: mistakes::MISTAKES,
};

fn shape() -> Shape {
    let alphabet = Alphabet::named(&[
        ('.', "empty", Colour::White),
        ('#', "block", Colour::Grey),
        ('C', "captain", Colour::Green),
        ('D', "doctor", Colour::Yellow),
    ]);
    let quotas = vec![Quota::once(CAPTAIN), Quota::once(DOCTOR)];
    Shape { wall: Some(BLOCK), quotas, ..Shape::new(1..=500, 1..=500, alphabet) }
}

fn route(_: &Grid, text: &str) -> Option<Route> {
    Some(Route::of(reference::solve(text)?, |before, after| {
        if before.gravity != after.gravity {
            let event = Some(if after.gravity > 0 { "gravity down" } else { "gravity up" }.into());
            return Step { mark: Some('↕'), event, ..Step::new(before.at, after.at, "flip", 1) };
        }
        let is_forced = before.at.0 != after.at.0;
        Step { is_forced, ..Step::new(before.at, after.at, if is_forced { "fall" } else { "walk" }, 0) }
    }))
}
