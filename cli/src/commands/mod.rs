//! One module for each subcommand: its arguments, and what it does with them.

pub(crate) mod completions;
pub(crate) mod generate;
pub(crate) mod hunt;
pub(crate) mod list;
pub(crate) mod new;
pub(crate) mod pack;
pub(crate) mod solve;

use std::hash::{BuildHasher, RandomState};

/// A new seed, short enough to retype.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}
