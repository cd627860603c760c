//! A problem's own judges of inputs and of outputs.

use super::failure::Failure;

/// What a [`Validator`] says of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validity {
    Valid,
    /// Why it breaks a promise.
    Invalid(String),
    /// Why there is no telling.
    Unknown(String),
}

/// Holds inputs to the promises of the statement that no schema can state.
pub trait Validator: Send + Sync {
    fn validate(&self, text: &str) -> Validity;
}

/// What a [`Checker`] says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Accepted,
    Rejected(Failure),
    /// Why there is no telling.
    Unknown(String),
}

/// Decides whether an output is right.
pub trait Checker: Send + Sync {
    /// Rules on an output that is not the [same answer](Self::is_same_answer) as the expected one.
    fn judge(&self, text: &str, expected: &str, got: &str) -> Ruling;

    /// Whether two outputs are the same answer, so that there is nothing to judge.
    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        same_words(expected, got)
    }

    /// Whether it can rule only beside a right answer.
    fn needs_answer(&self) -> bool {
        true
    }

    /// Whether a right program may give different answers to one input.
    fn allows_several_answers(&self) -> bool {
        true
    }
}

/// Whether two outputs are the same answer: only their blanks may differ.
pub fn same_words(one: &str, other: &str) -> bool {
    one.split_ascii_whitespace().eq(other.split_ascii_whitespace())
}
