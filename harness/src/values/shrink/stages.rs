//! The order in which the passes run.

use std::collections::HashSet;

use super::shrinker::Shrinker;
use crate::check::Failure;
use crate::input::Random;
use crate::search::{Effort, Minimal};
use crate::values::generator::Generator;

type Pass = fn(&mut Shrinker);

const CHEAP_PASSES: [Pass; 4] =
    [|it| it.drop_elements(), |it| it.hoist_parts(), |it| it.lower_alike(), |it| it.lower_each()];

/// For small values, when the cheap passes no longer help.
const COSTLY_PASSES: [Pass; 9] = [
    |it| it.translate(),
    |it| it.carry_bytes(),
    |it| it.join_lists(),
    |it| it.drop_and_mend(),
    |it| it.drop_pairs(),
    |it| it.shift_down(),
    |it| it.relabel(),
    |it| it.sort_elements(),
    |it| it.move_amounts(),
];

/// A search among choices pays far less often than one among a schema's inputs, so it gets that share of the runs.
const SEARCH_THRIFT: u64 = 400;

impl Generator<'_> {
    /// The simplest bytes that are found on which `check` fails as it does on these.
    pub(crate) fn shrink(
        self,
        bytes: &[u8],
        failure: Failure,
        check: &dyn Fn(&[u8]) -> Option<Failure>,
        effort: Effort,
    ) -> (Vec<u8>, Failure, Minimal) {
        let best = self.parse(bytes);
        let mut shrinker =
            Shrinker { generator: self, check, effort, best, failure, tried: HashSet::new(), gains: 0 };
        shrinker.descend();
        shrinker.wander();
        let minimal = if shrinker.is_late() { Minimal::Unfinished } else { Minimal::Local };
        (shrinker.best.bytes(), shrinker.failure, minimal)
    }
}

impl Shrinker<'_> {
    fn descend(&mut self) {
        loop {
            let before = self.gains;
            for pass in CHEAP_PASSES {
                pass(self);
            }
            for pass in COSTLY_PASSES {
                if self.gains == before && self.is_small() {
                    pass(self);
                }
            }
            if self.gains == before {
                return;
            }
        }
    }

    /// Edits stall where several values must change together. A few random edits, or a new value, may get past that.
    fn wander(&mut self) {
        const MOST_EDITS: usize = 3;
        let mut random = Random::new(self.effort.seed);
        for _ in 0..self.effort.search_runs / SEARCH_THRIFT {
            if self.is_late() || self.best.size == 0 {
                return;
            }
            let mut record = if random.percent(25) {
                self.generator.roll(self.best.size / 2, &mut random)
            } else {
                self.best.clone()
            };
            for _ in 0..random.between(1, MOST_EDITS) {
                if let Some(bytes) = self.generator.mutate(&record, &|_, _| {}, &mut random) {
                    record = self.generator.parse(&bytes);
                }
            }
            if record.size < self.best.size && self.offer(&record.choices) {
                self.descend();
            }
        }
    }
}
