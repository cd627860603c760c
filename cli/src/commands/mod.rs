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
    const SEEDS: u64 = 1_000_000;
    RandomState::new().hash_one(0) % SEEDS
}

/// One for each core.
fn default_jobs() -> usize {
    /// The usual limit on open files has room for no more.
    const MOST_JOBS: usize = 24;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.min(MOST_JOBS)
}
