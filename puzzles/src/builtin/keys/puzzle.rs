//! The puzzle's entry in the registry.

use std::sync::OnceLock;
use std::time::Duration;

use gridiff_harness::check::{Limits, Route, Step};
use gridiff_harness::input::{Axis, Colour, Grid};
use gridiff_reference::keys as reference;
use gridiff_solvers::Keys;

use super::tiles::WALL;
use super::{bfs, mistakes, replay, styles};
use crate::builtin::description::{Builtin, each_backend};
use crate::builtin::margins::padded;

pub(crate) static PUZZLE: Builtin = Builtin {
    name: "keys",
    title: "The Moon Is Rising",
    boj: 1194,
    limits: Limits { time: Duration::from_secs(2), memory_mb: 128 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: false,
    notation: r#"
        N M
        G[N][M] in ".#01aAbBcCdDeEfF"
        1 <= N, M <= 50
        count(G, "0") = 1
        count(G, "1") >= 1
    "#,
    tiles: &[
        (".", "empty", Colour::White),
        ("#", "wall", Colour::Grey),
        ("0", "start", Colour::Green),
        ("1", "exit", Colour::Yellow),
        ("a", "key", Colour::Red),
        ("A", "door", Colour::Red),
        ("b", "key", Colour::Blue),
        ("B", "door", Colour::Blue),
        ("c", "key", Colour::Orange),
        ("C", "door", Colour::Orange),
        ("d", "key", Colour::Purple),
        ("D", "door", Colour::Purple),
        ("e", "key", Colour::Pink),
        ("E", "door", Colour::Pink),
        ("f", "key", Colour::Green),
        ("F", "door", Colour::Green),
    ],
    compiled: OnceLock::new(),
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

fn route(_: &Grid, text: &str) -> Option<Route> {
    let found = reference::solve(text)?;
    Some(Route::through(found.answer, &found.states, |before, after| {
        let taken = ('a'..='f').enumerate().find(|&(index, _)| before.keys[index] != after.keys[index]);
        let mut step = Step::new(before.at, after.at, "move", 1);
        if let Some((_, key)) = taken {
            step.mark = Some('*');
            step.event = Some(format!("takes key {key}"));
        }
        step
    }))
}
