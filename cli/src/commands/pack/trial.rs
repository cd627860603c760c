//! How programs fare on a pack's cases.

use std::time::Instant;

use gridiff_harness::check::{Check, Puzzle, RunMode, Tester, Verdict};
use gridiff_harness::search::Test;
use gridiff_runner::{NamedTest, Program};

use crate::blame;

/// One run of a wrong solution on one case.
pub(super) struct Trial {
    verdict: Option<Verdict>,
    /// It took longer than the stated limit, though perhaps not longer than its language is allowed here.
    is_slow: bool,
}

impl Trial {
    pub(super) fn of(puzzle: &Puzzle, program: &Program, test: &Test) -> anyhow::Result<Self> {
        let (tester, started) = (Tester::new(puzzle, program).confirming(), Instant::now());
        let verdict = match tester.check_against(test.case.clone(), test.answer.clone()) {
            Check::Pass => None,
            Check::Fault(fault) => Some(fault.failure.verdict),
            Check::Unusable(unusable) => return Err(blame::unusable(unusable)),
        };
        Ok(Self { verdict, is_slow: started.elapsed() > puzzle.limits.time })
    }

    pub(super) fn kills(&self) -> bool {
        self.verdict.is_some()
    }

    /// A package has one time limit for all languages.
    pub(super) fn verdict_on_a_judge(&self) -> Option<Verdict> {
        if self.is_slow { Some(Verdict::Timeout) } else { self.verdict }
    }
}

/// Judges want an accepted solution to take at most half of the time limit. The largest cases are the last.
pub(super) fn slow_reference_note(puzzle: &Puzzle, tests: &[NamedTest]) -> Option<String> {
    const TIMED_CASES: usize = 3;
    let has_model_solution = puzzle.expertise.statement.is_some();
    tests.iter().rev().take(TIMED_CASES).filter(|_| !has_model_solution).find_map(|named| {
        let started = Instant::now();
        let has_answered = puzzle.expected(&named.test.case.text, RunMode::Confirmed).is_ok();
        (!has_answered || 2 * started.elapsed() > puzzle.limits.time).then(|| {
            format!(
                "The reference takes more than half of the time limit on {}. Put a faster solution in its place \
                 among the accepted ones, or raise the limit.",
                named.name
            )
        })
    })
}
