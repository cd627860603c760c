//! A problem's own judges of inputs and of outputs.

use super::failure::Failure;

/// Holds inputs to the promises of the statement that no schema can state.
pub trait Validator: Send + Sync {
    /// Why the input breaks a promise, if it does. `Err` says why there is no telling.
    fn objection(&self, text: &str) -> Result<Option<String>, String>;
}

/// Decides whether an output is right.
pub trait Checker: Send + Sync {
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

/// Whether two outputs are the same answer: only their blanks may differ.
pub fn same_words(one: &str, other: &str) -> bool {
    one.split_ascii_whitespace().eq(other.split_ascii_whitespace())
}
