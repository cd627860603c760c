//! Greedy descent: take every edit that keeps the fault, until none does.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::passes::{CHEAP_PASSES, COARSE_PASSES, COSTLY_PASSES, Pass};
use super::shrinker::{Shrinker, input_of};
use super::steps::LARGE;
use crate::check::{Case, Deadline, Fault};
use crate::input::Input;

/// Halving brings a number of 64 bits down in fewer steps than this.
const STEPS_PER_VALUE: usize = 100;

impl Shrinker<'_> {
    /// Shrinks the best fault. Returns whether it ended before the deadline.
    pub(super) fn descend(&mut self, deadline: Deadline) -> bool {
        self.level_steps = 0;
        if self.elements() > LARGE {
            self.settle_best(&COARSE_PASSES, deadline);
        }
        loop {
            self.settle_best(&CHEAP_PASSES, deadline);
            let mut fault = self.take_best();
            let has_changed = COSTLY_PASSES.into_iter().any(|pass| self.run_pass(&mut fault, pass, deadline));
            self.best = fault;
            if !has_changed {
                return !deadline.has_passed();
            }
        }
    }

    /// Takes the best fault for editing in place: a copy of a large one would cost much memory.
    fn take_best(&mut self) -> Fault {
        let nothing = Fault {
            case: Case { text: String::new(), input: None },
            expected: String::new(),
            failure: self.kind.clone(),
        };
        std::mem::replace(&mut self.best, nothing)
    }

    pub(super) fn settle_best(&mut self, passes: &[Pass], deadline: Deadline) {
        let mut fault = self.take_best();
        self.settle(&mut fault, passes, deadline);
        self.best = fault;
    }

    /// Repeats the passes until none helps.
    pub(super) fn settle(&mut self, fault: &mut Fault, passes: &[Pass], deadline: Deadline) {
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for &pass in passes {
                has_changed |= self.run_pass(fault, pass, deadline);
            }
        }
    }

    /// Takes every edit of the pass that keeps the fault. Returns whether there was one.
    fn run_pass(&mut self, fault: &mut Fault, pass: Pass, deadline: Deadline) -> bool {
        let (puzzle, mut has_changed) = (self.tester.puzzle, false);
        // The narrow schema repairs what an edit breaks; without it, the validator alone decides.
        let narrow = puzzle.narrow_schema.as_ref().filter(|narrow| narrow.admits(input_of(fault)));
        for schema in narrow.into_iter().chain([&puzzle.schema]) {
            // After a success the pass goes on from the same place: the edits before it have just failed.
            let mut cursor = 0;
            while !deadline.has_passed() {
                let input = input_of(fault);
                let edits =
                    pass.edits(schema, input).enumerate().skip(cursor).take_while(|_| !deadline.has_passed());
                let edited = edits.filter_map(|(place, edit)| Some((place, edit.apply(schema, input)?)));
                // Two large numbers that must stay close can take turns in tiny steps for ever.
                let (size, is_crawling) =
                    (input.size(), self.level_steps > STEPS_PER_VALUE * (input.elements() + 10));
                let simpler = edited.filter(|(_, edited)| edited.cmp_complexity(input).is_lt());
                let Some((place, smaller)) =
                    self.first_failing(simpler.take_while(|_| !is_crawling), deadline)
                else {
                    break;
                };
                let is_smaller = input_of(&smaller).size() < size && !schema.is_flat();
                self.level_steps = if is_smaller { 0 } else { self.level_steps + 1 };
                (cursor, has_changed, *fault) = (place, true, smaller);
            }
        }
        has_changed
    }

    /// The label and the fault of the first labelled input that fails.
    fn first_failing(
        &mut self,
        inputs: impl Iterator<Item = (usize, Input)> + Send,
        deadline: Deadline,
    ) -> Option<(usize, Fault)> {
        let passed = std::mem::take(&mut self.passed);
        let mut tried = Vec::new();
        let new = inputs.filter_map(|(label, input)| {
            let mut hasher = DefaultHasher::new();
            input.hash(&mut hasher);
            let hash = hasher.finish();
            (!passed.contains(&hash)).then(|| {
                tried.push((label, hash));
                input
            })
        });
        let sweep = self.sweep(new, deadline);
        self.passed = passed;
        if !deadline.has_passed() {
            self.passed.extend(tried.iter().take(sweep.position.unwrap_or(usize::MAX)).map(|tried| tried.1));
        }
        Some((tried[sweep.position?].0, sweep.fault?))
    }
}
