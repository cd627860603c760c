//! The predecessor of [`SolverSet`].

use std::fmt;
use std::sync::{Arc, Mutex};

use gridiff_solvers::Solver;

use super::grid::Grid;
use super::puzzle::Puzzle;
use super::search::Checker;
use crate::builtin::description::MakeSolver;
use crate::builtin::{Builtin, Margins};
use crate::check::mistake::NO_ROUTE;
use crate::check::subject::catch_panic;
use crate::check::{Case, Check, Failure, Fault, Outcome, RunMode, Subject, Verdict};
use crate::differential::crosscheck::{SLOW_CELLS, edge_margins, embed};
use crate::differential::layout::grid::{decode, encode};
use crate::differential::solver_set::Member;
use crate::differential::verify::EMBED_EVERY;
use crate::differential::{Chunk, History, SolverSet, Target};
use crate::input;

/// A puzzle with every solver and back end that should be right on it.
pub struct Lineup {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The same, for what only built-in puzzles have.
    pub builtin: &'static Builtin,
    /// The solvers by name.
    pub solvers: Vec<(String, Box<dyn Subject>)>,
    /// How many of them, from the first, work on words and vectors.
    backends: usize,
    set: SolverSet,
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
        Self::of(SolverSet::new(builtin))
    }

    /// The lineup of the named puzzle. `plant` is the value of [`PLANT_VARIABLE`](crate::PLANT_VARIABLE).
    pub fn named(name: &str, plant: Option<&str>) -> Result<Self, String> {
        SolverSet::named(name, plant).map(Self::of)
    }

    fn of(set: SolverSet) -> Self {
        let builtin = set.builtin;
        let reused = |make| Box::new(Reused { make, idle: Mutex::new(None) }) as _;
        let backends = (builtin.backends)().into_iter().map(|(name, make)| (name, reused(make)));
        let others = set.members.iter().filter_map(|(name, member)| match member {
            &Member::Textbook(solve) => Some((name.clone(), builtin.on_grids(solve))),
            Member::Planted(solve) => {
                let solve = Arc::clone(solve);
                Some((name.clone(), builtin.on_grids(move |grid| solve(grid))))
            }
            Member::Backend(_) | Member::Audit => None,
        });
        let (backends, solvers) = (backends.len(), backends.chain(others).collect());
        Self { puzzle: builtin.puzzle(), builtin, backends, solvers, set }
    }

    /// The solver of that name.
    pub fn solver(&self, name: &str) -> Option<&dyn Subject> {
        self.solvers.iter().find(|solver| solver.0 == name).map(|solver| &*solver.1)
    }

    /// Runs every solver on the grid, and each back end again on the grid inside the margins, where its cells
    /// straddle the edges of words and vectors.
    pub fn diff(&self, grid: &Grid, margins: Margins) -> Result<(), Box<Disagreement>> {
        self.diff_cells(&grid.cells, margins)
    }

    fn diff_cells(&self, grid: &input::Grid, margins: Margins) -> Result<(), Box<Disagreement>> {
        let text = self.set.write_grid(grid);
        let answer = self.builtin.reference_answer(&text);
        self.expect(self.solvers.len(), grid, &text, answer)?;
        if margins == Margins::default() {
            return Ok(());
        }
        let (embedded, answer) = self.embed(grid, margins, answer);
        self.expect(self.backends, &embedded, &self.set.write_grid(&embedded), answer)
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
        edge_margins(&grid.cells).try_for_each(|margins| self.diff(grid, margins))
    }

    /// Holds every solver against the reference on every grid of the chunk, and counts the grids.
    pub fn verify(&self, chunk: &Chunk) -> Result<u64, Box<Disagreement>> {
        let (mut grids, mut count) = (chunk.grids(&self.puzzle.shape.grid_shape()), 0u64);
        while let Some(grid) = grids.advance() {
            match count.is_multiple_of(EMBED_EVERY) {
                true => edge_margins(grid).try_for_each(|margins| self.diff_cells(grid, margins))?,
                false => self.diff_cells(grid, Margins::default())?,
            }
            count += 1;
        }
        Ok(count)
    }

    /// Generates the grid of this seed, with sides up to `side`. Holds every solver against the oracle on it,
    /// embedded, and under the puzzle's symmetries, and replays the reference's route.
    pub fn crosscheck(&self, seed: u64, side: usize) -> Result<(), String> {
        let history = self.set.crosscheck_history(seed, side);
        self.check(&history, RunMode::Quick)?;
        let first = History::new(history.feeds.into_iter().take(1));
        self.check(&first, RunMode::Confirmed)?;
        let small = self.set.as_grid(&first).filter(|grid| grid.cells.len() <= SLOW_CELLS);
        // `solvers` may hold some that the caller has added.
        small.map_or(Ok(()), |grid| {
            self.diff_cells(&grid, Margins::default()).map_err(|wrong| wrong.to_string())
        })
    }

    /// Decodes a grid, and holds every solver against the reference on it.
    pub fn fuzz_grid(&self, bytes: &[u8]) -> Result<(), Box<Disagreement>> {
        let (grid, margins) = decode(&self.puzzle.shape.grid_shape(), bytes);
        self.diff_cells(&grid, margins)
    }

    /// The two grids that [`fuzz_grid`](Self::fuzz_grid) runs for these bytes: bare and embedded.
    pub fn decode(&self, bytes: &[u8]) -> [Grid; 2] {
        let (grid, margins) = decode(&self.puzzle.shape.grid_shape(), bytes);
        let (embedded, _) = self.embed(&grid, margins, 0);
        [grid, embedded].map(Grid::alone)
    }

    /// The bytes that decode to this grid, unless a side is longer than 256.
    pub fn encode(&self, grid: &Grid) -> Option<Vec<u8>> {
        encode(&self.puzzle.shape.grid_shape(), &grid.cells, Margins::default())
    }

    /// Feeds raw bytes to the tolerant reader and to each strict parser, whole and in pieces. They
    /// must agree on what an input is, and on its answer.
    pub fn fuzz_text(&self, bytes: &[u8]) -> Result<(), String> {
        self.check(&Target::PARSE.decode(&self.set, bytes), RunMode::Confirmed)
            .map_err(|complaint| format!("{}: {complaint}", self.puzzle.name))
    }

    fn check(&self, history: &History, mode: RunMode) -> Result<(), String> {
        self.set
            .check(history, mode)
            .map_err(|failure| format!("{}, on:\n{}", failure.detail, self.set.describe(history)))
    }

    fn embed(&self, grid: &input::Grid, margins: Margins, answer: i64) -> (input::Grid, i64) {
        let (embedded, extra) = embed(self.builtin, &self.set.shape, grid, margins);
        (embedded, if answer == NO_ROUTE { NO_ROUTE } else { answer + extra })
    }

    /// Holds the first `count` solvers to a known answer.
    fn expect(
        &self,
        count: usize,
        grid: &input::Grid,
        text: &str,
        answer: i64,
    ) -> Result<(), Box<Disagreement>> {
        let expected = answer.to_string();
        for (name, solver) in &self.solvers[..count] {
            let outcome = solver.run(text);
            assert!(!matches!(outcome, Outcome::Aborted(_)), "{name} could not run: {outcome:?}");
            if let Ok(Some(failure)) = self.set.puzzle.assess(text, &expected, outcome) {
                let case = Case { text: text.into(), input: Some(Grid::alone(grid.clone()).into()) };
                return Err(Box::new(Disagreement {
                    solver: name.clone(),
                    fault: Fault { case, expected, failure },
                }));
            }
        }
        Ok(())
    }
}

/// One solver that serves run after run, so that stale buffers show.
struct Reused {
    make: MakeSolver,
    idle: Mutex<Option<Box<dyn Solver + Send>>>,
}

impl Subject for Reused {
    fn run(&self, text: &str) -> Outcome {
        let idle = || self.idle.lock().expect("no panic while locked");
        let taken = idle().take();
        let mut solver = taken.unwrap_or_else(&self.make);
        catch_panic(|| {
            let result = solver.solve(text.as_bytes());
            *idle() = Some(solver);
            match result {
                Ok(answer) => Outcome::answer(answer.map_or(NO_ROUTE, i64::from)),
                Err(error) => {
                    Outcome::Failed(Failure::new(Verdict::Crash, format!("refused a valid input: {error}")))
                }
            }
        })
        .unwrap_or_else(Outcome::Failed)
    }
}
