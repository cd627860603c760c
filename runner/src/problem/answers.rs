//! How many answers are right, and what can be judged without a checker where several are.

use serde::{Deserialize, Serialize};

/// How many outputs are right for one input.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RightAnswers {
    One,
    Several,
}

/// What all right outputs for one input have in common, where they are several.
#[derive(Clone, Debug)]
pub(crate) struct Essentials {
    /// The lines by which an output says that there is no answer.
    pub(crate) denials: Vec<String>,
    /// Whether the first line is the same number in all, such as the size of a best choice.
    pub(crate) has_optimum_first: bool,
}

impl Default for Essentials {
    fn default() -> Self {
        let denials = ["no", "-1", "impossible", "[]", "[-1]", "\"\"", "false"];
        Self { denials: denials.map(String::from).into(), has_optimum_first: false }
    }
}

impl Essentials {
    pub(super) fn denials_in(&self, output: &str) -> usize {
        let is_denial =
            |line: &&str| self.denials.iter().any(|denial| line.trim().eq_ignore_ascii_case(denial));
        output.lines().filter(is_denial).count()
    }

    /// Whether two outputs agree in them, so that both may be right.
    pub(super) fn agree(&self, one: &str, other: &str) -> bool {
        let optimum = |output: &str| output.split_whitespace().next()?.parse::<i128>().ok();
        if self.has_optimum_first
            && let (Some(one), Some(other)) = (optimum(one), optimum(other))
            && one != other
        {
            return false;
        }
        self.denials_in(one) == self.denials_in(other) && one.trim().is_empty() == other.trim().is_empty()
    }
}
