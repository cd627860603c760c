//! The tiles, simplest first.

use gridiff_harness::input::Cell;

pub(super) const EMPTY: Cell = 0;
pub(super) const WALL: Cell = 1;
pub(super) const START: Cell = 2;
pub(super) const EXIT: Cell = 3;
pub(super) const KEYS: [Cell; 6] = [4, 6, 8, 10, 12, 14];
pub(super) const DOORS: [Cell; 6] = [5, 7, 9, 11, 13, 15];

/// The number of sets of keys.
pub(super) const RINGS: usize = 1 << KEYS.len();
