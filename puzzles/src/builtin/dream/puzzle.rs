//! The puzzle's entry in the registry.

use std::sync::OnceLock;
use std::time::Duration;

use gridiff_harness::check::{Limits, Route, Step};
use gridiff_harness::input::{Colour, Grid};
use gridiff_reference::dream as reference;
use gridiff_solvers::Dream;

use super::tiles::{PINK, RED};
use super::{bfs, dijkstra, mistakes, replay, styles};
use crate::builtin::description::{Builtin, each_backend};
use crate::builtin::margins::with_corridors;

pub(crate) static PUZZLE: Builtin = Builtin {
    name: "dream",
    title: "Bessie's Dream",
    boj: 11965,
    limits: Limits { time: Duration::from_secs(2), memory_mb: 512 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: true,
    notation: "
        N M
        G[N][M] in {1, 0, 2, 3, 4}
        1 <= N, M <= 1000
        G[1][1] = 1
        G[N][M] = 1
        wall(G) = 0
    ",
    tiles: &[
        ("1", "pink", Colour::Pink),
        ("0", "red", Colour::Red),
        ("2", "orange", Colour::Orange),
        ("3", "blue", Colour::Blue),
        ("4", "purple", Colour::Purple),
    ],
    compiled: OnceLock::new(),
    reference: |text| Some(reference::solve(text)?.answer),
    route,
    legend: "→ move   ⇒ slide   * smells of oranges",
    solver: || Box::new(Dream::new()),
    backends: || each_backend(Dream::backends(), Dream::with_backend),
    textbook: &[
        ("bfs", bfs::solve),
        ("dijkstra", |grid| dijkstra::solve(grid, dijkstra::SmellGoes::OnEntering)),
    ],
    embed: |grid, margins| with_corridors(grid, margins, RED, PINK),
    symmetries: &[("transposed", Grid::transposed)],
    replay: replay::replay,
    proved_cells: 12,
    styles: styles::STYLES,
    mistakes: mistakes::MISTAKES,
};

fn route(_: &Grid, text: &str) -> Option<Route> {
    let found = reference::solve(text)?;
    Some(Route::through(found.answer, &found.states, |before, after| {
        let is_forced = before.sliding.is_some_and(|(down, right)| {
            (before.at.0.wrapping_add_signed(down), before.at.1.wrapping_add_signed(right)) == after.at
        });
        let verb = if is_forced { "slide" } else { "move" };
        let mut step = Step { is_forced, ..Step::new(before.at, after.at, verb, 1) };
        if after.smells {
            step.mark = Some('*');
        }
        if before.smells != after.smells {
            let event = if after.smells { "smell on" } else { "smell off" };
            step.event = Some(event.into());
        }
        step
    }))
}
