//! What the program of any `Diff` can be asked. It starts `workers` to run the solvers.

use super::launch::Launch;
use super::messages::questions;
use super::sighting::{Sighting, Stage};
use crate::history::History;

questions! {
    /// A quick look for the history's failure.
    Sight { workers: Launch, history: History } -> Option<Sighting>;

    /// All that is asked of a stored case's solvers.
    Examine { workers: Launch, history: History } -> Option<Sighting>;

    /// `None` if the failure is not confirmed.
    Shrink { workers: Launch, sighting: Sighting, stage: Stage } -> Option<Sighting>;

    /// The history with each solver's result, and whether any is wrong.
    Show { workers: Launch, history: History } -> (String, bool);

    /// Only runs them, for workers that count lines.
    Cover { workers: Launch, histories: Vec<History> } -> ();
}
