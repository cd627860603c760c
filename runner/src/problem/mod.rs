//! Statements, puzzle files and problem folders.

mod advice;
mod answers;
pub(crate) mod compare;
mod compare_json;
mod folder;
mod given_input;
mod guesses;
mod illegality;
mod loaded;
mod near_miss;
mod open;
mod probes;
mod puzzle_file;
mod question;
mod samples;
mod scrutiny;
mod side_by_side;
pub(crate) mod sources;
mod testlib;

pub use self::folder::Tests;
pub use self::loaded::Problem;
pub use self::puzzle_file::{Draft, Drafted, StatementDraft, draft_from_samples};
pub use self::question::{Question, Remedy};
pub use self::scrutiny::Scrutiny;
