//! For each bug, a plain reference and the call of the crate that has it. All three tools share these.

pub mod graphs;
pub mod passing;
pub mod sets;
pub mod texts;

/// Each tool gets this many inputs to find a bug.
pub const CASES: u32 = 20_000;

/// That of this run.
pub fn seed() -> u64 {
    std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"))
}
