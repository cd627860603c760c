//! A puzzle from wherever it is described.

pub(crate) mod compare;
pub(crate) mod folder;
pub(crate) mod puzzle_file;
mod testlib;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gridiff_harness::{Case, Fault, Puzzle, Sizes, Supply, Verdict};

use self::compare::Comparison;
use self::folder::Tests;
use crate::files::read_text;
use crate::program::Options;

/// A puzzle, with the tests that came with it.
pub struct Problem {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A problem folder's own sources of inputs.
    pub tests: Option<Tests>,
    /// What the user should know about it.
    pub notes: Vec<String>,
    pub(crate) sources: Sources,
    pub(crate) options: Options,
}

/// The files of a problem's own programs.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) reference: Option<PathBuf>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    /// The folders of their headers.
    pub(crate) includes: Vec<PathBuf>,
    /// Which outputs are right without asking the checker.
    pub(crate) comparison: Comparison,
}

impl From<Puzzle> for Problem {
    fn from(puzzle: Puzzle) -> Self {
        let options = Options::new(puzzle.limits, puzzle.files.clone());
        Self { puzzle, tests: None, notes: vec![], sources: Sources::default(), options }
    }
}

impl Problem {
    /// Loads a puzzle file or a problem folder, and builds its programs.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        Self::load_with(path, None)
    }

    /// Like [`load`](Self::load). A `reference` replaces the problem's own, which is then not needed.
    pub fn load_with(path: &Path, reference: Option<&Path>) -> anyhow::Result<Self> {
        if path.is_dir() { folder::load(path, reference) } else { puzzle_file::load(path, reference) }
    }

    /// The same problem, with the answers of this program.
    pub fn with_reference(mut self, path: &Path) -> anyhow::Result<Self> {
        self.puzzle.oracle = Box::new(testlib::reference(path, self.options()).context("the reference")?);
        self.sources.reference = Some(path.into());
        Ok(self)
    }

    /// How its judge builds and limits a solution.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// Its [`notes`](Self::notes), and what has gone wrong with its generators since.
    pub fn notes_so_far(&self) -> Vec<String> {
        self.notes.iter().chain(self.tests.iter().filter_map(|tests| tests.mishap.get())).cloned().collect()
    }

    /// Why the problem's real judge may not count this as a fault.
    pub fn doubt_about(&self, fault: &Fault) -> Option<&'static str> {
        if let Some(tests) = &self.tests {
            let is_ours = fault.case.input.is_some() && !tests.fixed.contains(&fault.case.text);
            return is_ours.then_some(
                "The folder's validator accepts this input. Check that the statement allows it too.",
            );
        }
        let is_compared = self.puzzle.builtin.is_none() && self.sources.checker.is_none();
        let doubt = self.sources.comparison.doubt(&fault.expected, &fault.failure.printed);
        doubt.filter(|_| is_compared && fault.failure.verdict == Verdict::WrongAnswer)
    }

    /// The same problem, with its generators' seeds drawn from this one.
    pub fn seeded(mut self, seed: u64) -> Self {
        self.tests.iter_mut().for_each(|tests| tests.seed = seed);
        self
    }

    /// Its own tests, if it has any.
    pub fn supply(&self) -> Option<&dyn Supply> {
        self.tests.as_ref().map(|tests| tests as _)
    }

    /// Reads a user's input. A folder's shape is only a guess, so there the validator alone can refuse it.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> anyhow::Result<Case> {
        const MOST_BYTES: u64 = 64 << 20;
        let Some(tests) = &self.tests else { return Ok(self.puzzle.case(self.puzzle.read(source, sizes)?)) };
        let text = read_text(source, MOST_BYTES).context("cannot read the input")?;
        let lines: String = text.trim_end().lines().flat_map(|line| [line, "\n"]).collect();
        let case = tests.case_of(lines);
        Ok(case.input.clone().map_or(case, |input| self.puzzle.case(input)))
    }
}
