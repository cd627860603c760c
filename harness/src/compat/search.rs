//! The checker, the hunt and the selection of tests, for a puzzle with a shape.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::puzzle::Puzzle;
use crate::check::{Case, Check, RunMode, Subject, Tester, Unusable};
use crate::input::Random;
use crate::search::{self, Effort, Report, Shrunk, Supply, Test};

/// A subject held against a puzzle.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    puzzle: &'a Puzzle,
    subject: &'a dyn Subject,
    mode: RunMode,
}

impl<'a> Checker<'a> {
    /// Checks quickly, on the calling thread.
    pub fn new(puzzle: &'a Puzzle, subject: &'a dyn Subject) -> Self {
        Self { puzzle, subject, mode: RunMode::Quick }
    }

    /// The same checker with confirming runs.
    pub fn confirming(self) -> Self {
        Self { mode: RunMode::Confirmed, ..self }
    }

    fn lowered<T>(&self, work: impl FnOnce(Tester) -> T) -> T {
        work(Tester { mode: self.mode, ..Tester::new(&self.puzzle.lower(), self.subject) })
    }

    /// Runs the oracle and the subject on one case.
    pub fn check(&self, case: Case) -> Check {
        self.lowered(|tester| tester.check(case))
    }

    /// Runs the subject on a case whose right output is known.
    pub fn check_against(&self, case: Case, expected: String) -> Check {
        self.lowered(|tester| tester.check_against(case, expected))
    }

    /// Shrinks the case, or returns `None` if it does not fail.
    pub fn shrink(&self, case: Case, effort: Effort) -> Option<Shrunk> {
        self.lowered(|tester| tester.shrink(case, effort))
    }
}

/// What to hunt, and for how long.
pub struct Hunt<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// The program.
    pub subject: &'a dyn Subject,
    /// Builds the program with sanitizers, if it can be. The search's clock stops meanwhile.
    pub sanitized: &'a dyn Fn() -> Option<Arc<dyn Subject>>,
    /// Cases to try before all others.
    pub first: Vec<Case>,
    /// Where to get cases, if not from the generator.
    pub supply: Option<&'a dyn Supply>,
    /// Seeds every random choice.
    pub seed: u64,
    /// How long to search. The whole hunt takes at most three times as long, plus one confirmation.
    pub time: Option<Duration>,
    /// How many cases to search.
    pub cases: Option<u64>,
    /// The most cells of a generated grid.
    pub max_cells: usize,
    /// Whether to go on after a fault, and look for others.
    pub all: bool,
    /// Runs at once.
    pub jobs: usize,
    /// Ends the hunt early.
    pub interrupted: &'a AtomicBool,
    /// Counts the cases that were run, for a progress display to read.
    pub tally: &'a AtomicU64,
    /// Told what the hunt turns to.
    pub announce: &'a dyn Fn(&str),
}

impl Hunt<'_> {
    fn lowered<T>(&self, work: impl FnOnce(search::Hunt) -> T) -> T {
        let Self {
            subject,
            sanitized,
            supply,
            seed,
            time,
            cases,
            max_cells,
            all,
            jobs,
            interrupted,
            tally,
            announce,
            ..
        } = *self;
        let (puzzle, first) = (&self.puzzle.lower(), self.first.clone());
        work(search::Hunt {
            doubt: &|_| search::Doubt::NONE,
            hints: false,
            samples: vec![],
            puzzle,
            subject,
            sanitized,
            first,
            supply,
            seed,
            time,
            cases,
            max_cells,
            all,
            jobs,
            interrupted,
            tally,
            announce,
        })
    }

    /// Shrinks one case that the user has. `Err` if it cannot be judged; no finding if it passes.
    pub fn shrink_from(&self, case: Case) -> Result<Report, Unusable> {
        self.lowered(|hunt| hunt.shrink_from(case))
    }

    /// Searches until a fault is found, or the time or the cases are used up.
    pub fn run(&self) -> Report {
        self.lowered(|hunt| hunt.run())
    }

    /// Like [`run`](Self::run), for faults other than those of the report.
    pub fn go_on(&self, report: Report) -> Report {
        self.lowered(|hunt| hunt.go_on(report))
    }
}

/// A pack in the making.
pub struct Selection<'a> {
    puzzle: &'a Puzzle,
    supply: Option<&'a dyn Supply>,
    interrupted: &'a AtomicBool,
    random: Random,
    /// The cases so far.
    pub tests: Vec<Test>,
}

impl<'a> Selection<'a> {
    /// Starts with the samples, the extreme sizes and the full-size worst cases.
    pub fn start(
        puzzle: &'a Puzzle,
        supply: Option<&'a dyn Supply>,
        seed: u64,
        interrupted: &'a AtomicBool,
    ) -> Result<Self, Unusable> {
        let lowered = puzzle.lower();
        let search::Selection { random, tests, .. } =
            search::Selection::start(&lowered, supply, seed, interrupted)?;
        Ok(Self { puzzle, supply, interrupted, random, tests })
    }

    fn lowered<T>(&self, work: impl FnOnce(search::Selection) -> T) -> T {
        let (supply, interrupted, puzzle) = (self.supply, self.interrupted, &self.puzzle.lower());
        work(search::Selection {
            puzzle,
            supply,
            interrupted,
            random: self.random.clone(),
            unanswered: 0.into(),
            tests: self.tests.clone(),
        })
    }

    /// Adds a case, unless the pack is full or has it, or it has no answer.
    pub fn add(&mut self, purpose: &str, case: Case) -> Result<(), Unusable> {
        self.tests = self.lowered(|mut selection| selection.add(purpose, case).map(|()| selection.tests))?;
        Ok(())
    }

    /// Fills the pack.
    pub fn finish(self) -> Result<Vec<Test>, Unusable> {
        self.lowered(|mut selection| selection.fill().map(|()| selection.tests))
    }
}
