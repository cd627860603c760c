//! Running every smaller input, which proves that the best one is the smallest.

use std::borrow::Cow;

use super::shrinker::{Shrinker, input_of};
use crate::check::{Deadline, Verdict};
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

/// Which inputs of one size are run.
#[derive(Clone, Copy, PartialEq)]
enum Thoroughness {
    /// All, which proves something.
    Proof,
    /// A few simple values stand in for each wide range.
    Sample,
}

impl<'a> Shrinker<'a> {
    pub(super) fn is_proved(&self) -> bool {
        let best = input_of(&self.best);
        // A guessed schema may be narrower than the problem, but nothing is smaller than one cell.
        if self.space.may_be_too_narrow {
            return best.size() == 1 && best.cells() == 1;
        }
        best.size() <= self.cleared_below && !self.has_skipped
    }

    fn inputs(&self, size: usize, widest: u64) -> Enumeration<'a> {
        Enumeration::new(Cow::Borrowed(self.space.schema), size, widest)
    }

    fn is_enumerable(&self, size: usize) -> bool {
        size < self.size() && self.space.schema.enumerable_sizes().contains(&size)
    }

    /// The number of smaller inputs that are not yet cleared, counted up to `most`.
    pub(super) fn count_smaller(&self, most: u64) -> u64 {
        let mut count = 0;
        for size in self.cleared_below..self.size() {
            let mut inputs = self.inputs(size, most);
            count += inputs.by_ref().take((most - count) as usize).count().max(1) as u64;
            let is_counted = inputs.is_exhaustive() && self.is_enumerable(size);
            if count >= most || !is_counted {
                return most;
            }
        }
        count
    }

    /// Goes through the smaller inputs, smallest first, for as many whole sizes as fit in `most` runs. Where
    /// wide ranges make them too many, it goes on with the simplest values of each.
    pub(super) fn enumerate(&mut self, mut most: u64, deadline: Deadline) {
        while self.space.narrow_schema.is_none() && self.is_enumerable(self.cleared_below) {
            match self.run_all(self.cleared_below, Thoroughness::Proof, &mut most, deadline) {
                Round::Passed => self.cleared_below += 1,
                Round::OutOfReach => break,
                Round::Stopped => return,
            }
        }
        self.sampled_below = self.sampled_below.max(self.cleared_below);
        while self.is_enumerable(self.sampled_below) {
            match self.run_all(self.sampled_below, Thoroughness::Sample, &mut most, deadline) {
                Round::Passed => self.sampled_below += 1,
                Round::OutOfReach | Round::Stopped => return,
            }
        }
    }

    fn run_all(
        &mut self,
        size: usize,
        thoroughness: Thoroughness,
        runs_left: &mut u64,
        deadline: Deadline,
    ) -> Round {
        let widest = match thoroughness {
            Thoroughness::Proof => NARROW.max(*runs_left),
            Thoroughness::Sample => NARROW,
        };
        let mut inputs = self.inputs(size, widest);
        let in_time = inputs.by_ref().take_while(|_| !deadline.has_passed());
        let mut count = in_time.take(runs_left.saturating_add(1) as usize).count() as u64;
        if self.space.schema.is_flat() {
            // A size without inputs costs something too, or there would be no end of them.
            count = count.max(1);
        }
        let is_whole = match thoroughness {
            Thoroughness::Proof => inputs.is_exhaustive(),
            Thoroughness::Sample => !inputs.is_abandoned(),
        };
        if !is_whole || count > *runs_left {
            return Round::OutOfReach;
        }
        *runs_left -= count;

        let sweep = self.sweep(self.predicate.kinds, &mut self.inputs(size, widest), deadline);
        if let Some(fault) = sweep.fault {
            self.offer(fault);
            return Round::Stopped;
        }
        if !sweep.is_complete || deadline.has_passed() {
            return Round::Stopped;
        }
        // A hasty run that was cut short might have gone on to fail in the wanted way.
        let was_cut_short = self.predicate.is_hasty && sweep.unwanted.contains(&Verdict::Timeout);
        if thoroughness == Thoroughness::Proof && (was_cut_short || sweep.has_skipped) {
            self.has_skipped = true;
        }
        Round::Passed
    }
}
