//! The puzzle's entry in the registry.

use std::sync::OnceLock;
use std::time::Duration;

use gridiff_harness::check::{Limits, Route, Step};
use gridiff_harness::input::{Axis, Colour, Grid};
use gridiff_reference::wall as reference;
use gridiff_solvers::Wall;

use super::tiles::{FREE, WALL};
use super::{bfs, mistakes, replay, styles};
use crate::builtin::description::{Builtin, each_backend};
use crate::builtin::margins::with_corridors;

pub(crate) static PUZZLE: Builtin = Builtin {
    name: "wall",
    title: "Break a Wall and Move",
    boj: 2206,
    limits: Limits { time: Duration::from_secs(2), memory_mb: 192 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: false,
    notation: r#"
        N M
        G[N][M] in "01"
        1 <= N, M <= 1000
        G[1][1] = "0"
        G[N][M] = "0"
        wall(G) = "1"
    "#,
    tiles: &[("0", "free", Colour::White), ("1", "wall", Colour::Grey)],
    compiled: OnceLock::new(),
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

fn route(_: &Grid, text: &str) -> Option<Route> {
    let found = reference::solve(text)?;
    Some(Route::through(found.answer, &found.states, |before, after| {
        let mut step = Step::new(before.at, after.at, "move", 1);
        if before.has_broken != after.has_broken {
            step.mark = Some('*');
            step.event = Some("breaks the wall".into());
        }
        step
    }))
}
