//! What became of the cases that were checked, for a report that says how much its result is worth.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::case::{Case, Culprit, HelperFault, Unusable};
use super::failure::Verdict;

/// Inputs up to this size are cheap enough to keep, and to run again and again.
pub(crate) const SMALL_BYTES: usize = 4096;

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

/// Helper faults of one kind.
#[derive(Clone)]
pub(crate) struct HelperFaults {
    pub(crate) count: u64,
    /// Those with the shortest texts, shortest first. There is at least one.
    pub(crate) examples: Vec<HelperFault>,
}

impl HelperFaults {
    pub(crate) fn shortest(&self) -> &HelperFault {
        &self.examples[0]
    }

    fn is_kind_of(&self, fault: &HelperFault) -> bool {
        self.shortest().culprit == fault.culprit && self.shortest().is_overload() == fault.is_overload()
    }

    fn add(&mut self, fault: &HelperFault) {
        self.count += 1;
        let place = self.examples.partition_point(|example| example.text.len() <= fault.text.len());
        // Short ones may all be answered on a second try, so a long one is kept too.
        let has_long = self.examples.last().is_some_and(|last| last.text.len() > SMALL_BYTES);
        if place == 0 || fault.text.len() <= SMALL_BYTES || !has_long {
            self.examples.insert(place, fault.clone());
            // Keep one more than the search retries, so that an example is left if all retries succeed.
            self.examples.truncate(Ledger::MOST_EXAMPLES + 1);
        }
    }
}

/// How the subject failed on an input of that size.
#[derive(Clone, Copy)]
pub(crate) struct FailedRun {
    pub(crate) size: usize,
    pub(crate) verdict: Verdict,
}

#[derive(Clone, Default)]
pub(crate) struct Entries {
    pub(crate) left_out: LeftOut,
    /// Why the last case that broke a promise did so.
    pub(crate) objection: Option<String>,
    /// One entry for each culprit's overloads, and one for its other failures.
    pub(crate) helper_faults: Vec<HelperFaults>,
    /// The run on the smallest input that the subject was seen to fail on.
    pub(crate) smallest_failure: Option<FailedRun>,
    /// The shortest case that timed out. A quick run may have been stopped early, so this is not yet a failure.
    pub(crate) smallest_timeout: Option<Case>,
    /// The longest that the validator and the reference took to give an answer.
    pub(crate) slowest_answer: Duration,
}

impl Entries {
    fn add_excluded(&mut self, asked: Culprit, objection: &str) {
        self.objection = Some(objection.into());
        if asked == Culprit::Validator {
            self.left_out.by_validator += 1;
        } else {
            self.left_out.by_reference += 1;
        }
    }

    fn add_helper_fault(&mut self, fault: &HelperFault) {
        let Some(known) = self.helper_faults.iter_mut().find(|known| known.is_kind_of(fault)) else {
            self.helper_faults.push(HelperFaults { count: 1, examples: vec![fault.clone()] });
            self.left_out.unanswered += 1;
            return;
        };
        if let Some(same) = known.examples.iter_mut().find(|example| example.text == fault.text) {
            same.failure.clone_from(&fault.failure);
        } else {
            known.add(fault);
            self.left_out.unanswered += 1;
        }
    }
}

/// Shared by the threads of a hunt.
#[derive(Default)]
pub(crate) struct Ledger(Mutex<Entries>);

impl Ledger {
    pub(crate) const MOST_EXAMPLES: usize = 32;

    pub(crate) fn of(entries: Entries) -> Self {
        Self(Mutex::new(entries))
    }

    pub(crate) fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().expect("no panic while locked")
    }

    /// Enters a case for which asking this program gave no result.
    pub(crate) fn leave_out(&self, asked: Culprit, unusable: &Unusable) {
        match unusable {
            Unusable::Excluded(objection) => self.entries().add_excluded(asked, objection),
            Unusable::Trouble(fault) => self.entries().add_helper_fault(fault),
        }
    }

    /// Takes back an overload on this text, if there was one.
    pub(crate) fn note_answer(&self, text: &str, took: Duration) {
        let entries = &mut *self.entries();
        entries.slowest_answer = entries.slowest_answer.max(took);
        let is_its_overload = |example: &HelperFault| example.text == text && example.is_overload();
        for known in &mut entries.helper_faults {
            if let Some(place) = known.examples.iter().position(is_its_overload) {
                known.examples.remove(place);
                known.count -= 1;
                entries.left_out.unanswered -= 1;
            }
        }
        entries.helper_faults.retain(|known| !known.examples.is_empty());
    }

    pub(crate) fn note_failure(&self, case: &Case, verdict: Verdict) {
        let Some(input) = &case.input else { return };
        let mut entries = self.entries();
        if verdict == Verdict::Timeout {
            let least_bytes = entries.smallest_timeout.as_ref().map_or(SMALL_BYTES, |kept| kept.text.len());
            if case.text.len() < least_bytes {
                entries.smallest_timeout = Some(case.clone());
            }
        } else if entries.smallest_failure.is_none_or(|smallest| input.size() < smallest.size) {
            entries.smallest_failure = Some(FailedRun { size: input.size(), verdict });
        }
    }
}
