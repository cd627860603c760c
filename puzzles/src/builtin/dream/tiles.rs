//! The tiles, simplest first.

use gridiff_harness::input::Cell;

pub(super) const PINK: Cell = 0;
pub(super) const RED: Cell = 1;
pub(super) const ORANGE: Cell = 2;
pub(super) const BLUE: Cell = 3;
pub(super) const PURPLE: Cell = 4;
