//! Faults that a guess could overturn. They do not end the search, which goes on for a certain one.

use std::sync::{Mutex, MutexGuard};

use super::plan::DoubtWeight;
use crate::check::{Fault, Verdict};

/// Quick runs show faults that a fresh process does not have, so a few are kept in reserve.
const MOST_KEPT: usize = 4;

struct Suspect {
    doubt: DoubtWeight,
    fault: Fault,
}

/// The text decides last, so that the order in which jobs finish does not.
fn rank(doubt: DoubtWeight, fault: &Fault) -> (DoubtWeight, usize, &str) {
    (doubt, fault.case.text.len(), &fault.case.text)
}

/// The least doubtful of such faults, and among equals the shortest.
#[derive(Default)]
pub(super) struct Suspects(Mutex<Vec<Suspect>>);

impl Suspects {
    fn kept(&self) -> MutexGuard<'_, Vec<Suspect>> {
        self.0.lock().expect("no panic while locked")
    }

    pub(super) fn add(&self, doubt: DoubtWeight, fault: &Fault) {
        let mut kept = self.kept();
        kept.retain(|known| known.fault.case.text != fault.case.text);
        let place = kept.partition_point(|known| rank(known.doubt, &known.fault) < rank(doubt, fault));
        if place < MOST_KEPT {
            kept.insert(place, Suspect { doubt, fault: fault.clone() });
            kept.truncate(MOST_KEPT);
        }
    }

    /// Whether the best of them is a timeout.
    pub(super) fn is_slow(&self) -> bool {
        self.kept().first().is_some_and(|best| best.fault.failure.verdict == Verdict::Timeout)
    }

    /// Takes them all, the best first.
    pub(super) fn take(&self) -> Vec<Fault> {
        self.kept().drain(..).map(|suspect| suspect.fault).collect()
    }
}
