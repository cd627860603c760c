//! What a built-in puzzle has beyond a puzzle file: reference, solvers, routes and known mistakes.

use gridiff_solvers::Solver;

use crate::cutoff;
use crate::format::Format;
use crate::generate::Style;
use crate::grammar::Grammar;
use crate::grid::Grid;
use crate::order::Order;
use crate::puzzle::{Judge, Limits, Puzzle};
use crate::read::Sizes;
use crate::route::{Route, Step};
use crate::shape::Shape;
use crate::subject::{Failure, InProcess, Outcome, Subject, Verdict};

/// The judges' answer where there is no route.
pub(crate) const NO_ROUTE: i64 = -1;

/// A known mistake's answer where such a program would loop or overflow its stack.
pub(crate) const NEVER_ENDS: i64 = i64::MIN;

/// Above this many bytes of text the reference is slow, so the second solver answers until a fault needs confirming.
pub(crate) const LARGE_BYTES: usize = 256;

/// Makes one back end of an optimized solver.
pub(crate) type MakeSolver = Box<dyn Fn() -> Box<dyn Solver + Send> + Send + Sync>;

/// A solver that is written for reading, and so takes a grid.
pub(crate) type SolveGrid = fn(&Grid) -> i64;

pub(crate) type Symmetry = fn(&Grid) -> Grid;

/// The description of one built-in puzzle.
pub struct Builtin {
    /// The name on the command line and in `corpus/`.
    pub name: &'static str,
    /// The problem's title.
    pub title: &'static str,
    /// Its number on Baekjoon Online Judge.
    pub boj: u32,
    /// The judge's limits.
    pub limits: Limits,
    /// The task in LaTeX, without the input's format.
    pub statement: &'static str,
    /// A right solution in C++, for problem packages.
    pub solution: &'static str,
    /// Whether the contest used `NAME.in` and `NAME.out`.
    pub(crate) has_contest_files: bool,
    pub(crate) shape: fn() -> Shape,
    /// Whether a space stands between the tiles of a row.
    pub(crate) spaced: bool,
    /// The reference's answer alone, which spares the work of telling its route.
    pub(crate) reference: fn(&str) -> Option<usize>,
    /// The reference's route on that grid and its text.
    pub(crate) route: fn(&Grid, &str) -> Option<Route>,
    /// What the arrows and marks of a route mean.
    pub(crate) legend: &'static str,
    /// The optimized solver on its best back end.
    pub(crate) solver: fn() -> Box<dyn Solver + Send>,
    /// Every back end that this machine supports, by name.
    pub(crate) backends: fn() -> Vec<(String, MakeSolver)>,
    /// Further right solvers, by name, which share no code with the optimized one or the reference. The first
    /// is the second solver: it judges large grids, so it must take linear time.
    pub(crate) textbook: &'static [(&'static str, SolveGrid)],
    /// The grid inside margins, and how much these add to an answer other than -1.
    pub(crate) embed: fn(&Grid, Margins) -> (Grid, i64),
    /// Changes of a grid that keep its answer, by name.
    pub(crate) symmetries: &'static [(&'static str, Symmetry)],
    /// What a route counts for, if it obeys the rules and ends at the goal.
    pub(crate) replay: fn(&Grid, &[Step]) -> Option<usize>,
    /// `cargo xtask verify` runs every grid with up to this many cells.
    pub proved_cells: usize,
    /// Generator styles of its own, which replace general ones of the same name.
    pub(crate) styles: &'static [Style],
    /// Wrong solvers of the kinds that people write.
    pub mistakes: &'static [Mistake],
}

/// The most rows and columns that `embed` may add.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    /// Rows above.
    pub top: usize,
    /// Columns to the left.
    pub left: usize,
    /// Columns to the right.
    pub right: usize,
}

/// A solver that is wrong in one known way.
pub struct Mistake {
    /// A short name, unique within its puzzle.
    pub name: &'static str,
    /// What such a program does wrong, and what the rule is.
    pub sentence: &'static str,
    /// Whether the statement can be read this way, so that a judge may accept it.
    pub disputed: bool,
    /// The answer of a program that tries its moves in that order, or [`NEVER_ENDS`].
    pub(crate) model: fn(&Grid, Order) -> i64,
}

impl Mistake {
    pub(crate) fn solve(&self, grid: &Grid) -> i64 {
        (self.model)(grid, Order::USUAL)
    }
}

impl Builtin {
    /// The puzzle, with the reference as its oracle.
    pub fn puzzle(&'static self) -> Puzzle {
        Puzzle {
            name: self.name.into(),
            shape: (self.shape)(),
            hint: None,
            format: self.format(),
            limits: self.limits,
            files: self
                .has_contest_files
                .then(|| (format!("{}.in", self.name), format!("{}.out", self.name))),
            oracle: Box::new(Oracle { builtin: self, grammar: self.grammar() }),
            never_prints: vec![],
            guard: None,
            judge: Some(Box::new(OneInteger)),
            builtin: Some(self),
        }
    }

    pub(crate) fn format(&self) -> Format {
        Format::rows_then_cols(self.spaced)
    }

    pub(crate) fn grammar(&self) -> Grammar {
        Grammar::new((self.shape)(), self.spaced)
    }

    pub(crate) fn second_solver(&self) -> SolveGrid {
        self.textbook[0].1
    }

    /// The reference's answer to clean judge text.
    pub fn reference_answer(&self, text: &str) -> i64 {
        (self.reference)(text).map_or(NO_ROUTE, |answer| answer as i64)
    }

    /// The known mistake of that name.
    pub fn mistake(&self, name: &str) -> Option<&'static Mistake> {
        self.mistakes.iter().find(|mistake| mistake.name == name)
    }

    /// A known mistake as a subject.
    pub fn mistaken(&self, mistake: &Mistake) -> Box<dyn Subject> {
        let model = mistake.model;
        self.on_grids(move |grid| model(grid, Order::USUAL))
    }

    pub(crate) fn on_grids(&self, solve: impl Fn(&Grid) -> i64 + Send + Sync + 'static) -> Box<dyn Subject> {
        let (shape, format) = ((self.shape)(), self.format());
        Box::new(InProcess(move |text: &str| match format.read(&shape, text.as_bytes(), Sizes::Oversized) {
            Ok(input) => match solve(&input.grids[0]) {
                NEVER_ENDS => Outcome::Failed(Failure::new(Verdict::Timeout, "it never ends")),
                answer => Outcome::answer(answer),
            },
            Err(error) => Outcome::Aborted(error.to_string()),
        }))
    }
}

/// The reference; but a large grid asks the second solver until a fault needs confirming.
struct Oracle {
    builtin: &'static Builtin,
    grammar: Grammar,
}

impl Subject for Oracle {
    fn run(&self, text: &str) -> Outcome {
        let large = (text.len() > LARGE_BYTES).then(|| self.grammar.read(text.as_bytes()).into_clean_grid());
        match large.flatten() {
            Some(grid) => Outcome::answer(self.builtin.second_solver()(&grid)),
            None => self.confirm(text),
        }
    }

    fn confirm(&self, text: &str) -> Outcome {
        /// From this length on, the reference takes long enough for somebody to press Ctrl-C.
        const SLOW_BYTES: usize = 1 << 16;
        let builtin = self.builtin;
        if text.len() < SLOW_BYTES {
            return Outcome::answer(builtin.reference_answer(text));
        }
        let text = text.to_string();
        cutoff::abandonable(move || builtin.reference_answer(&text))
            .map_or(Outcome::Aborted("stopped".into()), Outcome::answer)
    }
}

/// Tells a wrong number from output that is no number at all.
struct OneInteger;

impl Judge for OneInteger {
    fn objection(&self, _text: &str, _expected: &str, got: &str) -> Result<Option<Failure>, String> {
        Ok(Some(match got.trim().parse::<i128>() {
            Ok(_) => Failure::new(Verdict::WrongAnswer, ""),
            Err(_) => Failure::new(Verdict::BadOutput, "the output must be one integer and nothing else"),
        }))
    }

    fn allows_several_answers(&self) -> bool {
        false
    }
}
