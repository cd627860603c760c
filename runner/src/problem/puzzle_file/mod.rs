//! Puzzle files: a short TOML description of any problem.

mod draft;
mod error;
mod keys;
mod load;
mod outputs;
mod paste;
mod sample;
mod version_1;

pub use self::draft::Draft;
pub(crate) use self::load::{load, version_1_of};
pub use self::sample::{Drafted, draft_from_samples};
pub use self::version_1::draft;
