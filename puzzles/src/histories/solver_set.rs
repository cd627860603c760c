//! All of a built-in puzzle's solvers, held against an oracle that is none of them.

use std::sync::Arc;

use gridiff_harness::check::{
    Failure, NEVER_ENDS, NO_ROUTE, Puzzle, RunMode, SolveGrid, Verdict, catch_panic,
};
use gridiff_harness::history::{Feed, History, REFERENCE};
use gridiff_harness::input::{Answerer, Canvas, Grid, GridShape, Random, Sizes, Style};

use super::contract::{Backend, Expected};
use crate::builtin::Builtin;
use crate::builtin::description::{LARGE_BYTES, MakeSolver};
use crate::builtin::grammar::Grammar;

const ORACLE: &str = "an oracle or the tolerant reader";

/// A puzzle with every solver and back end that should be right on it.
pub struct SolverSet {
    /// The puzzle.
    pub puzzle: Puzzle<'static>,
    /// The same, for what only built-in puzzles have.
    pub builtin: &'static Builtin,
    pub(crate) shape: GridShape,
    pub(crate) grammar: Grammar,
    styles: Vec<Style>,
    quick_styles: Vec<Style>,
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
pub(super) struct Exam<'a> {
    set: &'a SolverSet,
    history: &'a History,
    mode: RunMode,
    /// An error is a panic of an oracle or of the tolerant reader, which the audit reports.
    expected: Result<Vec<Expected>, Failure>,
}

impl SolverSet {
    /// The puzzle's right solvers.
    pub fn new(builtin: &'static Builtin) -> Self {
        let mut members = Vec::new();
        for (name, make) in (builtin.backends)() {
            members.push((name, Member::Backend(make)));
        }
        for &(name, solve) in builtin.textbook {
            members.push((name.into(), Member::Textbook(solve)));
        }
        members.push(("reference-audit".into(), Member::Audit));
        let puzzle = builtin.to_puzzle();
        let shape = builtin.grid_shape().clone();
        let grammar = builtin.grammar();
        let quick_styles = puzzle.styles().into_iter().filter(Style::is_quick).collect();
        Self { styles: puzzle.styles(), quick_styles, puzzle, builtin, shape, grammar, members }
    }

    /// The grid as the judge writes it.
    pub fn write_grid(&self, grid: &Grid) -> String {
        self.grammar.write(grid)
    }

    /// The grid's judge text; or if it is large, a summary and its [`window`](Grid::window).
    pub fn excerpt(&self, grid: &Grid) -> String {
        grid.excerpt(&self.shape.alphabet, self.builtin.is_spaced()).unwrap_or_else(|| self.write_grid(grid))
    }

    /// These grids, each as a whole text.
    pub fn history_of<'a>(&self, grids: impl IntoIterator<Item = &'a Grid>) -> History {
        History::new(grids.into_iter().map(|grid| Feed::whole(self.write_grid(grid))))
    }

    /// The styles that a fuzzer's recipe can name.
    pub(super) fn quick_styles(&self) -> &[Style] {
        &self.quick_styles
    }

    /// A random grid of that size, or `None` if there is none.
    pub(super) fn paint(
        &self,
        style: Style,
        (rows, cols): (usize, usize),
        random: &mut Random,
    ) -> Option<Grid> {
        let answer = |grid: &Grid| match self.builtin.second_solver()(grid) {
            NO_ROUTE => None,
            answer => Some(answer),
        };
        let answerer = Answerer { answer: &answer, is_cheap: true };
        Canvas { shape: &self.shape, styles: &self.styles, answerer, layers: 1, rows, cols, random }
            .paint(style)
    }

    /// The solvers' names, in the order of their indices.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.members.iter().map(|member| member.0.as_str())
    }

    /// Gives the history to every solver, and returns the first failure.
    pub fn check(&self, history: &History, mode: RunMode) -> Result<(), Failure> {
        let exam = self.exam(history, mode);
        for solver in 0..self.members.len() {
            exam.run(solver)?;
        }
        Ok(())
    }

    /// Works out the right results. A confirming exam asks the reference about grids of any size, and a
    /// quick one asks the second solver about large ones.
    pub(super) fn exam<'a>(&'a self, history: &'a History, mode: RunMode) -> Exam<'a> {
        let expected = catch_panic(|| history.feeds.iter().map(|feed| self.expect(feed, mode)).collect());
        Exam { set: self, history, mode, expected }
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
        if feed.cuts().is_empty() && self.shape.allows_size(grid.rows, grid.cols) { Some(grid) } else { None }
    }

    fn expect(&self, feed: &Feed, mode: RunMode) -> Expected {
        let text = feed.text();
        let reading = self.grammar.read(feed.text());
        let asks_second = mode == RunMode::Quick && text.len() > LARGE_BYTES;
        let solve = |grid: &Grid| {
            if asks_second {
                self.builtin.second_solver()(grid)
            } else {
                self.builtin.reference_answer(&self.write_grid(grid))
            }
        };
        let answer = reading.grid.as_ref().map(solve);
        let read_tolerantly = || {
            let input = self.puzzle.read(text, Sizes::Oversized).map_err(|error| error.to_string())?;
            match answer {
                Some(answer) if reading.grid.as_ref() == input.only_grid() => Ok(answer),
                _ => Ok(solve(input.all_grids()[0])),
            }
        };
        let is_clean_and_whole = reading.is_clean() && feed.cuts().is_empty();
        let tolerant = if is_clean_and_whole { None } else { Some(read_tolerantly()) };
        let oracle = if asks_second { "the second solver" } else { REFERENCE };
        Expected { reading, answer, oracle, tolerant }
    }
}

impl Exam<'_> {
    /// Whether this index is no solver's but that of the reference's audit, which takes as long as it needs.
    pub(super) fn is_audit(&self, solver: usize) -> bool {
        matches!(self.set.members[solver].1, Member::Audit)
    }

    /// Gives the history to a new solver, the one with this index. A panic is a failure.
    pub(super) fn run(&self, solver: usize) -> Result<(), Failure> {
        let (name, member) = &self.set.members[solver];
        let mut reached = 0;
        let mut failure = match catch_panic(|| self.run_member(name, member, &mut reached)) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(failure)) => failure,
            Err(panic) => Failure { detail: format!("{name} has a {}", panic.detail), ..panic },
        };
        if self.history.feeds.len() != 1 {
            failure.detail = format!("at input {}, {}", reached + 1, failure.detail);
        }
        Err(failure)
    }

    fn run_member(&self, name: &str, member: &Member, reached: &mut usize) -> Result<(), Failure> {
        let expected = match (&self.expected, member) {
            (Ok(expected), _) => expected,
            (Err(panic), Member::Audit) => {
                return Err(Failure { detail: format!("{ORACLE} has a {}", panic.detail), ..panic.clone() });
            }
            (Err(_), _) => return Ok(()),
        };
        match member {
            Member::Backend(make) => {
                let backend = Backend { name, make, builtin: self.set.builtin };
                let mut solver = make();
                for (index, feed) in self.history.feeds.iter().enumerate() {
                    *reached = index;
                    for _ in 0..feed.times() {
                        backend.check(solver.as_mut(), feed, &expected[index])?;
                    }
                }
            }
            Member::Textbook(solve) => {
                for (index, expected) in expected.iter().enumerate() {
                    *reached = index;
                    if expected.oracle == REFERENCE {
                        check_on_grid(name, solve, expected)?;
                    }
                }
            }
            Member::Planted(solve) => {
                for (index, expected) in expected.iter().enumerate() {
                    *reached = index;
                    check_on_grid(name, solve.as_ref(), expected)?;
                }
            }
            Member::Audit => {
                if self.mode == RunMode::Confirmed
                    && let Some(first) = expected.first()
                {
                    self.set.audit(first)?;
                }
            }
        }
        Ok(())
    }
}

/// An input that makes no grid passes.
fn check_on_grid(name: &str, solve: &dyn Fn(&Grid) -> i64, expected: &Expected) -> Result<(), Failure> {
    let Some(grid) = &expected.reading.grid else { return Ok(()) };
    match solve(grid) {
        NEVER_ENDS => Err(Failure::new(Verdict::Timeout, format!("{name} would never end"))),
        got => expected.check_answer(name, got),
    }
}
