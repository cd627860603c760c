//! The order in which a history's parts are shrunk.

use std::time::Duration;

use gridiff_harness::check::Deadline;
use gridiff_harness::history::{History, HistoryFault, HistoryShrinker, Replay};
use gridiff_harness::search::{Effort, Minimal};

use super::shrinker::GridsShrinker;
use crate::histories::solver_set::SolverSet;

impl SolverSet {
    /// Drops the inputs, and the cuts and bad lines of whole inputs, that the failure does not need.
    pub(crate) fn isolate_grids(
        &self,
        fault: HistoryFault,
        replay: Replay,
        deadline: Deadline,
    ) -> HistoryFault {
        let complexity = &|history: &History| self.complexity(history);
        let steps = HistoryShrinker { complexity, replay, effort: Effort::of_edits(deadline), best: fault };
        let mut shrinker = GridsShrinker { set: self, jobs: 1, steps };
        shrinker.isolate();
        shrinker.steps.best
    }

    pub(crate) fn shrink_grids(
        &self,
        fault: HistoryFault,
        replay: Replay,
        effort: Effort,
        jobs: usize,
    ) -> HistoryFault {
        let complexity = &|history: &History| self.complexity(history);
        let steps = HistoryShrinker { complexity, replay, effort, best: fault };
        let mut shrinker = GridsShrinker { set: self, jobs, steps };
        let minimal = loop {
            let before = shrinker.best().clone();
            shrinker.isolate();
            if let Some(grid) = self.as_grid(shrinker.best()) {
                break shrinker.shrink_grid(0, &grid, effort);
            }
            shrinker.shrink_each();
            if *shrinker.best() == before {
                break if effort.deadline.has_passed() { Minimal::Unfinished } else { Minimal::Local };
            }
        };
        HistoryFault { minimal, ..shrinker.steps.best }
    }
}

impl GridsShrinker<'_> {
    fn shrink_each(&mut self) {
        /// The random search seldom pays while the other inputs stay as they are.
        const SEARCH_RUNS: u64 = 3000;
        const SEARCH_TIME: Duration = Duration::from_millis(500);
        let count = self.best().feeds.len();
        if count > 1 {
            self.drop_lines_of_all();
        }
        for index in (0..count).rev() {
            let Some(grid) = self.set.whole_grid(&self.best().feeds[index]) else {
                self.shrink_text(index);
                continue;
            };
            let effort = Effort {
                search_runs: SEARCH_RUNS.min(self.steps.effort.search_runs),
                search_time: Some(SEARCH_TIME),
                // Each input that is left gets an equal share, and so does the next round.
                deadline: self.steps.effort.deadline.share(1.0 / (index + 2) as f64),
                ..self.steps.effort
            };
            self.shrink_grid(index, &grid, effort);
        }
    }
}
