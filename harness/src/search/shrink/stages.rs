//! The order in which shrinking tries its means.

use std::collections::HashSet;
use std::time::Instant;

use super::effort::{Effort, Kinds, Minimal, Shrunk};
use super::passes::BIG_CUTS;
use super::shrinker::{Shrinker, input_of};
use super::steps::LARGE;
use super::wander::Walker;
use crate::check::{Case, Check, Fault, Tester};
use crate::input::{Input, Random};

impl Tester<'_> {
    /// Shrinks the case, or returns `None` if it does not fail.
    pub fn shrink(&self, case: Case, effort: Effort) -> Option<Shrunk> {
        match self.check(case) {
            Check::Fault(fault) => Some(self.shrink_fault(fault, effort, Kinds::Same, &|_| true)),
            Check::Pass | Check::Unusable(_) => None,
        }
    }

    /// Shrinks a fault that was just seen, through faults that are wanted.
    pub fn shrink_fault(
        &self,
        fault: Fault,
        effort: Effort,
        kinds: Kinds,
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Shrunk {
        if fault.case.input.is_none() {
            return Shrunk { fault, minimal: Minimal::Unfinished };
        }
        // Each job holds an input or two.
        let jobs = self.jobs.min(Input::MOST_VALUES / input_of(&fault).elements().max(1)).max(1);
        let cleared_below = effort.cleared_below.max(*self.puzzle.schema.sizes().start());
        let mut shrinker = Shrinker {
            tester: Tester { jobs, ..*self },
            kind: fault.failure.clone(),
            kinds,
            is_wanted,
            effort,
            random: Random::new(effort.seed),
            best: fault,
            passed: HashSet::new(),
            runs: 0,
            level_steps: 0,
            cleared_below,
            sampled_below: cleared_below,
            has_skipped: false,
        };
        let minimal = shrinker.run();
        Shrunk { fault: shrinker.best, minimal }
    }
}

impl Shrinker<'_> {
    fn run(&mut self) -> Minimal {
        /// Enumerating this many inputs is cheaper than a round of greedy edits.
        const CHEAP_PROOF: u64 = 300;

        let deadline = self.effort.deadline;
        let is_large = self.elements() > LARGE;
        if is_large {
            self.settle_best(&BIG_CUTS, deadline.share(0.3));
        }
        self.enumerate(CHEAP_PROOF, deadline.share(0.2));
        if is_large && self.may_have_smaller() {
            self.jump(deadline.share(0.2));
        }
        if self.elements() > LARGE {
            self.restyle(deadline.share(0.3));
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
        match self.is_proved() {
            true => Minimal::Proved,
            false if is_local => Minimal::Local,
            false => Minimal::Unfinished,
        }
    }

    /// Looks for smaller inputs than greedy edits reach.
    fn search(&mut self) {
        const AFTER_ENUMERATION: u64 = 1500;
        let (started, runs_before) = (Instant::now(), self.runs);
        let Effort { search_runs, search_time, deadline, .. } = self.effort;
        let soon = deadline.within(search_time);
        let mut walker = Walker::at(self.best.clone());
        let mut planned_for = usize::MAX;
        while self.may_have_smaller() && !soon.has_passed() {
            let spent = self.runs - runs_before;
            // An enumeration with gaps leaves little for chance to find.
            if spent >= search_runs || self.size() <= self.sampled_below && spent >= AFTER_ENUMERATION {
                break;
            }
            self.wander(&mut walker, soon);
            if self.size() < planned_for {
                planned_for = self.size();
                // The rate of the walk so far tells how many runs a proof may take.
                let rate = (self.runs - runs_before) as f64 / started.elapsed().as_secs_f64();
                let affordable = search_time
                    .map_or(u64::MAX, |time| (1.5 * rate * time.as_secs_f64()) as u64)
                    .min(search_runs);
                let is_in_reach = self.count_smaller(affordable) < affordable;
                self.enumerate(if is_in_reach { affordable } else { affordable / 16 }, deadline);
            }
        }
    }

    fn may_have_smaller(&self) -> bool {
        self.size() > self.cleared_below
    }
}
