//! Shrinking with a tester's check as the predicate.

use super::effort::{Effort, Shrunk};
use super::predicate::{Kinds, Predicate};
use super::stages::shrink;
use crate::check::{Case, Check, Fault, RunMode, Tester};

impl Tester<'_> {
    /// Shrinks the case, or returns `None` if it does not fail.
    pub fn shrink(&self, case: Case, effort: Effort) -> Option<Shrunk> {
        match self.check(case) {
            Check::Fault(fault) => Some(self.shrink_fault(fault, effort, Kinds::Same, &|_| true)),
            Check::Pass | Check::Unusable(_) => None,
        }
    }

    /// Shrinks a fault that was just seen, through faults that are wanted.
    pub(crate) fn shrink_fault(
        &self,
        fault: Fault,
        effort: Effort,
        kinds: Kinds,
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Shrunk {
        let predicate = Predicate {
            check: &|case| self.check(case),
            jobs: self.jobs,
            is_hasty: self.mode == RunMode::Quick,
            kinds,
            is_wanted,
        };
        shrink(self.puzzle.input_space(), predicate, fault, effort)
    }
}
