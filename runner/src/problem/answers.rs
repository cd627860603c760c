//! What can be judged without a checker, where several answers are right.

use gridiff_harness::check::{Checker, Failure, Verdict};
use serde::Deserialize;

/// How many outputs are right for one input.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answers {
    One,
    Several,
}

/// How judges write that there is no answer.
fn is_denial(line: &str) -> bool {
    ["no", "-1", "impossible", "[]", "[-1]", "\"\"", "false"]
        .iter()
        .any(|word| line.trim().eq_ignore_ascii_case(word))
}

/// Compares only how many lines say that there is no answer.
pub(super) struct Existence;

impl Checker for Existence {
    fn objection(&self, _text: &str, _expected: &str, _got: &str) -> Result<Option<Failure>, String> {
        Ok(Some(Failure::new(
            Verdict::WrongAnswer,
            "one says that there is no answer, and the other gives one",
        )))
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        let denials = |output: &str| output.lines().filter(|line| is_denial(line)).count();
        denials(expected) == denials(got) && expected.trim().is_empty() == got.trim().is_empty()
    }
}
