//! The puzzle's entry in the registry.

use std::time::Duration;

use gridiff_reference::wall as reference;
use gridiff_solvers::Wall;

use super::tiles::{FREE, WALL};
use super::{bfs, mistakes, replay, styles};
use crate::builtin::description::Builtin;
use crate::builtin::description::each_backend;
use crate::builtin::margins::with_corridors;
use crate::check::puzzle::Limits;
use crate::check::route::{Route, Step};
use crate::input::GridShape;
use crate::input::alphabet::{Alphabet, Colour};
use crate::input::grid::{Axis, Grid};
use crate::input::property::fixed::Region;

pub(crate) static PUZZLE: Builtin = Builtin {
    name: "wall",
    title: "Break a Wall and Move",
    boj: 2206,
    limits: Limits { time: Duration::from_secs(2), memory_mb: 192 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: false,
    shape,
    spaced: false,
    reference: |text| Some(reference::solve(text)?.answer),
    route,
    legend: "→ move   * broken wall",
    solver: || Box::new(Wall::new()),
    backends: || each_backend(Wall::backends(), Wall::with_backend),
    textbook: &[("bfs", bfs::solve)],
    // Breaking a margin only leads round a free corner, which is no shorter than through it.
    embed: |grid, margins| with_corridors(grid, margins, WALL, FREE),
    symmetries: &[
        ("transposed", Grid::transposed),
        ("turned round", |grid| grid.mirrored(Axis::Rows).mirrored(Axis::Cols)),
    ],
    replay: replay::replay,
    proved_cells: 22,
    styles: styles::STYLES,
    mistakes: mistakes::MISTAKES,
};

fn shape() -> GridShape {
    let alphabet = Alphabet::named(&[('0', "free", Colour::White), ('1', "wall", Colour::Grey)]);
    let fixed = vec![(Region::TopLeft, FREE), (Region::BottomRight, FREE)];
    GridShape { wall: Some(WALL), fixed, ..GridShape::new(1..=1000, 1..=1000, alphabet) }
}

fn route(_: &Grid, text: &str) -> Option<Route> {
    Some(Route::of(reference::solve(text)?, |before, after| {
        let breaks = before.has_broken != after.has_broken;
        let event = breaks.then(|| "breaks the wall".into());
        Step { mark: breaks.then_some('*'), event, ..Step::new(before.at, after.at, "move", 1) }
    }))
}
