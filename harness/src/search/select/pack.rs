//! The order in which a selection gets its cases.

use std::sync::atomic::AtomicBool;

use super::selection::{SAMPLE, Selection, Test};
use crate::check::{Puzzle, Unusable};
use crate::input::Random;
use crate::search::hunt::Supply;

impl<'a> Selection<'a> {
    /// Starts with the samples, the extreme sizes and the full-size worst cases.
    pub fn start(
        puzzle: &'a Puzzle<'a>,
        supply: Option<&'a dyn Supply>,
        seed: u64,
        interrupted: &'a AtomicBool,
    ) -> Result<Self, Unusable> {
        let mut selection = Self {
            puzzle,
            supply,
            interrupted,
            random: Random::new(seed),
            unanswered: 0.into(),
            tests: vec![],
        };
        for sample in &puzzle.expertise.samples {
            selection.add(SAMPLE, sample.clone())?;
        }
        if selection.tests.is_empty() {
            let pool = selection.pool(40, &[4])?;
            let commonest = pool
                .iter()
                .map(|test| &test.answer)
                .max_by_key(|&answer| pool.iter().filter(|test| test.answer == *answer).count());
            let sample = pool
                .iter()
                .min_by_key(|test| (Some(&test.answer) == commonest, test.case.text.len().abs_diff(40)));
            selection.tests.extend(sample.map(|test| Test { purpose: SAMPLE.into(), ..test.clone() }));
        }
        if supply.is_none() {
            selection.add_extremes()?;
        }
        Ok(selection)
    }

    /// Fills the pack, and puts its cases in order: the samples first, and the largest last.
    pub fn fill(&mut self) -> Result<(), Unusable> {
        match self.puzzle.expertise.mistakes {
            [] => self.fill_by_variety()?,
            mistakes => self.fill_by_kills(mistakes)?,
        }
        self.tests.sort_by_key(|test| (!test.is_sample(), test.case.text.len()));
        Ok(())
    }
}
