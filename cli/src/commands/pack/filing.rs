//! Files each solution under a verdict that the package's judge would give it, or leaves it out with a note.

use std::path::Path;
use std::time::Duration;

use gridiff_harness::check::Verdict;
use gridiff_runner::problem::Problem;
use gridiff_runner::{NamedTest, PackageFormat, Program, Submissions, WrongSolution};

use super::test_run::TestRun;

/// Kattis ignores the stated time limit, and allows this many times the slowest accepted run.
const KATTIS_TIME_MULTIPLIER: u32 = 5;

/// A run that takes this many times the limit is too slow on any machine.
const CERTAIN_TIME_MULTIPLIER: u32 = 2;

/// An accepted solution should still be in time on a machine that is this many times as slow.
const SAFE_TIME_MULTIPLIER: u32 = 2;

/// Of two equally slow runs, that on the later test is the greater.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct TimeOnTest<'a> {
    time: Duration,
    name: &'a str,
}

pub(super) struct Filing<'a> {
    problem: &'a Problem,
    format: PackageFormat,
    slowest_accepted: Duration,
    pub(super) submissions: Submissions,
    pub(super) notes: Vec<String>,
}

impl<'a> Filing<'a> {
    pub(super) fn new(problem: &'a Problem, format: PackageFormat) -> Self {
        Self {
            problem,
            format,
            slowest_accepted: Duration::ZERO,
            submissions: Submissions::default(),
            notes: vec![],
        }
    }

    pub(super) fn add_reference(&mut self, tests: &[NamedTest]) {
        let Some(path) = self.problem.reference_path() else { return };
        let TimeOnTest { time, name } = match self.slowest_run(path, tests) {
            Ok(slowest) => slowest,
            Err(cause) => {
                self.notes.push(format!(
                    "The reference is left out, since the package's judge would reject it: {cause:#}"
                ));
                return;
            }
        };
        if SAFE_TIME_MULTIPLIER * time > self.problem.puzzle.limits.time {
            self.notes.push(format!(
                "The reference takes more than half of the time limit on {name}. Put a faster solution in its place \
                 among the accepted ones, or raise the limit."
            ));
        }
        self.slowest_accepted = time;
        self.submissions.accepted = Some(path.into());
    }

    /// Runs the reference as a submission, and fails unless it is accepted.
    fn slowest_run<'t>(&self, path: &Path, tests: &'t [NamedTest]) -> anyhow::Result<TimeOnTest<'t>> {
        let mut options = self.problem.options();
        options.files = None;
        let program = Program::from_file(path, &options)?;
        let mut slowest = TimeOnTest::default();
        for NamedTest { name, test, .. } in tests {
            let run = TestRun::of(&self.problem.puzzle, &program, test)?;
            slowest = slowest.max(TimeOnTest { time: run.time, name });
            let Some(failure) = run.failure else { continue };
            // No accepted solution is too slow for Kattis. The later tests are larger still.
            if failure.verdict == Verdict::Timeout && self.format == PackageFormat::Legacy {
                break;
            }
            anyhow::bail!("`{}` on {name}. {}", failure.verdict.name(), failure.detail);
        }
        Ok(slowest)
    }

    /// Takes its runs on all tests. The reference is added first.
    pub(super) fn add_wrong(&mut self, path: &Path, runs: &[TestRun]) {
        if !runs.iter().any(TestRun::kills) {
            return;
        }
        let puzzle = &self.problem.puzzle;
        let failures: Vec<_> = runs.iter().filter_map(|run| run.failure.as_ref()).collect();
        let is_limit_stretched = self.format == PackageFormat::Legacy
            && KATTIS_TIME_MULTIPLIER * self.slowest_accepted > CERTAIN_TIME_MULTIPLIER * puzzle.limits.time;
        if is_limit_stretched && failures[0].verdict == Verdict::Timeout {
            self.notes.push(format!(
                "{} cannot go into a package: beside this reference, Kattis may find it in time",
                path.display()
            ));
            return;
        }
        match WrongSolution::new(path, &failures, puzzle, self.format) {
            Ok(solution) => self.submissions.wrong.push(solution),
            Err(cause) => self.notes.push(format!("{cause:#}")),
        }
    }
}
