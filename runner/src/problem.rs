//! A puzzle from wherever it is described.

use std::io::Read;
use std::path::{Path, PathBuf};

use gridiff_harness::{Case, Puzzle, Sizes, Supply};

use crate::folder::{self, Tests};
use crate::puzzle_file;

/// A puzzle, with the tests that came with it.
pub struct Problem {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A problem folder's own sources of inputs.
    pub tests: Option<Tests>,
    /// What the user should know about it.
    pub notes: Vec<String>,
    pub(crate) sources: Sources,
}

/// The files of a problem's own programs.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) reference: Option<PathBuf>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    /// The folders of their headers.
    pub(crate) includes: Vec<PathBuf>,
}

impl From<Puzzle> for Problem {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, tests: None, notes: vec![], sources: Sources::default() }
    }
}

impl Problem {
    /// Loads a puzzle file or a problem folder, and builds its programs.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        if path.is_dir() { folder::load(path) } else { puzzle_file::load(path) }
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
        let mut bytes = Vec::new();
        source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        anyhow::ensure!(bytes.len() as u64 <= MOST_BYTES, "the input is larger than 64 MB");
        let lines: String =
            crate::source::decode(&bytes).trim_end().lines().flat_map(|line| [line, "\n"]).collect();
        let case = tests.case_of(lines);
        Ok(case.input.clone().map_or(case, |input| self.puzzle.case(input)))
    }
}
