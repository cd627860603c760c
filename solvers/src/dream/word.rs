//! What is known about 64 neighbouring cells of a row.
//!
//! The search records for each cell the directions in which Bessie can leave it, and whether she can
//! be there with the smell. She can leave an ordinary tile, or a purple one on which she has stopped,
//! in all four directions; a purple tile that she slides over, only in the one in which she came.
//! The smell never closes a path, so being somewhere with it includes being there without.

use bytemuck::{Pod, Zeroable};

use crate::arch::DigitPlanes;

/// The directions, as indices of [`Word::exits`].
pub(super) const RIGHT: usize = 0;
pub(super) const DOWN: usize = 1;
pub(super) const LEFT: usize = 2;
pub(super) const UP: usize = 3;

/// Eight bit planes, which fill a cache line. Bit 0 is the leftmost cell. The default is all red.
///
/// | Tile   | `open` | `keeps_smell` | `orange` |
/// |--------|--------|---------------|----------|
/// | red    |        |               |          |
/// | pink   | x      | x             |          |
/// | orange | x      | x             | x        |
/// | blue   |        | x             |          |
/// | purple | x      |               |          |
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Word {
    /// May be entered without the smell. Any other tile stops a slide.
    pub(super) open: u64,
    pub(super) keeps_smell: u64,
    pub(super) orange: u64,
    pub(super) smelly: u64,
    pub(super) exits: [u64; 4],
}

impl Word {
    #[inline(always)]
    pub(super) fn new([ones, twos, fours]: DigitPlanes) -> Self {
        Self { open: ones ^ twos ^ fours, keeps_smell: ones | twos, orange: twos & !ones, ..Self::default() }
    }

    pub(super) fn is_red(&self) -> bool {
        self.open == 0 && self.keeps_smell == 0
    }

    pub(super) fn digit(&self, cell: u64) -> u8 {
        match [self.open, self.keeps_smell, self.orange].map(|plane| plane & cell != 0) {
            [false, false, _] => b'0',
            [true, true, false] => b'1',
            [true, true, true] => b'2',
            [false, true, _] => b'3',
            [true, false, _] => b'4',
        }
    }

    /// The cells that would gain a bit if `entered` were entered going `way`, `with_smell` smelling.
    #[inline(always)]
    pub(super) fn news(&self, way: usize, entered: u64, with_smell: u64) -> u64 {
        (entered & self.open & !self.exits[way]) | (with_smell & self.keeps_smell & !self.smelly)
    }

    /// Records that Bessie can leave `cells` in any direction, and that she smells on `smelly`.
    #[inline(always)]
    pub(super) fn free(&mut self, cells: u64, smelly: u64) {
        self.smelly |= smelly;
        self.exits = self.exits.map(|exits| exits | cells);
    }
}

/// For each cell, the bit of its left neighbour.
#[inline(always)]
pub(super) fn from_left(plane: u64, left_plane: u64) -> u64 {
    (plane << 1) + (left_plane >> 63)
}

/// For each cell, the bit of its right neighbour.
#[inline(always)]
pub(super) fn from_right(plane: u64, right_plane: u64) -> u64 {
    (plane >> 1) + (right_plane << 63)
}
