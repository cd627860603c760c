//! Getting cases one at a time, from a source that may fail or run dry.

use crate::check::{Case, Puzzle};
use crate::input::Input;

/// What a source gives when it is asked for a case.
#[derive(Clone, Debug)]
pub enum Supplied {
    Case(Case),
    /// This one could not be made, but a later one may.
    Missing,
    /// There are no more.
    Exhausted,
}

impl Supplied {
    /// For the result of a generator.
    pub(super) fn generated(puzzle: &Puzzle, input: Option<Input>) -> Self {
        match input {
            Some(input) => Self::Case(puzzle.case(input)),
            None => Self::Missing,
        }
    }

    pub(crate) fn into_case(self) -> Option<Case> {
        match self {
            Self::Case(case) => Some(case),
            Self::Missing | Self::Exhausted => None,
        }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        matches!(self, Self::Exhausted)
    }
}

/// A problem's own tests, which are searched in place of generated inputs, or beside them under a validator.
pub trait Supply: Sync {
    /// The case with this number.
    fn case(&self, index: u64) -> Supplied;
}

/// Makes one case, on the thread that will run it.
pub(super) type Maker<'a> = Box<dyn FnOnce() -> Supplied + Send + 'a>;
