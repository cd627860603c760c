//! The hunt for a fault in a stranger's program: search in stages, confirm, shrink, diagnose.

mod confirm;
mod diagnose;
mod hunter;
mod lanes;
mod pursue;
mod report;
mod sanitizers;
mod schedule;
mod search;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use self::hunter::Hunter;
pub use self::lanes::Stage;
pub(crate) use self::lanes::adversaries;
pub use self::report::{Finding, Report};
use crate::check::{Fault, Unusable};
use crate::grid::Input;
use crate::puzzle::{Case, Puzzle};
use crate::subject::Subject;

/// A problem's own tests, which are searched in place of generated grids, or beside them under a guard.
pub trait Supply: Sync {
    /// The case with this number, or `None` after the last. `Some(None)` is one that could not be made.
    fn case(&self, index: u64) -> Option<Option<Case>>;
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
    /// Shrinks one case that the user has. `Err` if it cannot be judged; no finding if it passes.
    pub fn shrink_from(&self, case: Case) -> Result<Report, Unusable> {
        let mut report = Report::default();
        let hunter = Hunter::new(self, &mut report);
        hunter.shrink_from(case, &mut report)?;
        Ok(hunter.close(report))
    }

    /// Searches until a fault is found, or the time or the cases are used up.
    pub fn run(&self) -> Report {
        self.go_on(Report::default())
    }

    /// Like [`run`](Self::run), for faults other than those of the report.
    pub fn go_on(&self, mut report: Report) -> Report {
        let hunter = Hunter::new(self, &mut report);
        if report.blame.is_none() {
            hunter.search(&mut report);
        }
        hunter.close(report)
    }
}

fn cells(fault: &Fault) -> Option<usize> {
    fault.case.input.as_ref().map(Input::cells)
}

#[cfg(test)]
impl<'a> Hunt<'a> {
    /// On one job, without sanitizers, and with grids of up to 400 cells.
    fn of_cases(puzzle: &'a Puzzle, subject: &'a dyn Subject, cases: u64) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        static UNREAD: AtomicU64 = AtomicU64::new(0);
        Self {
            puzzle,
            subject,
            sanitized: &|| None,
            first: vec![],
            supply: None,
            seed: 1,
            time: None,
            cases: Some(cases),
            max_cells: 400,
            all: false,
            jobs: 1,
            interrupted: &NEVER,
            tally: &UNREAD,
            announce: &|_| (),
        }
    }
}
