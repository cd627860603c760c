//! A built-in puzzle's solvers as a `Diff`, which gives them all that a user's get.

use std::ops::Range;
use std::time::Duration;

use gridiff_harness::Diff;
use gridiff_harness::check::{Deadline, Failure, RunMode};
use gridiff_harness::history::{
    Actor, History, HistoryFault, Judgement, Marks, Needs, Outline, Replay, Suite, Telltale, Watch,
};
use gridiff_harness::search::Effort;

use super::solver_set::SolverSet;

/// Far more than any solver needs for a full-size grid.
const TIME_LIMIT: Duration = Duration::from_secs(3);
const MEGABYTES: usize = 256;

impl SolverSet {
    pub fn into_diff(self) -> Diff<'static, Self> {
        Diff::of_suite(self.builtin.name, self).time_limit(TIME_LIMIT).memory_limit(MEGABYTES)
    }

    fn needs(&self, history: &History) -> Needs {
        match &history.feeds[..] {
            [feed] if feed.times() > 1 => Needs::EarlierInput,
            [feed] if !feed.cuts().is_empty() => Needs::Cut,
            [feed] if !self.is_clean(feed) => Needs::BadText,
            [_] => Needs::Input,
            _ => Needs::EarlierInput,
        }
    }
}

impl Suite for SolverSet {
    fn solver_names(&self) -> Vec<String> {
        self.names().map(String::from).collect()
    }

    fn judge(&self, history: &History, solvers: Range<usize>, mode: RunMode, watch: &Watch) -> Judgement {
        let exam = watch.during(Actor::Oracle, &[], || self.exam(history, mode));
        for solver in solvers.start..solvers.end.min(self.members.len()) {
            let timed_as = if exam.is_audit(solver) { Actor::Oracle } else { Actor::Solver(solver) };
            if let Err(failure) = watch.during(timed_as, &[], || exam.run(solver)) {
                return Judgement::Failed(Actor::Solver(solver), failure);
            }
        }
        Judgement::Passed
    }

    /// Each history gets new solvers.
    fn may_keep_state(&self) -> bool {
        false
    }

    fn relatives(&self, history: &History) -> Option<History> {
        Some(self.across_edges(&self.as_grid(history)?))
    }

    fn isolate(&self, fault: HistoryFault, replay: Replay, deadline: Deadline) -> HistoryFault {
        self.isolate_grids(fault, replay, deadline)
    }

    fn shrink(&self, fault: HistoryFault, replay: Replay, effort: Effort, jobs: usize) -> HistoryFault {
        self.shrink_grids(fault, replay, effort, jobs)
    }

    fn outline(&self, history: &History) -> Outline {
        let alphabet = &self.shape.alphabet;
        let mut marks = Marks::default();
        let mut size = 0;
        for feed in &history.feeds {
            let Some(grid) = self.grid_of(feed) else {
                size += feed.text().len() / self.grammar.pitch;
                continue;
            };
            size += grid.cells.len();
            for tile in alphabet.cells() {
                if tile != alphabet.plain() && grid.cells.contains(&tile) {
                    marks.add_kind(alphabet.word(tile));
                }
            }
        }
        Outline {
            needs: self.needs(history),
            size,
            marks,
            telltale: Telltale::SymptomAndInput,
            complexity: self.complexity(history),
        }
    }

    fn tell(&self, fault: &HistoryFault) -> String {
        format!("{}, on:\n{}", fault.failure.detail, self.describe(&fault.history))
    }

    fn show(&self, history: &History, failures: &[Option<Failure>]) -> String {
        self.picture(history) + &self.table(history, failures)
    }
}
