//! The tiles, simplest first.

use crate::input::grid::Cell;

pub(super) const FREE: Cell = 0;
pub(super) const WALL: Cell = 1;
