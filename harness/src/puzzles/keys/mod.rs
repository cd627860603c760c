//! The Moon Is Rising.

mod bfs;
mod mistakes;
mod replay;
mod slips;
mod styles;

use std::time::Duration;

use gridiff_reference::keys as reference;
use gridiff_solvers::Keys;

use super::{each_backend, padded};
use crate::alphabet::{Alphabet, Colour};
use crate::builtin::Builtin;
use crate::grid::{Axis, Cell, Grid};
use crate::puzzle::Limits;
use crate::route::{Route, Step};
use crate::shape::{Quota, Shape};

const EMPTY: Cell = 0;
const WALL: Cell = 1;
const START: Cell = 2;
const EXIT: Cell = 3;
const KEYS: [Cell; 6] = [4, 6, 8, 10, 12, 14];
const DOORS: [Cell; 6] = [5, 7, 9, 11, 13, 15];

pub(super) static PUZZLE: Builtin = Builtin {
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

fn shape() -> Shape {
    use Colour::*;
    let mut tiles =
        vec![('.', "empty", White), ('#', "wall", Grey), ('0', "start", Green), ('1', "exit", Yellow)];
    for (key, colour) in ('a'..='f').zip([Red, Blue, Orange, Purple, Pink, Green]) {
        tiles.extend([(key, "key", colour), (key.to_ascii_uppercase(), "door", colour)]);
    }
    let quotas = vec![Quota::once(START), Quota { cell: EXIT, min: 1, max: usize::MAX }];
    Shape { wall: Some(WALL), quotas, ..Shape::new(1..=50, 1..=50, Alphabet::named(&tiles)) }
}

fn route(_: &Grid, text: &str) -> Option<Route> {
    Some(Route::of(reference::solve(text)?, |before, after| {
        let taken = ('a'..='f').enumerate().find(|&(index, _)| before.keys[index] != after.keys[index]);
        let event = taken.map(|(_, key)| format!("takes key {key}"));
        Step { mark: taken.and(Some('*')), event, ..Step::new(before.at, after.at, "move", 1) }
    }))
}
