//! All that the shrinker knows of what it shrinks for.

use crate::check::{Case, Check, Failure, Fault, Verdict};

/// Which faults shrinking may end on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kinds {
    /// Only those of the first one's kind.
    Same,
    /// Edits keep the kind, but the enumeration takes the first input that fails in any way.
    Any,
}

/// Tells the shrinker which cases it may move to.
#[derive(Clone, Copy)]
pub struct Predicate<'a> {
    /// Whether a case passes, fails, or cannot be judged.
    pub check: &'a (dyn Fn(Case) -> Check + Sync),
    /// How many checks may run at once.
    pub jobs: usize,
    /// Whether a check may time out where a more patient one would not.
    pub is_hasty: bool,
    /// The kinds of failure that count.
    pub kinds: Kinds,
    /// A further condition on a fault of such a kind.
    pub is_wanted: &'a (dyn Fn(&Fault) -> bool + Sync),
}

impl<'a> Predicate<'a> {
    /// Takes every fault of the first one's kind, checks on the calling thread, and rests no proof on a timeout.
    pub fn new(check: &'a (dyn Fn(Case) -> Check + Sync)) -> Self {
        Self { check, jobs: 1, is_hasty: true, kinds: Kinds::Same, is_wanted: &|_| true }
    }

    /// Whether shrinking may go to this fault from one that fails as `present` does.
    pub(super) fn accepts(&self, fault: &Fault, present: &Failure, kinds: Kinds) -> bool {
        if fault.failure.is_marginal() {
            return false;
        }
        let is_doubtful = self.is_hasty && fault.failure.verdict == Verdict::Timeout;
        let may_change_kind = kinds == Kinds::Any && !is_doubtful;
        if fault.failure.may_shrink_to(present) || may_change_kind {
            return (self.is_wanted)(fault);
        }
        false
    }
}
