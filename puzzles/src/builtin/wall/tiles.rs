//! The tiles, simplest first.

use gridiff_harness::input::Cell;

pub(super) const FREE: Cell = 0;
pub(super) const WALL: Cell = 1;
