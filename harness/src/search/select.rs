//! Picks a small set of tests that catches many wrong solutions.
//!
//! Known mistakes stand in for the unknown ones. After each has been killed once, further cases are
//! chosen and then hill-climbed to kill as many as possible at once, the seldom killed counting most:
//! such a grid's answer depends on many rules, so other bugs are likely to change it too.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::generate::{adversaries, mutate};
use super::hunt::Supply;
use crate::check::case::helper_fault;
use crate::check::mistake::NO_ROUTE;
use crate::check::{Case, Culprit, Mistake, Puzzle, RunMode, Unusable};
use crate::input::{Grid, GridShape, Input, Random, Sizes};

/// The most cases in a pack, samples included.
const MOST_TESTS: usize = 40;

/// The name of a stored sample, and the purpose of a pack's.
const SAMPLE: &str = "sample";

const WORST_CASES: usize = 7;

/// How many inputs are made for one of them, since some break a promise.
const TRIES: usize = 6;

/// On larger grids only the disputed mistakes are tried, which must be marked.
const MOST_SCORED_CELLS: usize = 10_000;

/// One case of a pack.
#[derive(Clone, Debug)]
pub struct Test {
    /// Why it is there, as a part of a file name.
    pub purpose: String,
    /// The input.
    pub case: Case,
    /// The reference's output.
    pub answer: String,
    /// The known mistakes that get it wrong, as indices.
    pub kills: Vec<usize>,
    /// Whether its answer turns on a disputed rule.
    pub is_disputed: bool,
}

impl Test {
    /// Whether contestants get to see it.
    pub fn is_sample(&self) -> bool {
        self.purpose == SAMPLE
    }

    /// Whether all known mistakes were tried on it.
    pub fn is_scored(&self) -> bool {
        self.case.input.as_ref().is_some_and(|input| input.elements() <= MOST_SCORED_CELLS)
    }
}

/// A pack in the making.
pub struct Selection<'a> {
    pub(crate) puzzle: &'a Puzzle<'a>,
    pub(crate) supply: Option<&'a dyn Supply>,
    pub(crate) interrupted: &'a AtomicBool,
    pub(crate) random: Random,
    /// The cases so far.
    pub tests: Vec<Test>,
}

/// The indices of the mistakes that get the grid wrong.
fn kills(mistakes: &[Mistake], grid: &Grid, answer: i64) -> Vec<usize> {
    let tried = mistakes
        .iter()
        .enumerate()
        .filter(|(_, mistake)| mistake.disputed || grid.cells.len() <= MOST_SCORED_CELLS);
    tried.filter(|(_, mistake)| mistake.solve(grid) != answer).map(|(index, _)| index).collect()
}

impl<'a> Selection<'a> {
    /// Starts with the samples, the extreme sizes and the full-size worst cases.
    pub fn start(
        puzzle: &'a Puzzle<'a>,
        supply: Option<&'a dyn Supply>,
        seed: u64,
        interrupted: &'a AtomicBool,
    ) -> Result<Self, Unusable> {
        let mut selection = Self { puzzle, supply, interrupted, random: Random::new(seed), tests: vec![] };
        let samples = puzzle.expertise.stored.iter().filter(|case| case.name == SAMPLE);
        for input in samples.filter_map(|case| puzzle.read(case.input.as_bytes(), Sizes::Judge).ok()) {
            selection.add(SAMPLE, puzzle.case(input))?;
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

    fn add_extremes(&mut self) -> Result<(), Unusable> {
        let (puzzle, schema) = (self.puzzle, &self.puzzle.schema);
        let smallest =
            schema.enumerable_sizes().take(30).flat_map(|size| schema.inputs_of_size(size)).take(200);
        self.add_first(
            "smallest",
            smallest.chain(std::iter::once_with(|| schema.repair(schema.blank())).flatten()),
        )?;
        if let Some((shape, largest)) = schema.grid_shape().zip(schema.largest_grid(usize::MAX)) {
            return self.add_large_grids(shape, largest);
        }
        for _ in 0..WORST_CASES {
            let mut random = self.random.fork();
            self.add_first(
                "full",
                (0..TRIES).filter_map(|_| puzzle.generate_long(schema.longest_list(), &mut random)),
            )?;
        }
        Ok(())
    }

    fn add_large_grids(&mut self, shape: &GridShape, most: (usize, usize)) -> Result<(), Unusable> {
        let (puzzle, least) = (self.puzzle, (*shape.rows.start(), *shape.cols.start()));
        let thin = [("widest", (least.0, most.1)), ("tallest", (most.0, least.1))];
        let planted = puzzle.styles().into_iter().filter(|style| style.name == "planted");
        let thin = planted.flat_map(|planted| thin.map(|(name, size)| (name.to_string(), planted, size)));
        let mut styles = adversaries(puzzle.styles());
        styles.retain(|style| !["corridors", "uniform", "tiled"].contains(&style.name));
        let full =
            styles.into_iter().take(WORST_CASES).map(|style| (format!("full-{}", style.name), style, most));
        for (purpose, style, size) in thin.chain(full) {
            let mut random = self.random.fork();
            let mut inputs: Vec<_> =
                (0..TRIES).filter_map(|_| puzzle.generate(style, size, &mut random)).collect();
            if let Some(solve) = puzzle.expertise.second_solver {
                // The longest route makes a solution work hardest; a random large grid often has none.
                inputs.sort_by_cached_key(|input| Reverse(input.only_grid().map(solve)));
            }
            self.add_first(&purpose, inputs.into_iter())?;
        }
        Ok(())
    }

    /// Adds the first input that keeps the promises. One that is too much for the reference ends the tries.
    fn add_first(&mut self, purpose: &str, inputs: impl Iterator<Item = Input>) -> Result<(), Unusable> {
        for input in inputs {
            match self.judge(purpose, self.puzzle.case(input)) {
                Err(Unusable::Excluded(_)) => continue,
                judged => self.push(usable(judged)?),
            }
            break;
        }
        Ok(())
    }

    /// Adds a case, unless the pack is full or has it, or it has no answer.
    pub fn add(&mut self, purpose: &str, case: Case) -> Result<(), Unusable> {
        usable(self.judge(purpose, case)).map(|test| self.push(test))
    }

    fn push(&mut self, test: Option<Test>) {
        let is_new = |test: &Test| {
            self.tests.len() < MOST_TESTS && self.tests.iter().all(|old| old.case.text != test.case.text)
        };
        self.tests.extend(test.filter(is_new));
    }

    fn judge(&self, purpose: &str, case: Case) -> Result<Test, Unusable> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(helper_fault(Culprit::Runner, "interrupted".into(), ""));
        }
        let answer = self.puzzle.expected(&case.text, RunMode::Confirmed)?;
        let (mistakes, grid) =
            (self.puzzle.expertise.mistakes, case.input.as_ref().and_then(Input::only_grid));
        let kills = grid.map_or(vec![], |grid| kills(mistakes, grid, answer.parse().unwrap_or(NO_ROUTE)));
        let is_disputed = kills.iter().any(|&index| mistakes[index].disputed);
        Ok(Test { purpose: purpose.into(), case, answer, kills, is_disputed })
    }

    fn pool(&mut self, count: usize, sides: &[usize]) -> Result<Vec<Test>, Unusable> {
        let cases: Vec<_> = match self.supply {
            Some(supply) => (0..count as u64).map_while(|index| supply.case(index)).flatten().collect(),
            None => (0..count)
                .filter_map(|turn| {
                    Some(
                        self.puzzle
                            .case(self.puzzle.generate_up_to(sides[turn % sides.len()], &mut self.random)?),
                    )
                })
                .collect(),
        };
        cases.into_iter().filter_map(|case| usable(self.judge("random", case)).transpose()).collect()
    }

    /// Fills the pack.
    pub fn finish(mut self) -> Result<Vec<Test>, Unusable> {
        match self.puzzle.expertise.mistakes {
            [] => self.fill_by_variety()?,
            mistakes => self.fill_by_kills(mistakes)?,
        }
        self.tests.sort_by_key(|test| (!test.is_sample(), test.case.text.len()));
        Ok(self.tests)
    }

    /// Without known mistakes, new answers at new sizes are the best sign of new behaviour.
    fn fill_by_variety(&mut self) -> Result<(), Unusable> {
        let pool = self.pool(200, &[4, 6, 9, 14, 30])?;
        let mut seen: HashSet<_> = self.tests.iter().map(|test| test.answer.clone()).collect();
        let (mut novel, rest): (Vec<_>, Vec<_>) =
            pool.into_iter().partition(|test| seen.insert(test.answer.clone()));
        novel.sort_by_key(|test| test.case.text.len());
        let (room, len) = (MOST_TESTS.saturating_sub(self.tests.len()).min(novel.len()), novel.len());
        let spread = (0..room).map(|index| novel[(index + 1) * len / room - 1].clone());
        spread.chain(rest).for_each(|test| self.push(Some(test)));
        Ok(())
    }

    fn fill_by_kills(&mut self, mistakes: &[Mistake]) -> Result<(), Unusable> {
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

/// `None` for a case that breaks a promise or is too much for the reference.
fn usable(judged: Result<Test, Unusable>) -> Result<Option<Test>, Unusable> {
    match judged {
        Err(Unusable::Trouble(fault)) if !fault.is_overload() => Err(Unusable::Trouble(fault)),
        judged => Ok(judged.ok()),
    }
}
