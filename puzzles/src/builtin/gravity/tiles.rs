//! The tiles, simplest first.

use gridiff_harness::input::Cell;

pub(super) const EMPTY: Cell = 0;
pub(super) const BLOCK: Cell = 1;
pub(super) const CAPTAIN: Cell = 2;
pub(super) const DOCTOR: Cell = 3;
