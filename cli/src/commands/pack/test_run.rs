//! How programs fare on a pack's tests.

use std::time::{Duration, Instant};

use gridiff_harness::check::{Check, Failure, Puzzle, Tester};
use gridiff_harness::search::Test;
use gridiff_runner::Program;

use crate::blame;

/// One run of a solution on one test.
pub(super) struct TestRun {
    pub(super) failure: Option<Failure>,
    pub(super) time: Duration,
}

impl TestRun {
    pub(super) fn of(puzzle: &Puzzle, program: &Program, test: &Test) -> anyhow::Result<Self> {
        let tester = Tester::new(puzzle, program).confirming();
        let started = Instant::now();
        let failure = match tester.check_against(test.case.clone(), Some(test.answer.clone())) {
            Check::Pass => None,
            Check::Fault(fault) => Some(fault.failure),
            Check::Unusable(unusable) => return Err(blame::unusable(unusable)),
        };
        Ok(Self { failure, time: started.elapsed() })
    }

    /// One run on each test.
    pub(super) fn of_each(puzzle: &Puzzle, program: &Program, tests: &[Test]) -> anyhow::Result<Vec<Self>> {
        tests.iter().map(|test| Self::of(puzzle, program, test)).collect()
    }

    /// Whether the test rejects it on any machine.
    pub(super) fn kills(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| !failure.is_marginal())
    }
}
