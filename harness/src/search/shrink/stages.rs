//! The order in which shrinking tries its means.

use std::time::{Duration, Instant};

use super::effort::{Effort, Minimal, Shrunk};
use super::passes::BIG_CUTS;
use super::predicate::Predicate;
use super::shrinker::Shrinker;
use super::steps::LARGE;
use super::wander::Wanderer;
use crate::check::Fault;
use crate::search::generate::InputSpace;

// What the stages before the greedy descent may take of the time that is left.
const BIG_CUTS_SHARE: f64 = 0.3;
const CHEAP_PROOF_SHARE: f64 = 0.2;
const JUMP_SHARE: f64 = 0.2;
const RESTYLE_SHARE: f64 = 0.3;

/// Enumerating this many inputs is cheaper than a round of greedy edits.
const CHEAP_PROOF: u64 = 300;

/// An enumeration with gaps leaves little for chance to find, so the search then ends after this many runs.
const RUNS_AFTER_ENUMERATION: u64 = 1500;

/// A proof may take this many times as long as the search.
const PROOF_OVERTIME: f64 = 1.5;

/// An enumeration that will prove nothing gets this many times fewer runs.
const THRIFT_WITHOUT_PROOF: u64 = 16;

/// The simplest fault that is found among the inputs, starting from one that the predicate has just given.
pub fn shrink(space: InputSpace, predicate: Predicate, fault: Fault, effort: Effort) -> Shrunk {
    if fault.case.input.is_none() {
        return Shrunk { fault, minimal: Minimal::Unfinished };
    }
    let mut shrinker = Shrinker::new(space, predicate, fault, effort);
    let minimal = shrinker.run();
    Shrunk { fault: shrinker.best, minimal }
}

impl Shrinker<'_> {
    fn run(&mut self) -> Minimal {
        let deadline = self.effort.deadline;
        let is_large = self.elements() > LARGE;
        if is_large {
            self.settle_best(&BIG_CUTS, deadline.share(BIG_CUTS_SHARE));
        }
        if !self.effort.may_jump {
            return if self.descend(deadline) { Minimal::Local } else { Minimal::Unfinished };
        }
        self.enumerate(CHEAP_PROOF, deadline.share(CHEAP_PROOF_SHARE));
        if is_large && self.may_have_smaller() {
            self.jump(deadline.share(JUMP_SHARE));
        }
        if self.elements() > LARGE {
            self.restyle(deadline.share(RESTYLE_SHARE));
        }
        let mut is_local = self.descend(deadline);
        if self.may_have_smaller() && !deadline.has_passed() {
            let before = self.size();
            self.try_stored(deadline);
            self.search();
            if self.size() < before {
                is_local = self.descend(deadline);
            }
        }
        if self.is_proved() {
            Minimal::Proved
        } else if is_local {
            Minimal::Local
        } else {
            Minimal::Unfinished
        }
    }

    /// Looks for smaller inputs than greedy edits reach.
    fn search(&mut self) {
        let started = Instant::now();
        let runs_before = self.runs;
        let Effort { search_runs, search_time, deadline, .. } = self.effort;
        let soon = deadline.within(search_time);
        let mut wanderer = Wanderer::at(self.best.clone());
        let mut planned_for = usize::MAX;
        while self.may_have_smaller() && !soon.has_passed() {
            let spent = self.runs - runs_before;
            let is_enumerated = self.size() <= self.sampled_below;
            if spent >= search_runs || (is_enumerated && spent >= RUNS_AFTER_ENUMERATION) {
                break;
            }
            self.wander(&mut wanderer, soon);
            if self.size() < planned_for {
                planned_for = self.size();
                let affordable = self.affordable_runs(self.runs - runs_before, started.elapsed());
                if self.count_smaller(affordable) < affordable {
                    self.enumerate(affordable, deadline);
                } else {
                    self.enumerate(affordable / THRIFT_WITHOUT_PROOF, deadline);
                }
            }
        }
    }

    /// How many runs a proof may take, at the rate of the search so far.
    fn affordable_runs(&self, runs: u64, elapsed: Duration) -> u64 {
        let Some(time) = self.effort.search_time else { return self.effort.search_runs };
        let rate = runs as f64 / elapsed.as_secs_f64();
        self.effort.search_runs.min((PROOF_OVERTIME * rate * time.as_secs_f64()) as u64)
    }

    fn may_have_smaller(&self) -> bool {
        self.size() > self.cleared_below
    }
}
