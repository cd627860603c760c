//! The order in which a selection gets its cases.

use std::sync::atomic::AtomicBool;

use super::selection::{SAMPLE, Selection, Test};
use crate::check::{Puzzle, Unusable};
use crate::input::Random;
use crate::input::sorting::sort_by_number;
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
            selection.invent_sample()?;
        }
        if supply.is_none() {
            selection.add_extremes()?;
        }
        Ok(selection)
    }

    /// Adds a short case, if possible one whose answer is not the commonest.
    fn invent_sample(&mut self) -> Result<(), Unusable> {
        const POOL_SIZE: usize = 40;
        const SIDE: usize = 4;
        const BEST_BYTES: usize = 40;
        let pool = self.pool(POOL_SIZE, &[SIDE])?;
        let count = |answer: &&String| pool.iter().filter(|test| test.answer == **answer).count();
        let Some(commonest) = pool.iter().map(|test| &test.answer).max_by_key(count) else { return Ok(()) };
        let dullness = |test: &&Test| (test.answer == *commonest, test.case.text.len().abs_diff(BEST_BYTES));
        if let Some(test) = pool.iter().min_by_key(dullness) {
            self.tests.push(Test { purpose: SAMPLE.into(), ..test.clone() });
        }
        Ok(())
    }

    /// Fills the pack, and puts its cases in order: the samples first, and the largest last.
    pub fn fill(&mut self) -> Result<(), Unusable> {
        match self.puzzle.expertise.mistakes {
            [] => self.fill_by_variety()?,
            mistakes => self.fill_by_kills(mistakes)?,
        }
        sort_by_number(&mut self.tests, &|test| test.case.text.len() as i64);
        sort_by_number(&mut self.tests, &|test| if test.is_sample() { 0 } else { 1 });
        Ok(())
    }
}
