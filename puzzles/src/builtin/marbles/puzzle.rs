//! The puzzle's entry in the registry.

use std::sync::OnceLock;
use std::time::Duration;

use gridiff_harness::check::{Limits, NO_ROUTE, Order, Route, Step};
use gridiff_harness::input::{Axis, Colour, Grid, Pos};
use gridiff_reference::marbles as reference;
use gridiff_solvers::Marbles;

use super::tiles::{HOLE, MOST_TILTS, WALL};
use super::{faulty_search, mistakes, replay, styles};
use crate::builtin::description::{Builtin, each_backend};
use crate::builtin::margins::padded;

pub(crate) static PUZZLE: Builtin = Builtin {
    name: "marbles",
    title: "Marble Escape 2",
    boj: 13460,
    limits: Limits { time: Duration::from_secs(2), memory_mb: 512 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: false,
    notation: r##"
        N M
        G[N][M] in ".#RBO"
        3 <= N, M <= 10
        once(G, "R", "B", "O")
        border(G) = "#"
    "##,
    tiles: &[
        (".", "empty", Colour::White),
        ("#", "wall", Colour::Grey),
        ("R", "red", Colour::Red),
        ("B", "blue", Colour::Blue),
        ("O", "hole", Colour::Yellow),
    ],
    compiled: OnceLock::new(),
    reference: |text| Some(reference::solve(text)?.answer),
    route,
    legend: "→ red rolls   ⇒ blue rolls   r red stops   b blue stops",
    solver: || Box::new(Marbles::new()),
    backends: || each_backend(Marbles::backends(), Marbles::with_backend),
    textbook: &[("bfs", bfs)],
    embed: |grid, margins| (padded(grid, margins, WALL), 0),
    symmetries: &[("transposed", Grid::transposed), ("mirrored", |grid| grid.mirrored(Axis::Cols))],
    replay: replay::replay,
    proved_cells: 32,
    styles: styles::STYLES,
    mistakes: mistakes::MISTAKES,
};

/// The second solver. The search that has no limit makes no other slip.
fn bfs(grid: &Grid) -> i64 {
    faulty_search::search(grid, faulty_search::Slip::NoLimit, Order::USUAL)
        .filter(|&tilts| tilts <= MOST_TILTS as i64)
        .unwrap_or(NO_ROUTE)
}

/// Each tilt is red's roll and then blue's, and its first step bears the cost.
fn route(grid: &Grid, text: &str) -> Option<Route> {
    let route = reference::solve(text)?;
    let mut steps = Vec::new();
    for pair in route.states.windows(2) {
        let mut tilt = roll(grid, pair[0].red, pair[1].red, "red rolls", 'r');
        for step in roll(grid, pair[0].blue, pair[1].blue, "blue rolls", 'b') {
            tilt.push(Step { is_forced: true, ..step });
        }
        tilt[0].cost = 1;
        steps.extend(tilt);
    }
    Some(Route { answer: route.answer, steps })
}

/// One marble's way along a row or a column, cell by cell.
fn roll(grid: &Grid, mut at: Pos, end: Pos, verb: &'static str, mark: char) -> Vec<Step> {
    let way = (end.0.cmp(&at.0) as isize, end.1.cmp(&at.1) as isize);
    let mut steps = Vec::new();
    while at != end
        && let Some(to) = grid.next(at, way)
    {
        let mut step = Step::new(at, to, verb, 0);
        if to == end {
            step.mark = Some(mark);
        }
        if grid[to] == HOLE {
            step.event = Some("drops".into());
        }
        steps.push(step);
        at = to;
    }
    steps
}
