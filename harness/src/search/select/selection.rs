//! A pack in the making, and its cases.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::check::case::helper_fault;
use crate::check::mistake::NO_ROUTE;
use crate::check::{Case, Culprit, Mistake, Puzzle, RunMode, Unusable};
use crate::input::{Grid, Input, Random};
use crate::search::hunt::{Supplied, Supply};

/// A pack is filled up to this many tests. It has more only if its samples, extremes and killers are more.
pub(super) const FULL_PACK: usize = 40;

/// The name of a stored sample, and the purpose of a pack's.
pub(super) const SAMPLE: &str = "sample";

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
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) supply: Option<&'a dyn Supply>,
    pub(super) interrupted: &'a AtomicBool,
    pub(super) random: Random,
    /// Inputs on which the reference crashed, which are taken to break a promise that the schema lacks.
    pub(super) unanswered: Cell<usize>,
    /// The cases so far.
    pub tests: Vec<Test>,
}

/// The indices of the mistakes that get the grid wrong.
fn kills(mistakes: &[Mistake], grid: &Grid, answer: i64) -> Vec<usize> {
    let mut kills = Vec::new();
    for (index, mistake) in mistakes.iter().enumerate() {
        let is_tried = mistake.disputed || grid.cells.len() <= MOST_SCORED_CELLS;
        if is_tried && mistake.solve(grid) != answer {
            kills.push(index);
        }
    }
    kills
}

impl Selection<'_> {
    /// Adds a case, however full the pack is, unless the pack has it or it has no answer.
    pub fn add(&mut self, purpose: &str, case: Case) -> Result<(), Unusable> {
        if let Some(test) = usable(self.judge(purpose, case))? {
            self.push(test);
        }
        Ok(())
    }

    /// Adds the test, unless the pack has it. What the pack has for another purpose may still become a sample.
    pub(super) fn push(&mut self, test: Test) {
        match self.tests.iter_mut().find(|known| known.case.text == test.case.text) {
            Some(known) if test.is_sample() => *known = test,
            Some(_) => {}
            None => self.tests.push(test),
        }
    }

    pub(super) fn ensure_not_interrupted(&self) -> Result<(), Unusable> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(helper_fault(Culprit::Runner, "interrupted".into(), ""));
        }
        Ok(())
    }

    /// How many inputs were left out because the reference crashed. That is only done where the puzzle
    /// [lacks promises](Puzzle::lacks_promises), so that an input may be invalid.
    pub fn unanswered(&self) -> usize {
        self.unanswered.get()
    }

    pub(super) fn answer(&self, text: &str) -> Result<String, Unusable> {
        match self.puzzle.expected(text, RunMode::Confirmed) {
            Err(Unusable::Trouble(fault))
                if self.puzzle.lacks_promises
                    && fault.culprit == Culprit::Reference
                    && !fault.is_overload() =>
            {
                self.unanswered.update(|count| count + 1);
                Err(Unusable::Excluded(fault.failure.detail))
            }
            answer => answer,
        }
    }

    pub(super) fn judge(&self, purpose: &str, case: Case) -> Result<Test, Unusable> {
        self.ensure_not_interrupted()?;
        let answer = self.answer(&case.text)?;
        let mistakes = self.puzzle.expertise.mistakes;
        let kills = match case.input.as_ref().and_then(Input::only_grid) {
            Some(grid) => kills(mistakes, grid, answer.parse().unwrap_or(NO_ROUTE)),
            None => vec![],
        };
        let is_disputed = kills.iter().any(|&index| mistakes[index].disputed);
        Ok(Test { purpose: purpose.into(), case, answer, kills, is_disputed })
    }

    pub(super) fn pool(&mut self, count: usize, sides: &[usize]) -> Result<Vec<Test>, Unusable> {
        let cases: Vec<_> = match self.supply {
            Some(supply) => (0..count as u64)
                .map(|index| supply.case(index))
                .take_while(|supplied| !supplied.is_exhausted())
                .filter_map(Supplied::into_case)
                .collect(),
            None => (0..count)
                .filter_map(|turn| self.puzzle.generate_up_to(sides[turn % sides.len()], &mut self.random))
                .map(|input| self.puzzle.case(input))
                .collect(),
        };
        let mut pool = Vec::new();
        for case in cases {
            if let Some(test) = usable(self.judge("random", case))? {
                pool.push(test);
            }
        }
        Ok(pool)
    }
}

/// `None` for a case that breaks a promise or is too much for the reference.
pub(super) fn usable<T>(judged: Result<T, Unusable>) -> Result<Option<T>, Unusable> {
    match judged {
        Ok(judged) => Ok(Some(judged)),
        Err(Unusable::Excluded(_)) => Ok(None),
        Err(Unusable::Trouble(fault)) if fault.is_overload() => Ok(None),
        Err(trouble) => Err(trouble),
    }
}
