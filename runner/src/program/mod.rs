//! A user's program as a subject: built, run within its limits, and judged.

mod bounds;
mod clues;
mod fast_path;
mod notes;
mod options;
mod served;
mod set_up;
mod slots;
mod subject;
pub(crate) mod verdict;

pub use self::options::Options;
pub use self::subject::Program;
