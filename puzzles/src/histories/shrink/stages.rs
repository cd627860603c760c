//! The order in which a history's parts are shrunk.

use std::time::Duration;

use gridiff_harness::check::Deadline;
use gridiff_harness::search::{Effort, Minimal};

use super::history_fault::{HistoryFault, Replay};
use super::shrinker::HistoryShrinker;
use crate::histories::solver_set::SolverSet;

impl SolverSet {
    /// Drops the inputs, and the cuts and bad lines of whole inputs, that the failure does not need.
    pub fn isolate(&self, failing: HistoryFault, replay: Replay, deadline: Deadline) -> HistoryFault {
        let effort = Effort { deadline, ..Effort::of_runs(0) };
        let mut shrinker = HistoryShrinker { set: self, replay, effort, jobs: 1, best: failing };
        shrinker.isolate();
        shrinker.best
    }

    /// The simplest history that is found to fail in the same way, on up to `jobs` threads.
    pub fn shrink(&self, failing: HistoryFault, replay: Replay, effort: Effort, jobs: usize) -> HistoryFault {
        let mut shrinker = HistoryShrinker { set: self, replay, effort, jobs, best: failing };
        loop {
            let before = shrinker.best.history.clone();
            shrinker.isolate();
            if let Some(grid) = self.as_grid(&shrinker.best.history) {
                shrinker.best.minimal = shrinker.shrink_grid(0, &grid, effort);
                return shrinker.best;
            }
            shrinker.shrink_each();
            if shrinker.best.history == before {
                shrinker.best.minimal =
                    if effort.deadline.has_passed() { Minimal::Unfinished } else { Minimal::Local };
                return shrinker.best;
            }
        }
    }
}

impl HistoryShrinker<'_> {
    fn shrink_each(&mut self) {
        /// The random search seldom pays while the other inputs stay as they are.
        const SEARCH_RUNS: u64 = 3000;
        const SEARCH_TIME: Duration = Duration::from_millis(500);
        let count = self.best.history.feeds.len();
        if count > 1 {
            self.drop_lines_of_all();
        }
        for index in (0..count).rev() {
            let Some(grid) = self.set.whole_grid(&self.best.history.feeds[index]) else {
                self.shrink_text(index);
                continue;
            };
            let effort = Effort {
                search_runs: SEARCH_RUNS.min(self.effort.search_runs),
                search_time: Some(SEARCH_TIME),
                // Each input that is left gets an equal share, and so does the next round.
                deadline: self.effort.deadline.share(1.0 / (index + 2) as f64),
                ..self.effort
            };
            self.shrink_grid(index, &grid, effort);
        }
    }
}
