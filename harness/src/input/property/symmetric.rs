//! Each layer of a square grid equals its transpose.

use super::tuples::Breach;

/// The index of the cell across the diagonal.
fn mirror(index: usize, side: usize) -> usize {
    let (row, col) = (index / side % side, index % side);
    index - (row * side + col) + col * side + row
}

pub(super) fn breach(cells: &[i64], side: usize) -> Option<Breach> {
    let differs = |&index: &usize| cells[index] != cells[mirror(index, side).min(index)];
    Breach::at((0..cells.len()).find(differs), "the grid is not symmetric")
}

/// The cells above the diagonal stay.
pub(super) fn repair(cells: &[i64], side: usize) -> Vec<i64> {
    (0..cells.len()).map(|index| cells[mirror(index, side).min(index)]).collect()
}
