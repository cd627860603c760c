//! Running every smaller input, which proves that the best one is the smallest.

use std::borrow::Cow;

use super::shrinker::{Shrinker, input_of};
use crate::check::{Deadline, RunMode, Verdict};
use crate::search::enumerate::{Enumeration, NARROW};

/// How a run through all inputs of one size ended.
#[derive(PartialEq)]
enum Round {
    Passed,
    /// They are too many, or some were left out.
    OutOfReach,
    /// One failed, or the time is up.
    Stopped,
}

impl<'a> Shrinker<'a> {
    pub(super) fn is_proved(&self) -> bool {
        let best = input_of(&self.best);
        // A guessed schema may be narrower than the problem, but nothing is smaller than one cell.
        if self.tester.puzzle.may_be_too_narrow() {
            return best.size() == 1 && best.cells() == 1;
        }
        best.size() <= self.cleared_below && !self.has_skipped
    }

    fn inputs(&self, size: usize, widest: u64) -> Enumeration<'a> {
        Enumeration::new(Cow::Borrowed(&self.tester.puzzle.schema), size, widest)
    }

    fn is_enumerable(&self, size: usize) -> bool {
        size < self.size() && self.tester.puzzle.schema.enumerable_sizes().contains(&size)
    }

    /// The number of smaller inputs that are not yet cleared, counted up to `most`.
    pub(super) fn count_smaller(&self, most: u64) -> u64 {
        let mut count = 0;
        for size in self.cleared_below..self.size() {
            let mut inputs = self.inputs(size, most);
            count += inputs.by_ref().take((most - count) as usize).count().max(1) as u64;
            if count >= most || !inputs.is_exhaustive() || !self.is_enumerable(size) {
                return most;
            }
        }
        count
    }

    /// Goes through the smaller inputs, smallest first, for as many whole sizes as fit in `most` runs. Where
    /// wide ranges make them too many, it goes on with the simplest values of each.
    pub(super) fn enumerate(&mut self, mut most: u64, deadline: Deadline) {
        while self.tester.puzzle.narrow_schema.is_none() && self.is_enumerable(self.cleared_below) {
            match self.run_all(self.cleared_below, true, &mut most, deadline) {
                Round::Passed => self.cleared_below += 1,
                Round::OutOfReach => break,
                Round::Stopped => return,
            }
        }
        self.sampled_below = self.sampled_below.max(self.cleared_below);
        while self.is_enumerable(self.sampled_below)
            && self.run_all(self.sampled_below, false, &mut most, deadline) == Round::Passed
        {
            self.sampled_below += 1;
        }
    }

    fn run_all(&mut self, size: usize, is_proof: bool, runs_left: &mut u64, deadline: Deadline) -> Round {
        let widest = if is_proof { NARROW.max(*runs_left) } else { NARROW };
        let mut inputs = self.inputs(size, widest);
        let counted =
            inputs.by_ref().take_while(|_| !deadline.has_passed()).take(runs_left.saturating_add(1) as usize);
        // A size without inputs costs something too, or there would be no end of them.
        let count = (counted.count() as u64).max(u64::from(self.tester.puzzle.schema.is_flat()));
        let is_whole = if is_proof { inputs.is_exhaustive() } else { !inputs.is_abandoned() };
        let Some(left) = runs_left.checked_sub(count).filter(|_| is_whole) else { return Round::OutOfReach };
        *runs_left = left;
        let sweep = self.sweep_for(self.kinds, self.inputs(size, widest), deadline);
        if let Some(fault) = sweep.fault {
            self.offer(fault);
            return Round::Stopped;
        } else if !sweep.is_complete || deadline.has_passed() {
            return Round::Stopped;
        }
        // A quick run that was cut short might have gone on to fail in the wanted way.
        let was_cut_short = self.tester.mode == RunMode::Quick && sweep.unwanted.contains(&Verdict::Timeout);
        self.has_skipped |= is_proof && (was_cut_short || sweep.has_skipped);
        Round::Passed
    }
}
