//! The puzzle's entry in the registry.

use std::time::Duration;

use gridiff_reference::gravity as reference;
use gridiff_solvers::Gravity;

use super::tiles::{BLOCK, CAPTAIN, DOCTOR};
use super::{dijkstra, mistakes, replay, styles};
use crate::builtin::description::Builtin;
use crate::builtin::description::each_backend;
use crate::builtin::margins::Margins;
use crate::builtin::margins::padded;
use crate::check::puzzle::Limits;
use crate::check::route::{Route, Step};
use crate::input::GridShape;
use crate::input::alphabet::{Alphabet, Colour};
use crate::input::grid::{Axis, Grid};
use crate::input::property::count::Quota;

pub(crate) static PUZZLE: Builtin = Builtin {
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

fn shape() -> GridShape {
    let alphabet = Alphabet::named(&[
        ('.', "empty", Colour::White),
        ('#', "block", Colour::Grey),
        ('C', "captain", Colour::Green),
        ('D', "doctor", Colour::Yellow),
    ]);
    let quotas = vec![Quota::once(CAPTAIN), Quota::once(DOCTOR)];
    GridShape { wall: Some(BLOCK), quotas, ..GridShape::new(1..=500, 1..=500, alphabet) }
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
