//! The state of one shrink, and how it runs inputs.

use std::collections::HashSet;

use super::effort::Effort;
use super::predicate::{Kinds, Predicate};
use crate::check::sweep::Sweep;
use crate::check::{Deadline, Failure, Fault};
use crate::input::{Input, Random};
use crate::search::generate::InputSpace;

pub(super) struct Shrinker<'a> {
    pub(super) space: InputSpace<'a>,
    pub(super) predicate: Predicate<'a>,
    /// A failure of the kind that edits must keep.
    pub(super) kind: Failure,
    pub(super) effort: Effort<'a>,
    pub(super) random: Random,
    pub(super) best: Fault,
    /// Hashes of edited inputs that did not fail, which several passes would otherwise try again.
    pub(super) passed: HashSet<u64>,
    pub(super) runs: u64,
    /// The edits that were taken since the input last lost an element.
    pub(super) level_steps: usize,
    /// Every input of a smaller size than this has been run.
    pub(super) cleared_below: usize,
    /// The same, with a few simple values standing in for each wide range.
    pub(super) sampled_below: usize,
    /// Whether one of them was run without a result, which running it again would not change.
    pub(super) has_skipped: bool,
}

pub(super) fn input_of(fault: &Fault) -> &Input {
    fault.case.input.as_ref().expect("only cases that fit the schema are shrunk")
}

impl<'a> Shrinker<'a> {
    pub(super) fn new(
        space: InputSpace<'a>,
        predicate: Predicate<'a>,
        fault: Fault,
        effort: Effort<'a>,
    ) -> Self {
        // Each job holds an input or two.
        let fitting = Input::MOST_VALUES / input_of(&fault).elements().max(1);
        let cleared_below = effort.cleared_below.max(*space.schema.sizes().start());
        Self {
            space,
            predicate: Predicate { jobs: predicate.jobs.min(fitting).max(1), ..predicate },
            kind: fault.failure.clone(),
            effort,
            random: Random::new(effort.seed),
            best: fault,
            passed: HashSet::new(),
            runs: 0,
            level_steps: 0,
            cleared_below,
            sampled_below: cleared_below,
            has_skipped: false,
        }
    }

    /// That of the best input so far.
    pub(super) fn size(&self) -> usize {
        input_of(&self.best).size()
    }

    pub(super) fn elements(&self) -> usize {
        input_of(&self.best).elements()
    }

    /// Runs the inputs until one fails as wanted, and in the same way.
    pub(super) fn first_fault(
        &mut self,
        inputs: &mut (dyn Iterator<Item = Input> + Send),
        deadline: Deadline,
    ) -> Option<Fault> {
        self.sweep(Kinds::Same, inputs, deadline).fault
    }

    pub(super) fn sweep(
        &mut self,
        kinds: Kinds,
        inputs: &mut (dyn Iterator<Item = Input> + Send),
        deadline: Deadline,
    ) -> Sweep {
        let mut issued = 0;
        let mut cases = inputs.map(|input| {
            issued += 1;
            self.space.case(input)
        });
        let is_accepted = |fault: &Fault| self.predicate.accepts(fault, &self.kind, kinds);
        let sweep = Sweep::run(&mut cases, self.predicate.check, &is_accepted, self.predicate.jobs, deadline);
        // Threads may have run past the fault; counting those runs would make the result depend on timing.
        self.runs += sweep.position.map_or(issued, |position| position as u64 + 1);
        sweep
    }

    pub(super) fn offer(&mut self, fault: Fault) {
        if input_of(&fault).cmp_complexity(input_of(&self.best)).is_lt() {
            self.kind = fault.failure.clone();
            self.best = fault;
        }
    }
}
