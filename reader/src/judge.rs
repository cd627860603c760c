//! The sites that run solutions, as far as they differ in what a program does there.

use serde::{Deserialize, Serialize};

/// Where a solution is submitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    AtCoder,
    /// The only one that gives slower languages more time and memory.
    Baekjoon,
    Codeforces,
    Other,
}

impl Judge {
    /// Whether a Python solution may be submitted to run on PyPy.
    pub fn offers_pypy(self) -> bool {
        self != Self::Other
    }
}
