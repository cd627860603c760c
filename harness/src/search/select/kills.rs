//! Cases that kill a puzzle's known mistakes, which stand in for the unknown ones.
//!
//! After each has been killed once, further cases are chosen and then hill-climbed to kill as many as possible at
//! once, the seldom killed counting most. Such a grid's answer depends on many rules, so other bugs are likely to
//! change it too.

use super::selection::{MOST_TESTS, Selection, Test, usable};
use crate::check::mistake::NO_ROUTE;
use crate::check::{Mistake, Unusable};
use crate::input::Input;
use crate::search::generate::mutate;

impl Selection<'_> {
    pub(super) fn fill_by_kills(&mut self, mistakes: &[Mistake]) -> Result<(), Unusable> {
        /// A setter may have to drop these, so few cases depend on them.
        const DISPUTED: usize = 3;
        let mut pool = self.pool(2500, &[3, 6, 9, 12, 18])?;
        for case in self.puzzle.stored_cases() {
            pool.extend(usable(self.judge("known", case))?);
        }
        for turn in 0.. {
            let times_killed = |index| {
                self.tests
                    .iter()
                    .filter(|test| {
                        test.kills.contains(&index) && test.is_disputed <= mistakes[index].disputed
                    })
                    .count()
            };
            let is_alive = |index| self.tests.iter().all(|test| !test.kills.contains(&index));
            let weights: Vec<usize> = (0..mistakes.len())
                .map(
                    |index| {
                        if is_alive(index) { 1 << 30 } else { 100_000 / (1 + times_killed(index)).pow(2) }
                    },
                )
                .collect();
            let may_dispute = self.tests.iter().filter(|test| test.is_disputed).count() < DISPUTED;
            // Most cases should have a route, or printing -1 would pass them.
            let wants_route = turn % 5 != 4;
            let worth = |test: &Test| {
                let total: usize = test.kills.iter().map(|&index| weights[index]).sum();
                (
                    total >> 30,
                    (may_dispute || !test.is_disputed),
                    (test.answer != NO_ROUTE.to_string()) == wants_route,
                    total,
                )
            };
            let Some(best) = (0..pool.len())
                .max_by_key(|&index| worth(&pool[index]))
                .filter(|_| self.tests.len() < MOST_TESTS)
            else {
                break;
            };
            let climbed = self.climb(pool.swap_remove(best), worth)?;
            self.push(Some(Test { purpose: "rules".into(), ..climbed }));
        }
        Ok(())
    }

    fn climb<W: Ord>(&mut self, mut best: Test, worth: impl Fn(&Test) -> W) -> Result<Test, Unusable> {
        const STEPS: usize = 500;
        let Some(shape) = self.puzzle.schema.grid_shape() else { return Ok(best) };
        for _ in 0..STEPS {
            let grid = best.case.input.as_ref().and_then(Input::only_grid);
            let edited =
                grid.and_then(|grid| self.puzzle.case_with(&mutate(shape, grid.clone(), &mut self.random)));
            let judged = edited.map(|case| self.judge("rules", case)).transpose()?;
            best = judged.filter(|test| worth(test) >= worth(&best)).unwrap_or(best);
        }
        Ok(best)
    }
}
