//! The registry of built-in puzzles.

mod dream;
mod flat_search;
mod gravity;
mod keys;
mod marbles;
mod wall;

use gridiff_solvers::{Backend, Solver};

use crate::builtin::{Builtin, MakeSolver, Margins};
use crate::grid::{Cell, Grid};

/// Every built-in puzzle.
pub static BUILTINS: &[&Builtin] =
    &[&dream::PUZZLE, &gravity::PUZZLE, &wall::PUZZLE, &keys::PUZZLE, &marbles::PUZZLE];

/// The built-in puzzle with that name or BOJ number.
pub fn builtin(name: &str) -> Option<&'static Builtin> {
    BUILTINS
        .iter()
        .copied()
        .find(|builtin| builtin.name.eq_ignore_ascii_case(name) || name.parse() == Ok(builtin.boj))
}

fn each_backend<S: Solver + Send + 'static>(
    backends: Vec<Backend>,
    make: fn(Backend) -> S,
) -> Vec<(String, MakeSolver)> {
    let maker = |backend| -> MakeSolver { Box::new(move || Box::new(make(backend))) };
    backends.into_iter().map(|backend| (backend.to_string(), maker(backend))).collect()
}

/// The grid with margins of one tile.
fn padded(grid: &Grid, Margins { top, left, right }: Margins, cell: Cell) -> Grid {
    let mut padded = Grid::filled(top + grid.rows, left + grid.cols + right, cell);
    for (padded_row, row) in padded.cells.chunks_mut(padded.cols).skip(top).zip(grid.cells.chunks(grid.cols))
    {
        padded_row[left..][..row.len()].copy_from_slice(row);
    }
    padded
}

/// For routes from corner to corner: margins of `wall`, with a corridor of `floor` to the old start
/// and another from the old goal. Returns the corridors' length too.
fn with_corridors(grid: &Grid, margins: Margins, wall: Cell, floor: Cell) -> (Grid, i64) {
    let Margins { top, left, right } = margins;
    let mut embedded = padded(grid, margins, wall);
    let (last_row, last_col) = embedded.bottom_right();
    let entry = (0..top).map(|row| (row, 0)).chain((0..left).map(|col| (top, col)));
    entry.chain((0..right).map(|col| (last_row, last_col - col))).for_each(|pos| embedded[pos] = floor);
    (embedded, (top + left + right) as i64)
}
