//! A puzzle as one value, which is all that the generator, checker and shrinker know of it.

use std::io::Read;
use std::time::Duration;

use crate::builtin::Builtin;
use crate::check::same_words;
use crate::format::Format;
use crate::grid::{Grid, Input};
use crate::read::{ReadError, Sizes};
use crate::shape::Shape;
use crate::subject::{Failure, Subject};

/// What the judge allows a compiled solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time for one input.
    pub time: Duration,
    /// Peak resident memory in MB of 2^20 bytes.
    pub memory_mb: u64,
}

/// A promise of the statement that no shape can state.
pub trait Guard: Send + Sync {
    /// Why the input breaks the promise, if it does. `Err` says why there is no telling.
    fn objection(&self, text: &str) -> Result<Option<String>, String>;
}

/// Decides whether an output is right.
pub trait Judge: Send + Sync {
    /// What is wrong with `got`, if anything. `Err` says why there is no telling.
    fn objection(&self, text: &str, expected: &str, got: &str) -> Result<Option<Failure>, String>;

    /// Whether two outputs are the same answer, so that there is nothing to object to.
    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        same_words(expected, got)
    }

    /// Whether a right program may give different answers to one input.
    fn allows_several_answers(&self) -> bool {
        true
    }
}

/// A grid problem.
pub struct Puzzle {
    /// The short name.
    pub name: String,
    /// The valid inputs.
    pub shape: Shape,
    /// If the shape was inferred and is wider than the truth: the narrowest one that fits all that was seen.
    pub hint: Option<Shape>,
    /// How inputs are written.
    pub format: Format,
    /// The judge's limits.
    pub limits: Limits,
    /// The contest's input and output file names.
    pub files: Option<(String, String)>,
    /// The source of right answers.
    pub oracle: Box<dyn Subject>,
    /// Answers that mean that the input breaks a promise.
    pub never_prints: Vec<String>,
    /// Further promises.
    pub guard: Option<Box<dyn Guard>>,
    /// Without one, outputs are compared word by word.
    pub judge: Option<Box<dyn Judge>>,
    /// What only the built-in puzzles have.
    pub builtin: Option<&'static Builtin>,
}

impl Puzzle {
    /// The input as judge text.
    pub fn write(&self, input: &Input) -> String {
        self.format.write(&self.shape, input)
    }

    pub(crate) fn write_grid(&self, grid: &Grid) -> String {
        let mut text = String::with_capacity(2 * grid.cells.len() + 16);
        self.format.write_grid(&mut text, &self.shape, grid);
        text
    }

    /// Reads an input as people really save it.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> Result<Input, ReadError> {
        self.format.read(&self.shape, source, sizes)
    }

    /// The input together with its text.
    pub fn case(&self, input: Input) -> Case {
        Case { text: self.write(&input), input: Some(input) }
    }

    /// The cases in `corpus/`, smallest first.
    pub fn stored_cases(&self) -> Vec<Case> {
        let stored = self.builtin.into_iter().flat_map(|builtin| gridiff_corpus::cases(builtin.name));
        let mut inputs: Vec<_> =
            stored.filter_map(|case| self.read(case.input.as_bytes(), Sizes::Judge).ok()).collect();
        inputs.sort_by(Input::cmp_complexity);
        inputs.into_iter().map(|input| self.case(input)).collect()
    }
}

/// Judge text to run, with its grids where they are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// What the subject reads.
    pub text: String,
    /// `None` for text that fits no shape, which can be run but not shrunk.
    pub input: Option<Input>,
}
