//! Bessie's Dream.

mod bfs;
mod dijkstra;
mod mistakes;
mod replay;
mod slips;
mod styles;

use std::time::Duration;

use gridiff_reference::dream as reference;
use gridiff_solvers::Dream;

use super::{each_backend, with_corridors};
use crate::alphabet::{Alphabet, Colour};
use crate::builtin::Builtin;
use crate::grid::{Cell, Grid};
use crate::puzzle::Limits;
use crate::route::{Route, Step};
use crate::shape::{Place, Shape};

const PINK: Cell = 0;
const RED: Cell = 1;
const ORANGE: Cell = 2;
const BLUE: Cell = 3;
const PURPLE: Cell = 4;

pub(super) static PUZZLE: Builtin = Builtin {
    name: "dream",
    title: "Bessie's Dream",
    boj: 11965,
    limits: Limits { time: Duration::from_secs(2), memory_mb: 512 },
    statement: include_str!("statement.tex"),
    solution: include_str!("solution.cpp"),
    has_contest_files: true,
    shape,
    spaced: true,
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

fn shape() -> Shape {
    let alphabet = Alphabet::named(&[
        ('1', "pink", Colour::Pink),
        ('0', "red", Colour::Red),
        ('2', "orange", Colour::Orange),
        ('3', "blue", Colour::Blue),
        ('4', "purple", Colour::Purple),
    ]);
    let fixed = vec![(Place::TopLeft, PINK), (Place::BottomRight, PINK)];
    Shape { wall: Some(RED), fixed, ..Shape::new(1..=1000, 1..=1000, alphabet) }
}

fn route(_: &Grid, text: &str) -> Option<Route> {
    Some(Route::of(reference::solve(text)?, |before, after| {
        let is_forced = before.sliding.is_some_and(|(down, right)| {
            (before.at.0.wrapping_add_signed(down), before.at.1.wrapping_add_signed(right)) == after.at
        });
        let event = (before.smells != after.smells)
            .then(|| if after.smells { "smell on" } else { "smell off" }.into());
        let step = Step::new(before.at, after.at, if is_forced { "slide" } else { "move" }, 1);
        Step { is_forced, mark: after.smells.then_some('*'), event, ..step }
    }))
}
