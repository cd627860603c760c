//! What the fuzz targets share.

use std::fmt::Display;

use gridiff_harness::{Lineup, PLANT_VARIABLE};

/// The puzzle's solvers, with the mistake that the environment plants among them.
pub fn lineup(puzzle: &str) -> Lineup {
    Lineup::named(puzzle, std::env::var(PLANT_VARIABLE).ok().as_deref()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(2)
    })
}

/// Prints a failure and makes libFuzzer save its input. A panic would bury the grid in a backtrace.
pub fn report(result: Result<(), impl Display>) {
    if let Err(failure) = result {
        eprintln!("\nFAULT: {failure}");
        std::process::abort();
    }
}
