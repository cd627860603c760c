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
pub(super) struct Trial {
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
        let most_elements = max_size.max(2 * counterexample.elements());
        Self { tester, puzzle: tester.puzzle, counterexample, most_elements, random, has_given_up: false }
    }

    /// Whether an experiment may have ended before it met what contradicts it.
    pub(super) fn is_cut_short(&self) -> bool {
        self.has_given_up || is_cut_off()
    }

    /// `None` if the input cannot be judged.
    pub(super) fn trial(&mut self, input: Input) -> Option<Trial> {
        let fits = input.elements() <= self.most_elements && !self.is_cut_short();
        let case = fits.then(|| self.puzzle.case(input))?;
        let expected = self.tester.expected(&case.text).ok()?;
        let failure = self.tester.assess(&case, &expected).ok()?;
        self.has_given_up = failure.as_ref().is_some_and(|failure| failure.verdict.is_at_a_limit());
        Some(Trial { input: case.input?, expected, failure })
    }

    /// Tries up to that many distinct inputs: random ones of many sizes, and relatives of those that fail.
    /// Returns the trials, unless one of them is not `as_predicted`.
    pub(super) fn survey(
        &mut self,
        most: usize,
        mut as_predicted: impl FnMut(&mut Self, &Trial) -> bool,
    ) -> Option<Vec<Trial>> {
        /// Relatives of a large counterexample would otherwise use up the time.
        const MOST_ELEMENTS: usize = 1 << 21;
        let (mut trials, mut failing, mut seen) = (vec![], vec![self.counterexample.clone()], HashSet::new());
        for turn in 0..most.min(2 * MOST_ELEMENTS / self.counterexample.elements().max(1)) {
            let input = match turn % 2 {
                _ if self.is_cut_short() => return None,
                0 => self.puzzle.generate_up_to(self.random.pick(&[2, 3, 4, 6, 8, 12]), &mut self.random),
                _ => variation(
                    &self.puzzle.schema,
                    &failing[self.random.below(failing.len())],
                    &mut self.random,
                ),
            };
            let is_new = |input: &Input| seen.insert(self.puzzle.write(input));
            let Some(trial) = input.filter(is_new).and_then(|input| self.trial(input)) else { continue };
            as_predicted(self, &trial).then_some(())?;
            failing.extend(trial.failure.is_some().then(|| trial.input.clone()));
            trials.push(trial);
        }
        Some(trials)
    }
}
