//! Cases that kill a puzzle's known mistakes, which stand in for the unknown ones.
//!
//! After each has been killed once, further cases are chosen and then hill-climbed to kill as many as possible at
//! once, the seldom killed counting most. Such a grid's answer depends on many rules, so other bugs are likely to
//! change it too.

use super::selection::{FULL_PACK, Selection, Test, usable};
use crate::check::mistake::NO_ROUTE;
use crate::check::{Mistake, Unusable};
use crate::input::Input;
use crate::search::generate::mutate;

/// The random cases to choose from, and their sides.
const POOL_SIZE: usize = 2500;
const POOL_SIDES: [usize; 5] = [3, 6, 9, 12, 18];

const CLIMB_STEPS: usize = 500;

/// A setter may have to drop the cases that turn on a disputed rule, so there are few.
const MOST_DISPUTED: usize = 3;

/// One case in so many should have no route. If more had none, printing -1 would pass them.
const NO_ROUTE_PERIOD: usize = 5;

/// What a kill is worth before it is divided by how often the mistake has been killed.
const FULL_WEIGHT: usize = 100_000;

/// What the pack needs of its next case.
struct PackNeeds {
    /// By mistake: what another kill is worth, or `None` if no case has killed it yet.
    weights: Vec<Option<usize>>,
    may_dispute: bool,
    wants_route: bool,
}

/// How well a case meets the needs. An earlier field counts before all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    first_kills: usize,
    is_allowed: bool,
    has_wanted_answer: bool,
    further_kills: usize,
}

impl PackNeeds {
    fn of(tests: &[Test], mistakes: &[Mistake], turn: usize) -> Self {
        let mut weights = Vec::new();
        for (index, mistake) in mistakes.iter().enumerate() {
            let killers: Vec<_> = tests.iter().filter(|test| test.kills.contains(&index)).collect();
            let lasting = killers.iter().filter(|test| mistake.disputed || !test.is_disputed).count();
            weights.push(if killers.is_empty() { None } else { Some(FULL_WEIGHT / (1 + lasting).pow(2)) });
        }
        Self {
            weights,
            may_dispute: tests.iter().filter(|test| test.is_disputed).count() < MOST_DISPUTED,
            wants_route: !(turn + 1).is_multiple_of(NO_ROUTE_PERIOD),
        }
    }

    fn worth(&self, test: &Test) -> Worth {
        let has_route = test.answer != NO_ROUTE.to_string();
        Worth {
            first_kills: test.kills.iter().filter(|&&index| self.weights[index].is_none()).count(),
            is_allowed: self.may_dispute || !test.is_disputed,
            has_wanted_answer: has_route == self.wants_route,
            further_kills: test.kills.iter().filter_map(|&index| self.weights[index]).sum(),
        }
    }
}

impl Selection<'_> {
    pub(super) fn fill_by_kills(&mut self, mistakes: &[Mistake]) -> Result<(), Unusable> {
        let mut pool = self.pool(POOL_SIZE, &POOL_SIDES)?;
        for case in self.puzzle.stored_cases() {
            if let Some(test) = usable(self.judge("known", case))? {
                pool.push(test);
            }
        }
        let mut turn = 0;
        while self.tests.len() < FULL_PACK {
            let needs = PackNeeds::of(&self.tests, mistakes, turn);
            let Some(best) = (0..pool.len()).max_by_key(|&index| needs.worth(&pool[index])) else { break };
            let climbed = self.climb(pool.swap_remove(best), &needs)?;
            self.push(Test { purpose: "rules".into(), ..climbed });
            turn += 1;
        }
        Ok(())
    }

    fn climb(&mut self, mut best: Test, needs: &PackNeeds) -> Result<Test, Unusable> {
        let Some(shape) = self.puzzle.schema.grid_shape() else { return Ok(best) };
        for _ in 0..CLIMB_STEPS {
            let Some(grid) = best.case.input.as_ref().and_then(Input::only_grid) else { break };
            let edited = mutate(shape, grid.clone(), &mut self.random);
            let Some(case) = self.puzzle.case_with(&edited) else { continue };
            let test = self.judge("rules", case)?;
            if needs.worth(&test) >= needs.worth(&best) {
                best = test;
            }
        }
        Ok(best)
    }
}
