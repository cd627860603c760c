//! The state of one shrink of choices.

use std::collections::HashSet;

use crate::check::Failure;
use crate::search::Effort;
use crate::values::generator::Generator;
use crate::values::record::Record;

/// Above this many choices, the passes whose length is quadratic are left out.
const SMALL: usize = 160;

pub(super) struct Shrinker<'a> {
    pub(super) generator: Generator<'a>,
    pub(super) check: &'a dyn Fn(&[u8]) -> Option<Failure>,
    pub(super) effort: Effort<'a>,
    pub(super) best: Record,
    pub(super) failure: Failure,
    /// The bytes that were offered, which several passes would otherwise try again.
    pub(super) tried: HashSet<Vec<u8>>,
    pub(super) gains: usize,
}

impl Shrinker<'_> {
    pub(super) fn is_small(&self) -> bool {
        self.best.choices.len() <= SMALL
    }

    pub(super) fn is_late(&self) -> bool {
        self.effort.deadline.has_passed()
    }

    pub(super) fn parse(&self, choices: &[u128]) -> Record {
        self.generator.parse(&self.best.bytes_of(choices))
    }

    /// Makes the choices the best if they are simpler and fail in the same way.
    pub(super) fn offer(&mut self, choices: &[u128]) -> bool {
        if *choices == self.best.choices || self.is_late() {
            return false;
        }
        let bytes = self.best.bytes_of(choices);
        // Without jumps, a step that was too bold may be taken later, from nearer by.
        if self.is_small() && self.effort.may_jump && !self.tried.insert(bytes.clone()) {
            return false;
        }
        let record = self.generator.parse(&bytes);
        if !record.is_simpler_than(&self.best) {
            return false;
        }
        match (self.check)(&record.bytes()) {
            Some(failure) if failure.may_shrink_to(&self.failure) => {
                self.best = record;
                self.failure = failure;
                self.gains += 1;
                true
            }
            _ => false,
        }
    }
}
