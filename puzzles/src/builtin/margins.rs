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
    let padded_rows = padded.cells.chunks_mut(padded.cols).skip(top);
    for (padded_row, row) in padded_rows.zip(grid.cells.chunks(grid.cols)) {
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
    for row in 0..top {
        embedded[(row, 0)] = floor;
    }
    for col in 0..left {
        embedded[(top, col)] = floor;
    }
    for col in 0..right {
        embedded[(last_row, last_col - col)] = floor;
    }
    (embedded, (top + left + right) as i64)
}
