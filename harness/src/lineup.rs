//! All of a built-in puzzle's solvers, held against its reference.

use std::fmt;

use crate::builtin::{Builtin, Margins, NO_ROUTE, Reused};
use crate::check::{Check, Checker, Fault};
use crate::grid::Grid;
use crate::puzzle::{Case, Puzzle};
use crate::subject::{Outcome, Subject};

/// A puzzle with every solver and back end that should be right on it.
pub struct Lineup {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The same, for what only built-in puzzles have.
    pub builtin: &'static Builtin,
    /// The solvers by name.
    pub solvers: Vec<(String, Box<dyn Subject>)>,
    /// How many of them, from the first, work on words and vectors.
    pub(crate) backends: usize,
}

/// A solver's fault.
#[derive(Clone, Debug)]
pub struct Disagreement {
    /// The solver's name in its [`Lineup`].
    pub solver: String,
    /// The grid and both answers.
    pub fault: Fault,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Fault { case, expected, failure } = &self.fault;
        let got = if failure.printed.is_empty() { &failure.detail } else { &failure.printed };
        write!(f, "the reference says {expected}, but {} says {got}, on:\n{}", self.solver, case.text)
    }
}

impl Lineup {
    /// The puzzle's right solvers.
    pub fn new(builtin: &'static Builtin) -> Self {
        let backends =
            (builtin.backends)().into_iter().map(|(name, make)| (name, Box::new(Reused::new(make)) as _));
        let textbook = builtin.textbook.iter().map(|&(name, solve)| (name.into(), builtin.on_grids(solve)));

        Self {
            puzzle: builtin.puzzle(),
            builtin,
            backends: backends.len(),
            solvers: backends.chain(textbook).collect(),
        }
    }

    /// The solver of that name.
    pub fn solver(&self, name: &str) -> Option<&dyn Subject> {
        self.solvers.iter().find(|solver| solver.0 == name).map(|solver| &*solver.1)
    }

    /// Runs every solver on the grid, and each back end again on the grid inside the margins, where its cells
    /// straddle the edges of words and vectors.
    pub fn diff(&self, grid: &Grid, margins: Margins) -> Result<(), Box<Disagreement>> {
        let text = self.puzzle.write_grid(grid);
        let answer = self.builtin.reference_answer(&text);
        self.expect(self.solvers.len(), grid, &text, answer)?;
        if margins == Margins::default() {
            return Ok(());
        }
        let (embedded, answer) = self.embed(grid, margins, answer);
        self.expect(self.backends, &embedded, &self.puzzle.write_grid(&embedded), answer)
    }

    /// Holds every solver against the reference on the bare grid, each by its faithful way of running.
    pub fn confirm(&self, grid: &Grid) -> Result<(), Box<Disagreement>> {
        self.solvers.iter().try_for_each(|(name, solver)| {
            match Checker::new(&self.puzzle, &**solver)
                .confirming()
                .check(self.puzzle.case(grid.clone().into()))
            {
                Check::Fault(fault) => Err(Box::new(Disagreement { solver: name.clone(), fault })),
                Check::Pass => Ok(()),
                Check::Unusable(cause) => panic!("{name} could not run: {cause:?}"),
            }
        })
    }

    /// Like [`diff`](Self::diff), with the grid's middle on each edge of a 16, 32, 64 and 128 column block.
    pub fn diff_across_edges(&self, grid: &Grid) -> Result<(), Box<Disagreement>> {
        [16usize, 32, 64, 128].into_iter().enumerate().try_for_each(|(index, edge)| {
            self.diff(
                grid,
                Margins { top: index, left: edge.saturating_sub(grid.cols.div_ceil(2)), right: index * 11 },
            )
        })
    }

    /// The grid inside as much of the margins as the judge's limits allow, and the answer to that.
    pub(crate) fn embed(&self, grid: &Grid, margins: Margins, answer: i64) -> (Grid, i64) {
        /// More rows above only cost time: no solver treats the tenth row unlike the fourth.
        const TOPS: usize = 4;
        /// Enough to end a row at any bit of a word.
        const RIGHTS: usize = 64;
        let shape = &self.puzzle.shape;
        let room = shape.cols.end().saturating_sub(grid.cols);
        let left = margins.left % (room + 1);
        let top = (margins.top % TOPS).min(shape.rows.end().saturating_sub(grid.rows));
        let (embedded, extra) = (self.builtin.embed)(
            grid,
            Margins { top, left, right: margins.right % RIGHTS.min(room - left + 1) },
        );
        (embedded, if answer == NO_ROUTE { NO_ROUTE } else { answer + extra })
    }

    /// Holds the first `count` solvers to a known answer.
    pub(crate) fn expect(
        &self,
        count: usize,
        grid: &Grid,
        text: &str,
        answer: i64,
    ) -> Result<(), Box<Disagreement>> {
        let expected = answer.to_string();
        for (name, solver) in &self.solvers[..count] {
            let outcome = solver.run(text);
            assert!(!matches!(outcome, Outcome::Aborted(_)), "{name} could not run: {outcome:?}");
            if let Ok(Some(failure)) = self.puzzle.assess(text, &expected, outcome) {
                let case = Case { text: text.into(), input: Some(grid.clone().into()) };
                return Err(Box::new(Disagreement {
                    solver: name.clone(),
                    fault: Fault { case, expected, failure },
                }));
            }
        }
        Ok(())
    }
}
