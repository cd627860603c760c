//! How many answers are right, and what can be judged without a checker where several are.

use serde::Deserialize;

/// How many outputs are right for one input.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answers {
    One,
    Several,
}

/// The lines by which an output says that there is no answer.
#[derive(Clone, Debug)]
pub(crate) struct Denials(pub(crate) Vec<String>);

impl Default for Denials {
    fn default() -> Self {
        Self(["no", "-1", "impossible", "[]", "[-1]", "\"\"", "false"].map(String::from).into())
    }
}

impl Denials {
    pub(super) fn count_in(&self, output: &str) -> usize {
        let is_denial = |line: &&str| self.0.iter().any(|denial| line.trim().eq_ignore_ascii_case(denial));
        output.lines().filter(is_denial).count()
    }

    /// Whether two outputs agree on how many answers exist, so that both may be right.
    pub(super) fn agree(&self, one: &str, other: &str) -> bool {
        self.count_in(one) == self.count_in(other) && one.trim().is_empty() == other.trim().is_empty()
    }
}
