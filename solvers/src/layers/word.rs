//! What is known about 64 neighbouring cells of a row, as bit planes. Bit 0 is the leftmost cell.

use bytemuck::Pod;

// The four ways to go. The first two lead toward the goal.
pub(crate) const RIGHT: usize = 0;
pub(crate) const DOWN: usize = 1;
pub(crate) const LEFT: usize = 2;
pub(crate) const UP: usize = 3;

pub(crate) fn opposite(way: usize) -> usize {
    way ^ 2
}

/// The same way on the transposed board.
pub(super) fn turned(way: usize) -> usize {
    way ^ 1
}

/// Eight bit planes, which fill a cache line. All zero is 64 cells that can never be entered.
pub(crate) trait Word: Pod {
    /// The cells that the search can leave going `way`.
    fn exits(&self, way: usize) -> u64;

    /// The cells in which it can be with the charge.
    fn charged(&self) -> u64;

    /// The cells that would gain from being entered going `way`, even without the charge.
    fn unseen(&self, way: usize) -> u64;

    /// The cells that would gain from being entered with the charge.
    fn uncharged(&self) -> u64;

    /// The planes that the search does not change.
    fn tiles(&self) -> [u64; 3];

    /// The word for which [`unseen`](Self::unseen), [`uncharged`](Self::uncharged) and
    /// [`tiles`](Self::tiles) give these values.
    fn from_parts(unseen: [u64; 4], uncharged: u64, tiles: [u64; 3]) -> Self;

    /// The cells that would gain if `entered` were entered going `way`, and `charged` with the charge.
    #[inline(always)]
    fn gains(&self, way: usize, entered: u64, charged: u64) -> u64 {
        (entered & self.unseen(way)) | (charged & self.uncharged())
    }

    /// Holds for the word's [`cells`](super::cells) too.
    #[inline(always)]
    fn is_blank(&self) -> bool {
        bytemuck::bytes_of(self) == [0; 64]
    }
}

/// For each cell, the bit of its left neighbour.
#[inline(always)]
pub(crate) fn from_left(plane: u64, left_plane: u64) -> u64 {
    (plane << 1) + (left_plane >> 63)
}

/// For each cell, the bit of its right neighbour.
#[inline(always)]
pub(crate) fn from_right(plane: u64, right_plane: u64) -> u64 {
    (plane >> 1) + (right_plane << 63)
}
