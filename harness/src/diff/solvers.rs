//! Holding the solvers to one input, and what becomes of a fault.

use std::time::Duration;

use super::callee::Callee;
use super::description::Diff;
use super::{cases, output, report};
use crate::check::{Case, Check, Deadline, Fault, RunMode, Subject, Tester, Unusable, Verdict};
use crate::search::{Effort, Minimal, Shrunk};

/// The runs of the search for smaller inputs, and the time that shrinking may take in all.
const SHRINK_RUNS: u64 = 25_000;
const SHRINK_TIME: Duration = Duration::from_secs(60);

impl<'a> Diff<'a> {
    /// The reference's answer, or `None` if the input breaks the assumption.
    pub(super) fn answer(&self, text: &str, mode: RunMode) -> Result<Option<String>, String> {
        match self.puzzle.expected(text, mode) {
            Ok(answer) => Ok(Some(answer)),
            Err(Unusable::Excluded(_)) => Ok(None),
            Err(Unusable::Trouble(fault)) => Err(report::helper_fault(&fault)),
        }
    }

    /// Gets each solver's answers to the smallest inputs while no larger one can have left anything behind. Such
    /// state makes nearly any input fail, so shrinking ends on one of these.
    pub(super) fn call_on_smallest(&self) {
        const INPUTS: usize = 16;
        const SIZES: usize = 4;
        let schema = &self.puzzle.schema;
        let sizes = schema.enumerable_sizes().take(SIZES);
        for input in sizes.flat_map(|size| schema.inputs_of_size(size)).take(INPUTS) {
            let text = schema.write(&input);
            if self.puzzle.expected(&text, RunMode::Quick).is_ok() {
                for solver in &self.solvers {
                    solver.run(&text);
                }
            }
        }
    }

    /// The first solver that fails on the case, and how it does.
    pub(super) fn first_fault(
        &self,
        case: &Case,
        answer: &str,
    ) -> Result<Option<(&Callee<'a>, Fault)>, String> {
        for solver in &self.solvers {
            match Tester::new(&self.puzzle, solver).check_against(case.clone(), answer.into()) {
                Check::Pass | Check::Unusable(Unusable::Excluded(_)) => {}
                Check::Fault(fault) => return Ok(Some((solver, fault))),
                Check::Unusable(Unusable::Trouble(fault)) => return Err(report::helper_fault(&fault)),
            }
        }
        Ok(None)
    }

    /// Runs every solver on the case, and shrinks and stores a fault.
    pub(super) fn check_solvers(&self, case: Case, answer: &str) -> Result<(), String> {
        let Some((solver, fault)) = self.first_fault(&case, answer)? else { return Ok(()) };
        let deadline = Deadline::default().within(Some(SHRINK_TIME));
        let effort = Effort { seed: self.seed, deadline, ..Effort::of_runs(SHRINK_RUNS) };
        let shrunk = Tester::new(&self.puzzle, solver).shrink(case, effort);
        let Shrunk { fault, minimal } = shrunk.unwrap_or(Shrunk { fault, minimal: Minimal::Unfinished });
        Err(self.store_and_tell(solver, &fault, minimal))
    }

    /// The message of the red test. The case is stored unless it would pass alone.
    pub(super) fn store_and_tell(&self, solver: &Callee, fault: &Fault, minimal: Minimal) -> String {
        let Fault { case, expected, failure } = fault;
        if failure.verdict != Verdict::Flaky && solver.has_changed(&case.text, expected, &failure.printed) {
            return report::fault(&solver.role, fault, Some(Minimal::Unfinished))
                + "It was right on this input before, so it keeps something from one call to the next. \
                   The input is not stored, since it passes alone.";
        }
        let stored = self.store(failure.verdict, &case.text, expected);
        report::fault(&solver.role, fault, Some(minimal)) + &stored
    }

    /// Saves a case, and says how that went.
    pub(super) fn store(&self, verdict: Verdict, text: &str, answer: &str) -> String {
        match cases::save(&self.folder, verdict, text, output::text(answer)) {
            Ok(path) => format!("It is stored as {}, and runs first from now on.", path.display()),
            Err(error) => format!("It cannot be stored in {}: {error}", self.folder.display()),
        }
    }
}
