//! Says what kind of bug a fault is, on any problem.
//!
//! The counterexample suggests an experiment, and the first input that contradicts it ends it. A hint states what
//! was seen, and on how many inputs, before what may cause it: a false hint is worse than none.

mod collision;
mod lab;
mod output;
mod shape;

use std::time::Duration;

use self::lab::Lab;
use super::hunter::Hunter;
use crate::check::{Fault, Tester, Verdict};
use crate::input::Random;

/// The experiments' share of the search's time, and their time where that has no limit.
const SHARE: f64 = 0.2;
const WITHOUT_LIMIT: Duration = Duration::from_secs(10);

impl Hunter<'_> {
    pub(super) fn hint(&self, fault: &Fault) -> Option<String> {
        // Runs that end at a limit are too slow to make many.
        let verdict = fault.failure.verdict;
        if verdict.is_at_a_limit() || verdict == Verdict::Flaky {
            return None;
        }
        let input = fault.case.input.as_ref()?;
        let time = self.hunt.time.map_or(WITHOUT_LIMIT, |whole| whole.mul_f64(SHARE));
        let tester = self.impatient(Tester::new(self.hunt.puzzle, self.hunt.subject));
        let mut lab = Lab::new(tester, input, self.hunt.max_size, Random::new(self.hunt.seed));
        self.end.within(Some(time)).cut_off(|| {
            output::misprint(&mut lab, fault)
                .or_else(|| collision::hash_collision(&mut lab, &self.hunt.clues.constants))
                .or_else(|| shape::carried_over(&mut lab))
                .or_else(|| shape::sides_mixed_up(&mut lab))
                .or_else(|| shape::threshold(&mut lab))
        })
    }
}

#[cfg(test)]
mod tests;
