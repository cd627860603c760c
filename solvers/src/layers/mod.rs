//! The shortest route from corner to corner of a grid, 64 cells at a time. Dream and Wall share it.
//!
//! Both are searched over a cell and one bit, here called the *charge*: Bessie's smell, or the right to
//! break a wall. A charge never closes a path, so being somewhere with it includes being there without.
//!
//! [`grid`] parses rows onto a [`board`] of bit planes. [`search`] goes through it layer by layer. A wide
//! layer is a [`sweep`] over the words on an [`agenda`]. A thin one is a [`walk`] of a [`frontier`] over
//! [`cells`], with a [`run`] along each straight [`lane`]. A puzzle gives its rules to each of the three,
//! and the [`pace`] chooses among them.

mod agenda;
mod board;
mod cells;
mod frontier;
mod grid;
mod lane;
mod pace;
mod run;
mod search;
mod sweep;
mod walk;
mod word;

pub(crate) use self::cells::{GAINS, UNCHARGED, UNSEEN, tile_bit, unseen};
pub(crate) use self::grid::{Grid, Text, backends};
pub(crate) use self::lane::{Lane, Pattern};
pub(crate) use self::run::{Run, Stretch};
pub(crate) use self::sweep::{Site, Sweep};
pub(crate) use self::walk::{Entry, Walk};
pub(crate) use self::word::{DOWN, LEFT, RIGHT, UP, Word, from_left, from_right, opposite};
