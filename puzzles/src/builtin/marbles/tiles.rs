//! The tiles, simplest first.

use gridiff_harness::input::Cell;

pub(super) const EMPTY: Cell = 0;
pub(super) const WALL: Cell = 1;
pub(super) const RED: Cell = 2;
pub(super) const BLUE: Cell = 3;
pub(super) const HOLE: Cell = 4;
pub(super) const MOST_TILTS: usize = 10;
