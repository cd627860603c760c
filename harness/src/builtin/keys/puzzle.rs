//! The puzzle's entry in the registry.

use std::time::Duration;

use gridiff_reference::keys as reference;
use gridiff_solvers::Keys;

use super::tiles::{EXIT, START, WALL};
use super::{bfs, mistakes, replay, styles};
use crate::builtin::description::Builtin;
use crate::builtin::description::each_backend;
use crate::builtin::margins::padded;
use crate::check::puzzle::Limits;
use crate::check::route::{Route, Step};
use crate::input::GridShape;
use crate::input::alphabet::{Alphabet, Colour};
use crate::input::grid::{Axis, Grid};
use crate::input::property::count::Quota;

pub(crate) static PUZZLE: Builtin = Builtin {
    name: "keys",
    title: "The Moon Is Rising",
    boj: 1194,
    limits: Limits { time: Duration::from_secs(2), memory_mb: 128 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: false,
    shape,
    spaced: false,
    reference: |text| Some(reference::solve(text)?.answer),
    route,
    legend: "→ move   * key taken",
    solver: || Box::new(Keys::new()),
    backends: || each_backend(Keys::backends(), Keys::with_backend),
    textbook: &[("bfs", bfs::solve)],
    embed: |grid, margins| (padded(grid, margins, WALL), 0),
    symmetries: &[("transposed", Grid::transposed), ("mirrored", |grid| grid.mirrored(Axis::Cols))],
    replay: replay::replay,
    proved_cells: 6,
    styles: styles::STYLES,
    mistakes: mistakes::MISTAKES,
};

fn shape() -> GridShape {
    use Colour::*;
    let mut tiles =
        vec![('.', "empty", White), ('#', "wall", Grey), ('0', "start", Green), ('1', "exit", Yellow)];
    for (key, colour) in ('a'..='f').zip([Red, Blue, Orange, Purple, Pink, Green]) {
        tiles.extend([(key, "key", colour), (key.to_ascii_uppercase(), "door", colour)]);
    }
    let quotas = vec![Quota::once(START), Quota { cell: EXIT, min: 1, max: usize::MAX }];
    GridShape { wall: Some(WALL), quotas, ..GridShape::new(1..=50, 1..=50, Alphabet::named(&tiles)) }
}

fn route(_: &Grid, text: &str) -> Option<Route> {
    Some(Route::of(reference::solve(text)?, |before, after| {
        let taken = ('a'..='f').enumerate().find(|&(index, _)| before.keys[index] != after.keys[index]);
        let event = taken.map(|(_, key)| format!("takes key {key}"));
        Step { mark: taken.and(Some('*')), event, ..Step::new(before.at, after.at, "move", 1) }
    }))
}
