//! An oracle with its solvers, of whatever kind their inputs are.

use std::ops::Range;

use super::fault::{HistoryFault, Replay};
use super::feed::History;
use super::outline::Outline;
use super::watch::{Actor, Watch};
use crate::check::{Deadline, Failure, RunMode};
use crate::search::Effort;

pub const ALL_SOLVERS: Range<usize> = 0..usize::MAX;

/// What came of giving a history to the solvers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    Passed,
    /// Why it is no valid input.
    Excluded(String),
    Failed(Actor, Failure),
    /// Why nothing can be judged, such as that there is no reference.
    Misused(String),
}

impl Judgement {
    pub fn into_failure(self) -> Option<Failure> {
        if let Self::Failed(_, failure) = self { Some(failure) } else { None }
    }
}

/// What a `Diff` holds: a user's closures, or the solvers of a built-in puzzle.
pub trait Suite: Send + Sync {
    /// In the order of their indices.
    fn solver_names(&self) -> Vec<String>;

    /// Gives the history to those solvers, in this process, up to the first failure.
    fn judge(&self, history: &History, solvers: Range<usize>, mode: RunMode, watch: &Watch) -> Judgement;

    /// Whether a solver may keep something from one history to the next, as a function can in a static.
    fn may_keep_state(&self) -> bool;

    /// Further inputs that must pass with a stored case, such as its grid moved across the edges of words.
    fn relatives(&self, history: &History) -> Option<History>;

    /// Drops whole inputs, and whatever else the failure plainly does not need.
    fn isolate(&self, fault: HistoryFault, replay: Replay, deadline: Deadline) -> HistoryFault;

    /// The simplest history that is found to fail in the same way, on up to `jobs` threads.
    fn shrink(&self, fault: HistoryFault, replay: Replay, effort: Effort, jobs: usize) -> HistoryFault;

    fn outline(&self, history: &History) -> Outline;

    /// The failure and its inputs, in a few lines however large they are.
    fn tell(&self, fault: &HistoryFault) -> String;

    /// The inputs with the oracle's answers, and how each solver does on them.
    fn show(&self, history: &History, failures: &[Option<Failure>]) -> String;

    /// Like [`judge`](Self::judge), for all solvers and unwatched.
    fn failure_here(&self, history: &History) -> Option<Failure> {
        self.judge(history, ALL_SOLVERS, RunMode::Quick, &Watch::OFF).into_failure()
    }
}
