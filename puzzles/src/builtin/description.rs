//! What a built-in puzzle has beyond a puzzle file: reference, solvers, routes and known mistakes.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use gridiff_harness::check::{
    Checker, Expertise, Failure, InProcess, Limits, Mistake, NEVER_ENDS, NO_ROUTE, Order, Outcome, Puzzle,
    Route, Routes, Ruling, SolveGrid, Statement, Step, Subject, Verdict, abandonable,
};
use gridiff_harness::files::{file_name, list_folder};
use gridiff_harness::input::{Colour, Grid, GridShape, Schema, Sizes, Style};
use gridiff_solvers::{Backend, Solver};

use super::grammar::Grammar;
use super::margins::Margins;

/// Above this many bytes of text the reference is slow, so the second solver answers until a fault needs confirming.
pub(crate) const LARGE_BYTES: usize = 256;

/// The folders of a puzzle's cases.
pub const GROUPS: [&str; 3] = ["samples", "regressions", "coverage"];

/// The name of the case that the statement shows.
const SAMPLE: &str = "sample";

/// Makes one back end of an optimized solver.
pub(crate) type MakeSolver = Box<dyn Fn() -> Box<dyn Solver + Send> + Send + Sync>;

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
    /// Its schema: the line `N M`, and the grid `G`. Stored fuzz bytes depend on the order of its tiles and counts.
    pub(crate) notation: &'static str,
    /// Each tile's symbol, with its name and colour in drawings.
    pub(crate) tiles: &'static [(&'static str, &'static str, Colour)],
    /// The notation, once it has been compiled.
    pub(crate) compiled: OnceLock<Schema>,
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

impl Builtin {
    /// The puzzle, with the reference as the source of its answers.
    pub fn to_puzzle(&'static self) -> Puzzle<'static> {
        let oracle = Oracle { builtin: self, grammar: self.grammar() };
        let mut puzzle = Puzzle::new(self.name, self.schema().clone(), Box::new(oracle));
        puzzle.limits = self.limits;
        if self.has_contest_files {
            puzzle.files = Some((format!("{}.in", self.name), format!("{}.out", self.name)));
        }
        puzzle.checker = Some(Box::new(OneInteger));
        puzzle.expertise = self.expertise();
        puzzle
    }

    /// The same, with these stored inputs, each by its name. An error names the one that does not obey the schema.
    pub fn to_puzzle_with<'t>(
        &'static self,
        stored: impl IntoIterator<Item = (&'t str, &'t str)>,
    ) -> Result<Puzzle<'static>, String> {
        let mut puzzle = self.to_puzzle();
        for (name, text) in stored {
            let case =
                puzzle.store(text).map_err(|error| format!("the case {}/{name}, {error}", self.name))?;
            if name == SAMPLE {
                puzzle.expertise.samples.push(case);
            }
        }
        Ok(puzzle)
    }

    /// The same, with the cases in a folder that is laid out as `corpus/` is. A new case then needs no new build.
    pub fn to_puzzle_in(&'static self, corpus: &Path) -> io::Result<Puzzle<'static>> {
        let mut stored = Vec::new();
        for group in GROUPS {
            for path in list_folder(&corpus.join(self.name).join(group))? {
                if let Some(name) = file_name(&path).strip_suffix(".in") {
                    let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
                    stored.push((name.to_string(), text));
                }
            }
        }
        let stored = stored.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        self.to_puzzle_with(stored).map_err(io::Error::other)
    }

    fn expertise(&'static self) -> Expertise {
        Expertise {
            mistakes: self.mistakes,
            statement: Some(Statement { title: self.title, task: self.statement, solution: self.solution }),
            styles: self.styles,
            samples: vec![],
            second_solver: Some(self.second_solver()),
            routes: Some(self),
        }
    }

    /// Its valid inputs.
    pub fn schema(&self) -> &Schema {
        self.compiled.get_or_init(|| {
            let mut schema: Schema = self.notation.parse().expect("a built-in puzzle's notation is a schema");
            schema.label("N", "the number of rows");
            schema.label("M", "the number of columns");
            schema.label("G", "the grid");
            for &(symbol, name, colour) in self.tiles {
                schema.label_tile(symbol, name, colour);
            }
            schema
        })
    }

    /// The rules of its one grid.
    pub fn grid_shape(&self) -> &GridShape {
        self.schema().grid_shape().expect("a built-in puzzle has a grid")
    }

    /// Whether a space stands between the tiles of a row.
    pub(crate) fn is_spaced(&self) -> bool {
        self.schema().has_spaced_grid()
    }

    pub(crate) fn grammar(&self) -> Grammar {
        Grammar::new(self.grid_shape().clone(), self.is_spaced())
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
        let schema = self.schema().clone();
        Box::new(InProcess(move |text: &str| match schema.read(text.as_bytes(), Sizes::Oversized) {
            Ok(input) => match model(input.all_grids()[0], Order::USUAL) {
                NEVER_ENDS => Outcome::Failed(Failure::new(Verdict::Timeout, "it never ends")),
                answer => Outcome::answer(answer),
            },
            Err(error) => Outcome::Aborted(error.to_string()),
        }))
    }
}

impl Routes for Builtin {
    fn find(&self, grid: &Grid) -> Option<Route> {
        (self.route)(grid, &self.grammar().write(grid))
    }

    fn legend(&self) -> &'static str {
        self.legend
    }
}

pub(super) fn each_backend<S: Solver + Send + 'static>(
    backends: Vec<Backend>,
    make: fn(Backend) -> S,
) -> Vec<(String, MakeSolver)> {
    let maker = |backend| -> MakeSolver { Box::new(move || Box::new(make(backend))) };
    backends.into_iter().map(|backend| (backend.to_string(), maker(backend))).collect()
}

/// The reference; but a large grid asks the second solver until a fault needs confirming.
struct Oracle {
    builtin: &'static Builtin,
    grammar: Grammar,
}

impl Subject for Oracle {
    fn run(&self, text: &str) -> Outcome {
        if text.len() > LARGE_BYTES
            && let Some(grid) = self.grammar.read(text.as_bytes()).into_clean_grid()
        {
            return Outcome::answer(self.builtin.second_solver()(&grid));
        }
        self.confirm(text)
    }

    fn confirm(&self, text: &str) -> Outcome {
        /// From this length on, the reference takes long enough for somebody to press Ctrl-C.
        const SLOW_BYTES: usize = 1 << 16;
        let builtin = self.builtin;
        if text.len() < SLOW_BYTES {
            return Outcome::answer(builtin.reference_answer(text));
        }
        let text = text.to_string();
        match abandonable(move || builtin.reference_answer(&text)) {
            Some(answer) => Outcome::answer(answer),
            None => Outcome::Aborted("stopped".into()),
        }
    }
}

/// Tells a wrong number from output that is no number at all.
struct OneInteger;

impl Checker for OneInteger {
    fn judge(&self, _text: &str, _expected: &str, got: &str) -> Ruling {
        Ruling::Rejected(match got.trim().parse::<i128>() {
            Ok(_) => Failure::new(Verdict::WrongAnswer, ""),
            Err(_) => Failure::new(Verdict::BadOutput, "the output must be one integer and nothing else"),
        })
    }

    fn allows_several_answers(&self) -> bool {
        false
    }
}
