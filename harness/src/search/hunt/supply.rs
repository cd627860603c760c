//! Getting cases one at a time, from a source that may fail or run dry.

use crate::check::{Case, Fault, Puzzle};
use crate::input::Input;
use crate::search::shrink::Shrunk;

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

/// A problem's own tests, or a user's generator.
pub trait Supply: Sync {
    /// The case with this number.
    fn case(&self, index: u64) -> Supplied;

    /// Whether only its own cases are known to be legal, so that no others are searched.
    fn stands_alone(&self) -> bool;

    /// Whether shrinking may try this text.
    fn allows(&self, _text: &str) -> bool {
        true
    }

    /// The simplest of its cases that is found to fail, if it can make simpler ones of the fault's. `fails` runs one.
    fn simplify(&self, _fault: &Fault, _fails: &dyn Fn(Case) -> Option<Fault>) -> Option<Shrunk> {
        None
    }
}

/// Makes one case, on the thread that will run it.
pub(super) type Maker<'a> = Box<dyn FnOnce() -> Supplied + Send + 'a>;
