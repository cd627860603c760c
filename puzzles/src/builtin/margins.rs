//! Moving a small grid across the edges of words and vectors.

use gridiff_harness::input::{Cell, Grid};

/// The most rows and columns that `embed` may add.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    /// Rows above.
    pub top: usize,
    /// Columns to the left.
    pub left: usize,
    /// Columns to the right.
    pub right: usize,
}

/// The grid with margins of one tile.
pub(super) fn padded(grid: &Grid, Margins { top, left, right }: Margins, cell: Cell) -> Grid {
    let mut padded = Grid::filled(top + grid.rows, left + grid.cols + right, cell);
    for (padded_row, row) in padded.cells.chunks_mut(padded.cols).skip(top).zip(grid.cells.chunks(grid.cols))
    {
        padded_row[left..][..row.len()].copy_from_slice(row);
    }
    padded
}

/// For routes from corner to corner: margins of `wall`, with a corridor of `floor` to the old start
/// and another from the old goal. Returns the corridors' length too.
pub(super) fn with_corridors(grid: &Grid, margins: Margins, wall: Cell, floor: Cell) -> (Grid, i64) {
    let Margins { top, left, right } = margins;
    let mut embedded = padded(grid, margins, wall);
    let (last_row, last_col) = embedded.bottom_right();
    let entry = (0..top).map(|row| (row, 0)).chain((0..left).map(|col| (top, col)));
    entry.chain((0..right).map(|col| (last_row, last_col - col))).for_each(|pos| embedded[pos] = floor);
    (embedded, (top + left + right) as i64)
}
