//! What the experiments have in common: inputs to try, and a way to try them.

use std::collections::HashSet;

use crate::check::{Failure, Puzzle, Tester, is_cut_off};
use crate::input::{Input, Random};
use crate::search::mutate::variation;

pub(super) struct Lab<'a> {
    tester: Tester<'a>,
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) counterexample: &'a Input,
    most_elements: usize,
    pub(super) random: Random,
    /// After a run that ended at a limit, nothing more is tried.
    has_given_up: bool,
}

/// One input's result.
pub(super) struct Probe {
    pub(super) input: Input,
    pub(super) expected: String,
    pub(super) failure: Option<Failure>,
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        tester: Tester<'a>,
        counterexample: &'a Input,
        max_size: usize,
        random: Random,
    ) -> Self {
        /// Experiments may go this many times beyond the counterexample, whatever the hunt's limit is.
        const HEADROOM: usize = 2;
        let most_elements = max_size.max(HEADROOM * counterexample.elements());
        Self { tester, puzzle: tester.puzzle, counterexample, most_elements, random, has_given_up: false }
    }

    /// Whether an experiment may have ended before it met what contradicts it.
    pub(super) fn is_cut_short(&self) -> bool {
        self.has_given_up || is_cut_off()
    }

    /// `None` if the input cannot be judged.
    pub(super) fn probe(&mut self, input: Input) -> Option<Probe> {
        if input.elements() > self.most_elements || self.is_cut_short() {
            return None;
        }
        let case = self.puzzle.case(input);
        let expected = self.tester.expected(&case.text).ok()?;
        let failure = self.tester.assess(&case, expected.as_deref()).ok()?;
        if failure.as_ref().is_some_and(|failure| failure.verdict.is_at_a_limit()) {
            self.has_given_up = true;
        }
        Some(Probe { input: case.input?, expected: expected.unwrap_or_default(), failure })
    }

    /// Like [`probe`](Self::probe), unless the input's text has been seen.
    pub(super) fn probe_if_new(&mut self, input: Input, seen: &mut HashSet<String>) -> Option<Probe> {
        let is_new = seen.insert(self.puzzle.write(&input));
        if is_new { self.probe(input) } else { None }
    }

    /// Tries up to that many distinct inputs: random ones of many sizes, and relatives of those that fail.
    /// Returns those that fail, unless any result is not `as_predicted`.
    pub(super) fn survey(
        &mut self,
        most: usize,
        as_predicted: &dyn Fn(&mut Self, &Probe) -> bool,
    ) -> Option<Vec<Probe>> {
        /// In all inputs together. Relatives of a large counterexample would otherwise use up the time.
        const MOST_ELEMENTS: usize = 1 << 22;
        const SIDES: [usize; 6] = [2, 3, 4, 6, 8, 12];
        let mut witnesses: Vec<Probe> = Vec::new();
        let mut seen = HashSet::new();
        for turn in 0..most.min(MOST_ELEMENTS / self.counterexample.elements().max(1)) {
            if self.is_cut_short() {
                return None;
            }
            let input = if turn.is_multiple_of(2) {
                self.puzzle.generate_up_to(self.random.pick(&SIDES), &mut self.random)
            } else {
                let parent = match self.random.below(1 + witnesses.len()) {
                    0 => self.counterexample,
                    number => &witnesses[number - 1].input,
                };
                variation(&self.puzzle.schema, parent, &mut self.random)
            };
            let Some(input) = input else { continue };
            let Some(probe) = self.probe_if_new(input, &mut seen) else { continue };
            let is_as_predicted = as_predicted(self, &probe);
            if !is_as_predicted {
                return None;
            }
            if probe.failure.is_some() {
                witnesses.push(probe);
            }
        }
        Some(witnesses)
    }
}
