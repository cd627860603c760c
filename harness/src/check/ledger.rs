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

#[derive(Clone, Default)]
pub(crate) struct Entries {
    pub(crate) left_out: LeftOut,
    /// Why the last case that broke a promise did so.
    pub(crate) objection: Option<String>,
    /// One entry for each culprit's overloads, and one for its other failures.
    pub(crate) helper_faults: Vec<HelperFaults>,
    /// The size of the smallest input that the subject was seen to fail on, and how it failed.
    pub(crate) smallest_failure: Option<(usize, Verdict)>,
    /// The shortest case that timed out. A quick run may have been stopped early, so this is not yet a failure.
    pub(crate) smallest_timeout: Option<Case>,
    /// The longest that the validator and the reference took to give an answer.
    pub(crate) slowest_answer: Duration,
}

/// Shared by the threads of a hunt.
#[derive(Default)]
pub struct Ledger(Mutex<Entries>);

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
        let entries = &mut *self.entries();
        let fault = match unusable {
            Unusable::Trouble(fault) => fault,
            Unusable::Excluded(objection) => {
                entries.objection = Some(objection.clone());
                return match asked {
                    Culprit::Validator => entries.left_out.by_validator += 1,
                    _ => entries.left_out.by_reference += 1,
                };
            }
        };
        let kind = |fault: &HelperFault| (fault.culprit, fault.is_overload());
        let mut examples = entries.helper_faults.iter_mut().flat_map(|known| &mut known.examples);
        if let Some(same) =
            examples.find(|example| example.text == fault.text && kind(example) == kind(fault))
        {
            return same.failure.clone_from(&fault.failure);
        }
        entries.left_out.unanswered += 1;
        let Some(HelperFaults { count, examples }) =
            entries.helper_faults.iter_mut().find(|known| kind(&known.examples[0]) == kind(fault))
        else {
            return entries.helper_faults.push(HelperFaults { count: 1, examples: vec![fault.clone()] });
        };
        *count += 1;
        let place = examples.partition_point(|example| example.text.len() <= fault.text.len());
        // Short ones may all be answered on a second try, so a long one is kept too.
        let has_long = examples.last().is_some_and(|last| last.text.len() > SMALL_BYTES);
        if place == 0 || fault.text.len() <= SMALL_BYTES || !has_long {
            examples.insert(place, fault.clone());
            // Keep one more than the search retries, so that an example is left if all retries succeed.
            examples.truncate(Self::MOST_EXAMPLES + 1);
        }
    }

    /// Takes back an overload on this text, if there was one.
    pub(crate) fn note_answer(&self, text: &str, took: Duration) {
        let entries = &mut *self.entries();
        entries.slowest_answer = entries.slowest_answer.max(took);
        for HelperFaults { count, examples } in &mut entries.helper_faults {
            if let Some(place) =
                examples.iter().position(|example| example.text == text && example.is_overload())
            {
                examples.remove(place);
                (*count, entries.left_out.unanswered) = (*count - 1, entries.left_out.unanswered - 1);
            }
        }
        entries.helper_faults.retain(|known| !known.examples.is_empty());
    }

    pub(crate) fn note_failure(&self, case: &Case, verdict: Verdict) {
        let (entries, Some(input)) = (&mut *self.entries(), &case.input) else { return };
        if verdict == Verdict::Timeout {
            if case.text.len() < entries.smallest_timeout.as_ref().map_or(SMALL_BYTES, |kept| kept.text.len())
            {
                entries.smallest_timeout = Some(case.clone());
            }
        } else if entries.smallest_failure.is_none_or(|(least, _)| input.size() < least) {
            entries.smallest_failure = Some((input.size(), verdict));
        }
    }
}
