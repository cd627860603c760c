//! A history that fails, and how to run one.

use super::feed::History;
use crate::check::Failure;
use crate::search::Minimal;

/// Gives a history to the solvers, wherever they run, and returns its failure.
pub type Replay<'a> = &'a (dyn Fn(&History) -> Option<Failure> + Sync);

/// A history that fails.
#[derive(Clone, Debug)]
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
