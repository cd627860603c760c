//! The state of one shrink, and how it runs inputs.

use std::collections::HashSet;

use super::effort::{Effort, Kinds};
use crate::check::sweep::Sweep;
use crate::check::{Deadline, Failure, Fault, RunMode, Tester, Verdict};
use crate::input::{Input, Random};

pub(super) struct Shrinker<'a> {
    pub(super) tester: Tester<'a>,
    /// A failure of the kind that edits must keep.
    pub(super) kind: Failure,
    pub(super) kinds: Kinds,
    pub(super) is_wanted: &'a (dyn Fn(&Fault) -> bool + Sync),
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

impl Shrinker<'_> {
    /// That of the best input so far.
    pub(super) fn size(&self) -> usize {
        input_of(&self.best).size()
    }

    pub(super) fn elements(&self) -> usize {
        input_of(&self.best).elements()
    }

    /// Runs the inputs until one fails as wanted, and in the same way.
    pub(super) fn sweep(&mut self, inputs: impl Iterator<Item = Input> + Send, deadline: Deadline) -> Sweep {
        self.sweep_for(Kinds::Same, inputs, deadline)
    }

    pub(super) fn sweep_for(
        &mut self,
        kinds: Kinds,
        inputs: impl Iterator<Item = Input> + Send,
        deadline: Deadline,
    ) -> Sweep {
        let (puzzle, mut issued) = (self.tester.puzzle, 0);
        let cases = inputs.inspect(|_| issued += 1).map(|input| puzzle.case(input));
        let is_taken = |fault: &Fault| {
            let is_doubtful = fault.failure.verdict == Verdict::Timeout && self.tester.mode == RunMode::Quick;
            let fits = fault.failure.may_shrink_to(&self.kind) || kinds == Kinds::Any && !is_doubtful;
            fits && !fault.failure.is_marginal() && (self.is_wanted)(fault)
        };
        let sweep = self.tester.sweep(cases, deadline, &is_taken);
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
