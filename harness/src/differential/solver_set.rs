//! All of a built-in puzzle's solvers, held against an oracle that is none of them.

use std::sync::Arc;

use super::contract::{Backend, Expected};
use super::history::{Feed, History};
use crate::builtin::{Builtin, LARGE_BYTES, MakeSolver, NEVER_ENDS, SolveGrid};
use crate::check::Rigor;
use crate::grammar::Grammar;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::read::Sizes;
use crate::subject::{Failure, Verdict, catch_panic};

const REFERENCE: &str = "the reference";
const ORACLE: &str = "an oracle or the tolerant reader";

/// A puzzle with every solver and back end that should be right on it.
pub struct SolverSet {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The same, for what only built-in puzzles have.
    pub builtin: &'static Builtin,
    pub(super) grammar: Grammar,
    pub(crate) members: Vec<(String, Member)>,
}

pub(crate) enum Member {
    /// Takes text, and keeps its buffers from one input to the next.
    Backend(MakeSolver),
    /// Runs only where the reference gave the answer, since elsewhere it may have given it itself.
    Textbook(SolveGrid),
    Planted(Arc<dyn Fn(&Grid) -> i64 + Send + Sync>),
    /// Checks the reference itself, on the first input of a confirming run.
    Audit,
}

/// A history, with what is right for each of its inputs.
pub struct Trial<'a> {
    set: &'a SolverSet,
    history: &'a History,
    rigor: Rigor,
    /// An error is a panic of an oracle or of the tolerant reader, which the audit reports.
    expected: Result<Vec<Expected>, Failure>,
}

impl SolverSet {
    /// The puzzle's right solvers.
    pub fn new(builtin: &'static Builtin) -> Self {
        let backends = (builtin.backends)().into_iter().map(|(name, make)| (name, Member::Backend(make)));
        let textbook = builtin.textbook.iter().map(|&(name, solve)| (name.into(), Member::Textbook(solve)));
        let members = backends.chain(textbook).chain([("reference-audit".into(), Member::Audit)]).collect();
        Self { puzzle: builtin.puzzle(), builtin, grammar: builtin.grammar(), members }
    }

    /// The solvers' names, in the order of their indices.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.members.iter().map(|member| member.0.as_str())
    }

    /// Gives the history to every solver, and returns the first failure.
    pub fn check(&self, history: &History, rigor: Rigor) -> Result<(), Failure> {
        let trial = self.trial(history, rigor);
        (0..self.members.len()).try_for_each(|solver| trial.run(solver))
    }

    /// Works out the right results. A confirming trial asks the reference about grids of any size, and a
    /// quick one asks the second solver about large ones.
    pub fn trial<'a>(&'a self, history: &'a History, rigor: Rigor) -> Trial<'a> {
        let expected = catch_panic(|| history.feeds.iter().map(|feed| self.expect(feed, rigor)).collect());
        Trial { set: self, history, rigor, expected }
    }

    /// The grid that the input's good lines make, if they make one.
    pub fn grid_of(&self, feed: &Feed) -> Option<Grid> {
        self.grammar.read(feed.text()).grid
    }

    /// Whether the text is an input just as the judge writes it, of any size.
    pub fn is_clean(&self, feed: &Feed) -> bool {
        self.grammar.read(feed.text()).is_clean()
    }

    /// The history's grid, if it is no more than one valid text in one chunk.
    pub fn as_grid(&self, history: &History) -> Option<Grid> {
        match &history.feeds[..] {
            [feed] if feed.times() == 1 => self.whole_grid(feed),
            _ => None,
        }
    }

    /// The input's grid, if its text is valid, within the judge's limits and in one chunk.
    pub(super) fn whole_grid(&self, feed: &Feed) -> Option<Grid> {
        let grid = self.grammar.read(feed.text()).into_clean_grid()?;
        (feed.cuts().is_empty() && self.puzzle.shape.allows_size(grid.rows, grid.cols)).then_some(grid)
    }

    fn expect(&self, feed: &Feed, rigor: Rigor) -> Expected {
        let (text, reading) = (feed.text(), self.grammar.read(feed.text()));
        let second =
            (rigor == Rigor::Quick && text.len() > LARGE_BYTES).then(|| self.builtin.second_solver());
        let solve = |grid: &Grid| match second {
            Some(solve) => solve(grid),
            None => self.builtin.reference_answer(&self.puzzle.write_grid(grid)),
        };
        let answer = reading.grid.as_ref().map(solve);
        let tolerant = (!reading.is_clean() || !feed.cuts().is_empty()).then(|| {
            let input = self.puzzle.read(text, Sizes::Oversized).map_err(|error| error.to_string())?;
            let known = answer.filter(|_| reading.grid.as_ref() == Some(&input.grids[0]));
            Ok(known.unwrap_or_else(|| solve(&input.grids[0])))
        });
        let oracle = if second.is_some() { "the second solver" } else { REFERENCE };
        Expected { reading, answer, oracle, tolerant }
    }
}

impl Trial<'_> {
    /// Whether this index is no solver's but that of the reference's audit, which takes as long as it needs.
    pub fn is_audit(&self, solver: usize) -> bool {
        matches!(self.set.members[solver].1, Member::Audit)
    }

    /// Gives the history to a new solver, the one with this index. A panic is a failure.
    pub fn run(&self, solver: usize) -> Result<(), Failure> {
        let (name, member) = &self.set.members[solver];
        let mut reached = 0;
        let result = catch_panic(|| self.run_member(name, member, &mut reached)).unwrap_or_else(|panic| {
            Err(Failure { detail: format!("{name} has a {}", panic.detail), ..panic })
        });
        result.map_err(|failure| match self.history.feeds.len() {
            1 => failure,
            _ => Failure { detail: format!("at input {}, {}", reached + 1, failure.detail), ..failure },
        })
    }

    fn run_member(&self, name: &str, member: &Member, reached: &mut usize) -> Result<(), Failure> {
        let expected = match (&self.expected, member) {
            (Ok(expected), _) => expected,
            (Err(panic), Member::Audit) => {
                return Err(Failure { detail: format!("{ORACLE} has a {}", panic.detail), ..panic.clone() });
            }
            (Err(_), _) => return Ok(()),
        };
        let inputs = self.history.feeds.iter().zip(expected).enumerate();
        let mut inputs = inputs.inspect(|(index, _)| *reached = *index).map(|(_, input)| input);
        let on_grid = |solve: &dyn Fn(&Grid) -> i64, expected: &Expected| {
            expected.reading.grid.as_ref().map_or(Ok(()), |grid| match solve(grid) {
                NEVER_ENDS => Err(Failure::new(Verdict::Timeout, format!("{name} would never end"))),
                got => expected.check_answer(name, got),
            })
        };
        match member {
            Member::Backend(make) => {
                let (backend, mut solver) = (Backend { name, make, builtin: self.set.builtin }, make());
                inputs.try_for_each(|(feed, expected)| {
                    (0..feed.times()).try_for_each(|_| backend.check(solver.as_mut(), feed, expected))
                })
            }
            Member::Textbook(solve) => inputs
                .filter(|(_, expected)| expected.oracle == REFERENCE)
                .try_for_each(|(_, expected)| on_grid(solve, expected)),
            Member::Planted(solve) => inputs.try_for_each(|(_, expected)| on_grid(&**solve, expected)),
            Member::Audit => match inputs.next().filter(|_| self.rigor == Rigor::Confirmed) {
                Some((_, expected)) => self.set.audit(expected),
                None => Ok(()),
            },
        }
    }
}
