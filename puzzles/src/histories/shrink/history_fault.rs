//! A history that fails, and how to run one.

use gridiff_harness::check::Failure;
use gridiff_harness::search::Minimal;

use crate::histories::history::History;

/// Gives a history to the solvers, wherever they run, and returns its failure.
pub type Replay<'a> = &'a (dyn Fn(&History) -> Option<Failure> + Sync);

/// A history that fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HistoryFault {
    /// The history.
    pub history: History,
    /// How it fails.
    pub failure: Failure,
    /// How sure it is that nothing smaller fails in this way.
    pub minimal: Minimal,
}

impl HistoryFault {
    /// A failure that has not been shrunk.
    pub fn new(history: History, failure: Failure) -> Self {
        Self { history, failure, minimal: Minimal::Unfinished }
    }
}
