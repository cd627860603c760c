//! Shrinking with a tester's check as the predicate.

use super::effort::{Effort, Shrunk};
use super::predicate::{Kinds, Predicate};
use super::stages::shrink;
use crate::check::{Case, Check, Fault, RunMode, Tester, Unusable};

impl Tester<'_> {
    /// Shrinks the case, or returns `None` if it does not fail.
    pub fn shrink(&self, case: Case, effort: Effort) -> Option<Shrunk> {
        match self.check(case) {
            Check::Fault(fault) => Some(self.shrink_fault(fault, effort, Kinds::Same, &|_| true, &|_| true)),
            Check::Pass | Check::Unusable(_) => None,
        }
    }

    /// Shrinks a fault that was just seen, through texts that are allowed and faults that are wanted.
    pub(crate) fn shrink_fault(
        &self,
        fault: Fault,
        effort: Effort,
        kinds: Kinds,
        is_allowed: &(dyn Fn(&str) -> bool + Sync),
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Shrunk {
        let check = |case: Case| {
            if is_allowed(&case.text) {
                self.check(case)
            } else {
                Check::Unusable(Unusable::Excluded(String::new()))
            }
        };
        let predicate = Predicate {
            check: &check,
            jobs: self.jobs,
            is_hasty: self.mode == RunMode::Quick,
            kinds,
            is_wanted,
        };
        shrink(self.puzzle.input_space(), predicate, fault, effort)
    }
}
