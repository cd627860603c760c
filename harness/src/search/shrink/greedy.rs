//! Greedy descent: take every edit that keeps the fault, until none does.

use super::passes::{CHEAP_PASSES, COARSE_PASSES, COSTLY_PASSES, PASSES_FOR_REFUSALS, Pass};
use super::predicate::Kinds;
use super::shrinker::{Shrinker, input_of};
use super::steps::LARGE;
use crate::check::{Case, Deadline, Fault};
use crate::input::digest;
use crate::input::{Input, Schema};

/// An edit that was run.
struct TriedEdit {
    /// Its index among those of its pass.
    index: usize,
    /// That of the input that it gave.
    hash: u64,
}

impl Shrinker<'_> {
    /// Shrinks the best fault. Returns whether it ended before the deadline.
    pub(super) fn descend(&mut self, deadline: Deadline) -> bool {
        self.level_steps = 0;
        if self.elements() > LARGE {
            self.settle_best(&COARSE_PASSES, deadline);
        }
        let mut fault = self.take_best();
        loop {
            self.settle(&mut fault, &CHEAP_PASSES, deadline);
            let for_refusals: &[Pass] = if self.space.has_refusals { &PASSES_FOR_REFUSALS } else { &[] };
            let has_changed =
                self.run_until_one_helps(&mut fault, &[for_refusals, &COSTLY_PASSES].concat(), deadline);
            if !has_changed {
                break;
            }
        }
        self.best = fault;
        !deadline.has_passed()
    }

    /// Takes the best fault for editing in place: a copy of a large one would cost much memory.
    fn take_best(&mut self) -> Fault {
        let nothing = Fault {
            case: Case { text: String::new(), input: None },
            expected: None,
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

    /// Returns whether one did.
    fn run_until_one_helps(&mut self, fault: &mut Fault, passes: &[Pass], deadline: Deadline) -> bool {
        for &pass in passes {
            let has_changed = self.run_pass(fault, pass, deadline);
            if has_changed {
                return true;
            }
        }
        false
    }

    /// Takes every edit of the pass that keeps the fault. Returns whether there was one.
    fn run_pass(&mut self, fault: &mut Fault, pass: Pass, deadline: Deadline) -> bool {
        let mut has_changed = false;
        // The narrow schema repairs what an edit breaks; without it, the validator alone decides.
        if let Some(narrow) = self.space.narrow_schema
            && narrow.admits(input_of(fault))
        {
            has_changed |= self.run_pass_under(narrow, fault, pass, deadline);
        }
        has_changed |= self.run_pass_under(self.space.schema, fault, pass, deadline);
        has_changed
    }

    fn run_pass_under(&mut self, schema: &Schema, fault: &mut Fault, pass: Pass, deadline: Deadline) -> bool {
        let mut has_changed = false;
        // After a success the pass goes on from the same place: the edits before it have just failed.
        let mut cursor = 0;
        while !deadline.has_passed() && !self.is_crawling(input_of(fault)) {
            let input = input_of(fault);
            let Some((index, simpler)) = self.first_failing_edit(schema, input, pass, cursor, deadline)
            else {
                break;
            };
            if input_of(&simpler).size() < input.size() && !schema.is_flat() {
                self.level_steps = 0;
            } else {
                self.level_steps += 1;
            }
            *fault = simpler;
            cursor = index;
            has_changed = true;
        }
        has_changed
    }

    /// Two large numbers that must stay close can take turns in tiny steps for ever.
    fn is_crawling(&self, input: &Input) -> bool {
        /// Halving brings a number of 64 bits down in fewer steps than this.
        const STEPS_PER_VALUE: usize = 100;
        /// For the numbers that are no elements.
        const SPARE_VALUES: usize = 10;
        self.level_steps > STEPS_PER_VALUE * (input.elements() + SPARE_VALUES)
    }

    /// The index and the fault of the pass's first edit, from `cursor` on, that gives a simpler input that fails.
    fn first_failing_edit(
        &mut self,
        schema: &Schema,
        input: &Input,
        pass: Pass,
        cursor: usize,
        deadline: Deadline,
    ) -> Option<(usize, Fault)> {
        let passed = std::mem::take(&mut self.passed);
        let mut tried = Vec::new();
        let edits = pass.edits(schema, input).enumerate().skip(cursor).take_while(|_| !deadline.has_passed());
        let mut untried = edits.filter_map(|(index, edit)| {
            let edited = edit.apply(schema, input)?;
            if edited.cmp_complexity(input).is_ge() {
                return None;
            }
            let hash = digest(&edited);
            if passed.contains(&hash) {
                return None;
            }
            tried.push(TriedEdit { index, hash });
            Some(edited)
        });
        let sweep = self.sweep(Kinds::Same, &mut untried, deadline);
        drop(untried);
        self.passed = passed;
        if !deadline.has_passed() {
            // Other jobs may have tried edits beyond the one that failed.
            let passing = sweep.position.unwrap_or(tried.len());
            for edit in &tried[..passing] {
                self.passed.insert(edit.hash);
            }
        }
        Some((tried[sweep.position?].index, sweep.fault?))
    }
}
