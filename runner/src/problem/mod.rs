//! Puzzle files and problem folders.

pub(crate) mod compare;
pub(crate) mod folder;
mod loaded;
mod open;
pub(crate) mod puzzle_file;
pub(crate) mod sources;
mod testlib;

pub use self::folder::Tests;
pub use self::loaded::Problem;
pub(crate) use self::loaded::read_case;
pub use self::puzzle_file::{Draft, Drafted, draft_from_samples};
