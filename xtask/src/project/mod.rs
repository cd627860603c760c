//! This checkout as a project: what the commands of `cargo gridiff` need to know of the five puzzles.

mod cases;
mod checkout;
pub(crate) mod fuzz_build;
mod fuzzers;
pub(crate) mod history_file;
mod replay_build;
mod snapshot;
mod solvers;
mod specimen_file;

pub(crate) use self::cases::{COVERAGE, create_in};
pub use self::checkout::{Checkout, Options};
pub(crate) use self::fuzzers::{described, seeds_of};
pub(crate) use self::solvers::Serve;
