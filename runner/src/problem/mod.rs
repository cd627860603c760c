//! Statements, puzzle files and problem folders.

mod answers;
pub(crate) mod compare;
mod compare_json;
pub(crate) mod folder;
mod loaded;
mod open;
pub(crate) mod puzzle_file;
mod samples;
mod side_by_side;
pub(crate) mod sources;
mod testlib;

pub use self::folder::Tests;
pub use self::loaded::Problem;
pub(crate) use self::loaded::read_case;
pub use self::puzzle_file::{Draft, Drafted, StatementDraft, draft_from_samples};
