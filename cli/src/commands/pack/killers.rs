//! Finds a test that kills a wrong solution: among those chosen so far, or else by a hunt.

use std::sync::atomic::{AtomicBool, AtomicU64};

use gridiff_harness::check::{Case, Fault, Puzzle};
use gridiff_harness::search::{DoubtWeight, Hunt, Test};
use gridiff_runner::Program;
use gridiff_runner::problem::Problem;

use super::test_run::TestRun;
use crate::blame;
use crate::commands::default_jobs;

/// The hunt is bounded by count, so that it repeats exactly.
const HUNTED_CASES: u64 = 20_000;
pub(super) const HUNTED_CELLS: usize = 2500;

/// Runs the program on the tests, as far as the first that kills it.
pub(super) fn first_killer<'a>(
    puzzle: &Puzzle,
    program: &Program,
    tests: &'a [Test],
) -> anyhow::Result<Option<&'a Test>> {
    for test in tests {
        if TestRun::of(puzzle, program, test)?.kills() {
            return Ok(Some(test));
        }
    }
    Ok(None)
}

/// The case on which a hunt finds the program wrong. It is yet to be made a test.
pub(super) fn hunt_killer(
    problem: &Problem,
    program: &Program,
    seed: u64,
    interrupted: &AtomicBool,
    tally: &AtomicU64,
) -> anyhow::Result<Option<Case>> {
    let mut hunt = Hunt::new(&problem.puzzle, program, HUNTED_CASES);
    hunt.supply = problem.supply();
    hunt.doubt = &weigh;
    hunt.seed = seed;
    hunt.max_size = HUNTED_CELLS;
    hunt.jobs = default_jobs();
    hunt.interrupted = interrupted;
    hunt.tally = tally;
    let mut report = hunt.run();
    if let Some(finding) = report.findings.pop() {
        return Ok(Some(finding.fault.case));
    }
    if let Some(fault) = &report.blame {
        return Err(blame::helper_fault(fault));
    }
    Ok(None)
}

/// A timeout that a faster machine may not have kills nothing.
fn weigh(fault: &Fault) -> DoubtWeight {
    if fault.failure.is_marginal() { DoubtWeight(1) } else { DoubtWeight::NONE }
}
