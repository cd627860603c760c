//! Files each solution under a verdict that the package's judge would give it, or leaves it out with a note.

use std::path::Path;
use std::time::Duration;

use gridiff_harness::check::Verdict;
use gridiff_runner::problem::Problem;
use gridiff_runner::{NamedTest, PackageFormat, Program, Submissions, WrongSolution};

use super::trial::Trial;

/// Kattis ignores the stated time limit, and allows this many times the slowest accepted run.
const KATTIS_TIME_MULTIPLIER: u32 = 5;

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
        let (time, name) = match self.slowest_run(path, tests) {
            Ok(slowest) => slowest,
            Err(cause) => {
                let note = format!(
                    "The reference is left out, since the package's judge would reject it: {cause:#}"
                );
                return self.notes.push(note);
            }
        };
        if 2 * time > self.problem.puzzle.limits.time {
            self.notes.push(format!(
                "The reference takes more than half of the time limit on {name}. Put a faster solution in its place \
                 among the accepted ones, or raise the limit."
            ));
        }
        self.slowest_accepted = time;
        self.submissions.accepted = Some(path.into());
    }

    /// Runs the reference as a submission, and fails unless it is accepted.
    fn slowest_run<'t>(&self, path: &Path, tests: &'t [NamedTest]) -> anyhow::Result<(Duration, &'t str)> {
        let mut options = self.problem.options();
        options.files = None;
        let program = Program::from_file(path, &options)?;
        let mut slowest = (Duration::ZERO, "");
        for NamedTest { name, test, .. } in tests {
            let trial = Trial::of(&self.problem.puzzle, &program, test)?;
            slowest = slowest.max((trial.time, name));
            match trial.failure {
                None => {}
                // No accepted solution is too slow for Kattis. The later cases are larger still.
                Some(failure)
                    if failure.verdict == Verdict::Timeout && self.format == PackageFormat::Legacy =>
                {
                    break;
                }
                Some(failure) => anyhow::bail!("`{}` on {name}. {}", failure.verdict.name(), failure.detail),
            }
        }
        Ok(slowest)
    }

    /// Takes its trials on all cases. The reference is added first.
    pub(super) fn add_wrong(&mut self, path: &Path, trials: &[Trial]) {
        if !trials.iter().any(Trial::kills) {
            return;
        }
        let puzzle = &self.problem.puzzle;
        let failures: Vec<_> = trials.iter().filter_map(|trial| trial.failure.as_ref()).collect();
        let is_limit_stretched = self.format == PackageFormat::Legacy
            && KATTIS_TIME_MULTIPLIER * self.slowest_accepted > 2 * puzzle.limits.time;
        if is_limit_stretched && failures[0].verdict == Verdict::Timeout {
            let note = format!(
                "{} cannot go into a package: beside this reference, Kattis may find it in time",
                path.display()
            );
            return self.notes.push(note);
        }
        match WrongSolution::new(path, &failures, puzzle, self.format) {
            Ok(solution) => self.submissions.wrong.push(solution),
            Err(cause) => self.notes.push(format!("{cause:#}")),
        }
    }
}
