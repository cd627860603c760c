//! The command line of `cargo xtask bench`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Time the solvers against C++ peers, and `hunt` against a shell loop; or run one of the longer parts
#[derive(clap::Args)]
pub(crate) struct Bench {
    /// One part only [default: solvers and hunt]
    pub(super) part: Option<Part>,
    /// The workloads' seed
    #[arg(long, default_value = "1")]
    pub(super) seed: u64,
    /// Runs of each program on each workload; the median counts
    #[arg(long, default_value = "21")]
    pub(super) rounds: NonZeroUsize,
    /// Steps of the search for each solver's worst grid, which is left in target/bench/
    #[arg(long, default_value = "240", value_name = "STEPS")]
    pub(super) climb: usize,
    /// A judge's tests, as PUZZLE/NAME.in with NAME.out or NAME.ans. All are checked, the full-size ones timed
    #[arg(long, value_name = "DIR")]
    pub(super) tests: Option<PathBuf>,
    /// A folder with further peers, such as dream.cpp
    #[arg(long, value_name = "DIR")]
    pub(super) posts: Option<PathBuf>,
    /// A further right solution to hunt, with its puzzle's name in its own
    #[arg(long = "hunt", value_name = "FILE")]
    pub(super) hunted: Vec<PathBuf>,
    /// Hunts of each planted program
    #[arg(long, default_value = "10", value_name = "N")]
    pub(super) seeds: NonZeroUsize,
    /// Random inputs by which rarity is measured
    #[arg(long, default_value = "100000", value_name = "N")]
    pub(super) draws: usize,
    /// The commit whose fuzz target or `hunt` is the peer
    #[arg(long, default_value = "HEAD", value_name = "COMMIT")]
    pub(super) against: String,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Part {
    /// The solvers against C++ peers
    Solvers,
    /// `hunt` against a shell loop
    Hunt,
    /// A fuzz target against an earlier commit's
    Fuzz,
    /// The inputs a second of `hunt` against an earlier commit's
    Rate,
    /// How often `hunt` finds programs that are seldom wrong
    Rare,
    /// How seldom those programs are wrong on random inputs
    Rarity,
    /// How often `hunt` finds programs that are seldom too slow
    Slow,
}
