//! How programs fare on a pack's cases.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gridiff_harness::check::{Check, Failure, Puzzle, Tester, Verdict};
use gridiff_harness::search::Test;
use gridiff_runner::problem::Problem;
use gridiff_runner::{NamedTest, PackageFormat, Program};

use crate::blame;

/// One run of a solution on one case.
pub(super) struct Trial {
    pub(super) failure: Option<Failure>,
    time: Duration,
}

impl Trial {
    pub(super) fn of(puzzle: &Puzzle, program: &Program, test: &Test) -> anyhow::Result<Self> {
        let (tester, started) = (Tester::new(puzzle, program).confirming(), Instant::now());
        let failure = match tester.check_against(test.case.clone(), test.answer.clone()) {
            Check::Pass => None,
            Check::Fault(fault) => Some(fault.failure),
            Check::Unusable(unusable) => return Err(blame::unusable(unusable)),
        };
        Ok(Self { failure, time: started.elapsed() })
    }

    /// Whether the case rejects it on any machine.
    pub(super) fn kills(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| !failure.is_marginal())
    }
}

/// The reference, if the package's judge would accept it. Otherwise a note says why not.
pub(super) fn accepted(
    problem: &Problem,
    tests: &[NamedTest],
    format: PackageFormat,
    notes: &mut Vec<String>,
) -> Option<PathBuf> {
    let path = problem.reference_path()?;
    match slow_case(problem, path, tests, format) {
        Ok(slow) => {
            notes.extend(slow.map(|name| {
                format!(
                    "The reference takes more than half of the time limit on {name}. Put a faster solution in its place \
                     among the accepted ones, or raise the limit."
                )
            }));
            Some(path.into())
        }
        Err(cause) => {
            notes.push(format!(
                "The reference is left out, since the package's judge would reject it: {cause:#}"
            ));
            None
        }
    }
}

/// Runs the reference as a submission. Judges want one that is accepted to take at most half of the time limit.
fn slow_case<'t>(
    problem: &Problem,
    path: &Path,
    tests: &'t [NamedTest],
    format: PackageFormat,
) -> anyhow::Result<Option<&'t str>> {
    let mut options = problem.options();
    options.files = None;
    let program = Program::from_file(path, &options)?;
    let mut slow = None;
    for NamedTest { name, test, .. } in tests {
        let trial = Trial::of(&problem.puzzle, &program, test)?;
        match trial.failure {
            // Kattis derives its limit from the accepted solutions. The later cases are larger still.
            Some(failure) if failure.verdict == Verdict::Timeout && format == PackageFormat::Legacy => {
                return Ok(Some(name));
            }
            Some(failure) => anyhow::bail!("`{}` on {name}. {}", failure.verdict.name(), failure.detail),
            None if 2 * trial.time > problem.puzzle.limits.time => slow = Some(&**name),
            None => {}
        }
    }
    Ok(slow)
}
