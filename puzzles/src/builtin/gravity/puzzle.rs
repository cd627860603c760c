//! The puzzle's entry in the registry.

use std::sync::OnceLock;
use std::time::Duration;

use gridiff_harness::check::{Limits, Route, Step};
use gridiff_harness::input::{Axis, Colour, Grid};
use gridiff_reference::gravity as reference;
use gridiff_solvers::Gravity;

use super::tiles::BLOCK;
use super::{dijkstra, mistakes, replay, styles};
use crate::builtin::description::{Builtin, each_backend};
use crate::builtin::margins::{Margins, padded};

pub(crate) static PUZZLE: Builtin = Builtin {
    name: "gravity",
    title: "What's Up With Gravity",
    boj: 5827,
    limits: Limits { time: Duration::from_secs(1), memory_mb: 128 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: true,
    notation: r#"
        N M
        G[N][M] in ".#CD"
        1 <= N, M <= 500
        once(G, "C", "D")
    "#,
    tiles: &[
        (".", "empty", Colour::White),
        ("#", "block", Colour::Grey),
        ("C", "captain", Colour::Green),
        ("D", "doctor", Colour::Yellow),
    ],
    compiled: OnceLock::new(),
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

fn route(_: &Grid, text: &str) -> Option<Route> {
    let found = reference::solve(text)?;
    Some(Route::through(found.answer, &found.states, |before, after| {
        if before.gravity != after.gravity {
            let event = if after.gravity > 0 { "gravity down" } else { "gravity up" };
            Step { mark: Some('↕'), event: Some(event.into()), ..Step::new(before.at, after.at, "flip", 1) }
        } else if before.at.0 != after.at.0 {
            Step { is_forced: true, ..Step::new(before.at, after.at, "fall", 0) }
        } else {
            Step::new(before.at, after.at, "walk", 0)
        }
    }))
}
