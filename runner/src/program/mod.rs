//! A user's program as a subject: built, run within its limits, and judged.

mod bounds;
mod fast_path;
mod notes;
mod options;
mod served;
mod subject;
pub(crate) mod verdict;

pub use self::options::Options;
pub use self::subject::Program;
pub use self::verdict::exit_status;
