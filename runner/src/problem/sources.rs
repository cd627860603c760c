//! Where a problem's own programs lie.

use std::path::{Path, PathBuf};

use super::compare::Comparison;
use super::given::Given;

/// What describes a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Description {
    /// A statement, as text.
    Statement,
    /// A puzzle file.
    PuzzleFile,
    /// A problem folder of testcase.ac.
    Folder,
    /// The tests that a contestant's tool keeps.
    Tests,
    /// A generator's source.
    Generator,
}

/// The files of a problem's own programs.
#[derive(Default)]
pub(crate) struct Sources {
    /// The first gives the answers.
    pub(crate) references: Vec<PathBuf>,
    /// Whether only a checker and the samples can judge an output.
    pub(crate) lacks_reference: bool,
    pub(crate) generator: Option<PathBuf>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    pub(crate) description: Option<Description>,
    /// The statement that the problem was read from.
    pub(crate) statement: Option<PathBuf>,
    /// The folders of their headers.
    pub(crate) includes: Vec<PathBuf>,
    /// Which outputs are right without asking the checker.
    pub(crate) comparison: Comparison,
}

impl Sources {
    pub(crate) fn reference(&self) -> Option<&Path> {
        self.references.first().map(PathBuf::as_path)
    }

    pub(super) fn replace_with(&mut self, given: &Given) {
        if !given.references.is_empty() {
            self.references.clone_from(&given.references);
        }
        for (own, replacement) in [
            (&mut self.generator, &given.generator),
            (&mut self.validator, &given.validator),
            (&mut self.checker, &given.checker),
        ] {
            if replacement.is_some() {
                own.clone_from(replacement);
            }
        }
    }
}
