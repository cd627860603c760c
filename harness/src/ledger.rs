//! What became of the cases that were checked, for a report that says how much its result is worth.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::check::{Culprit, Trouble, Unusable};
use crate::puzzle::Case;
use crate::subject::Verdict;

/// How many inputs the subject was not judged on, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// The validator refused them.
    pub by_validator: u64,
    /// The reference's answer showed that they break a promise.
    pub by_reference: u64,
    /// The reference, the validator or the checker failed on them, or did not finish.
    pub unanswered: u64,
}

impl LeftOut {
    /// For any cause.
    pub fn total(self) -> u64 {
        self.by_validator + self.by_reference + self.unanswered
    }
}

#[derive(Clone, Default)]
pub(crate) struct Entries {
    pub(crate) left_out: LeftOut,
    /// Why the last case that broke a promise did so.
    pub(crate) objection: Option<String>,
    /// For each culprit, its overloads and its other failures: the one with the shortest text, and their number.
    pub(crate) troubles: Vec<(Trouble, u64)>,
    /// The cells of the smallest input that the subject was seen to fail on, and how it failed.
    pub(crate) smallest_failure: Option<(usize, Verdict)>,
    /// The shortest case that met a limit. A quick run may have been stopped early, so this is not yet a failure.
    pub(crate) smallest_at_limit: Option<Case>,
    /// The longest that the validator and the reference took to give an answer.
    pub(crate) slowest_answer: Duration,
}

/// Shared by the threads of a hunt.
#[derive(Default)]
pub(crate) struct Ledger(Mutex<Entries>);

impl Ledger {
    pub(crate) fn of(entries: Entries) -> Self {
        Self(Mutex::new(entries))
    }

    pub(crate) fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().expect("no panic while locked")
    }

    /// Enters a case for which asking this program gave no result.
    pub(crate) fn leave_out(&self, asked: Culprit, unusable: &Unusable) {
        let entries = &mut *self.entries();
        let trouble = match unusable {
            Unusable::Trouble(trouble) => trouble,
            Unusable::Excluded(objection) => {
                entries.objection = Some(objection.clone());
                return match asked {
                    Culprit::Validator => entries.left_out.by_validator += 1,
                    _ => entries.left_out.by_reference += 1,
                };
            }
        };
        entries.left_out.unanswered += 1;
        let kind = |trouble: &Trouble| (trouble.culprit, trouble.is_overload());
        match entries.troubles.iter_mut().find(|(known, _)| kind(known) == kind(trouble)) {
            None => entries.troubles.push((trouble.clone(), 1)),
            Some((shortest, count)) => {
                *count += 1;
                if trouble.text.len() < shortest.text.len() {
                    shortest.clone_from(trouble);
                }
            }
        }
    }

    pub(crate) fn note_failure(&self, case: &Case, verdict: Verdict) {
        const MOST_KEPT_BYTES: usize = 4096;
        let (entries, Some(input)) = (&mut *self.entries(), &case.input) else { return };
        if verdict.is_at_a_limit() {
            if case.text.len()
                < entries.smallest_at_limit.as_ref().map_or(MOST_KEPT_BYTES, |kept| kept.text.len())
            {
                entries.smallest_at_limit = Some(case.clone());
            }
        } else if entries.smallest_failure.is_none_or(|(least, _)| input.cells() < least) {
            entries.smallest_failure = Some((input.cells(), verdict));
        }
    }
}
