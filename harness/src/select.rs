//! Picks a small set of tests that catches many wrong solutions.
//!
//! Known mistakes stand in for the unknown ones. After each has been killed once, further cases are
//! chosen and then hill-climbed to kill as many as possible at once, the seldom killed counting most:
//! such a grid's answer depends on many rules, so other bugs are likely to change it too.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::builtin::{Builtin, NO_ROUTE};
use crate::check::{Culprit, Rigor, Unusable, trouble};
use crate::enumerate::MOST_ENUMERATED_CELLS;
use crate::generate::mutate;
use crate::grid::{Grid, Input};
use crate::hunt::{Supply, adversaries};
use crate::puzzle::{Case, Puzzle};
use crate::random::Random;
use crate::read::Sizes;

/// The most cases in a pack, samples included.
const MOST_TESTS: usize = 40;

/// The name of a stored sample, and the purpose of a pack's.
const SAMPLE: &str = "sample";

const WORST_CASES: usize = 7;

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
        self.case.input.as_ref().is_some_and(|input| input.cells() <= MOST_SCORED_CELLS)
    }
}

/// A pack in the making.
pub struct Selection<'a> {
    puzzle: &'a Puzzle,
    supply: Option<&'a dyn Supply>,
    interrupted: &'a AtomicBool,
    random: Random,
    /// The cases so far.
    pub tests: Vec<Test>,
}

/// The indices of the mistakes that get the grid wrong.
fn kills(builtin: &Builtin, grid: &Grid, answer: i64) -> Vec<usize> {
    let tried = builtin
        .mistakes
        .iter()
        .enumerate()
        .filter(|(_, mistake)| mistake.disputed || grid.cells.len() <= MOST_SCORED_CELLS);
    tried.filter(|(_, mistake)| mistake.solve(grid) != answer).map(|(index, _)| index).collect()
}

impl<'a> Selection<'a> {
    /// Starts with the samples, the extreme sizes and the full-size worst cases.
    pub fn start(
        puzzle: &'a Puzzle,
        supply: Option<&'a dyn Supply>,
        seed: u64,
        interrupted: &'a AtomicBool,
    ) -> Result<Self, Unusable> {
        let mut selection = Self { puzzle, supply, interrupted, random: Random::new(seed), tests: vec![] };
        let samples = puzzle
            .builtin
            .into_iter()
            .flat_map(|builtin| gridiff_corpus::cases(builtin.name))
            .filter(|case| case.name == SAMPLE);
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
        const TRIES: usize = 6;
        let (puzzle, shape) = (self.puzzle, &self.puzzle.shape);
        let sizes = (shape.min_cells()..=MOST_ENUMERATED_CELLS).take(30);
        let least = (*shape.rows.start(), *shape.cols.start());
        let smallest = sizes.flat_map(|cells| shape.inputs_with(cells)).take(200);
        let plainest = std::iter::once_with(|| shape.plainest(least)).flatten();
        self.add_first("smallest", smallest.chain(plainest))?;
        let most = shape.largest_size(usize::MAX);
        let thin = [("widest", (least.0, most.1)), ("tallest", (most.0, least.1))];
        let planted = puzzle.styles().into_iter().filter(|style| style.name == "planted");
        let thin = planted.flat_map(|planted| thin.map(|(name, size)| (name.to_string(), planted, size)));
        let mut styles = adversaries(puzzle);
        styles.retain(|style| !["corridors", "uniform", "tiled"].contains(&style.name));
        let full =
            styles.into_iter().take(WORST_CASES).map(|style| (format!("full-{}", style.name), style, most));
        for (purpose, style, size) in thin.chain(full) {
            let mut random = self.random.fork();
            let mut inputs: Vec<_> =
                (0..TRIES).filter_map(|_| puzzle.generate(style, size, &mut random)).collect();
            if let Some(builtin) = puzzle.builtin {
                // The longest route makes a solution work hardest; a random large grid often has none.
                inputs
                    .sort_by_cached_key(|input| Reverse(builtin.solve(puzzle.write(input).as_bytes()).ok()));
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
            return Err(trouble(Culprit::Runner, "interrupted".into(), ""));
        }
        let answer = self.puzzle.expected(&case.text, Rigor::Confirmed)?;
        let known = self.puzzle.builtin.zip(case.input.as_ref());
        let kills = known.map_or(vec![], |(builtin, input)| {
            kills(builtin, &input.grids[0], answer.parse().unwrap_or(NO_ROUTE))
        });
        let is_disputed =
            known.is_some_and(|(builtin, _)| kills.iter().any(|&index| builtin.mistakes[index].disputed));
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
        match self.puzzle.builtin {
            Some(builtin) => self.fill_by_kills(builtin)?,
            None => self.fill_by_variety()?,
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

    fn fill_by_kills(&mut self, builtin: &Builtin) -> Result<(), Unusable> {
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
                        test.kills.contains(&index) && test.is_disputed <= builtin.mistakes[index].disputed
                    })
                    .count()
            };
            let is_alive = |index| self.tests.iter().all(|test| !test.kills.contains(&index));
            let weights: Vec<usize> = (0..builtin.mistakes.len())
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
        let shape = &self.puzzle.shape;
        for _ in 0..STEPS {
            let edited = best.case.input.as_ref().and_then(|input| {
                shape.repair(mutate(shape, input.grids[0].clone(), &mut self.random), |_| 0)
            });
            let judged = edited.map(|grid| self.judge("rules", self.puzzle.case(grid.into()))).transpose()?;
            best = judged.filter(|test| worth(test) >= worth(&best)).unwrap_or(best);
        }
        Ok(best)
    }
}

/// `None` for a case that breaks a promise or is too much for the reference.
fn usable(judged: Result<Test, Unusable>) -> Result<Option<Test>, Unusable> {
    match judged {
        Err(Unusable::Trouble(trouble)) if !trouble.is_overload() => Err(Unusable::Trouble(trouble)),
        judged => Ok(judged.ok()),
    }
}
