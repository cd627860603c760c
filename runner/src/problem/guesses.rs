//! What a problem's description only guesses, or lacks.

use gridiff_reader::Doubt;
use serde::{Deserialize, Serialize};

use super::near_miss::NearMiss;

/// A key that the statement may have a value for, though none was read.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GuessedKey {
    TimeLimit,
    Tolerance,
    LetterCase,
    /// Unlike the others it stays a guess when the file has it: the statement may allow more than that order.
    Order,
}

#[derive(Default)]
pub(crate) struct Guesses {
    /// The statement's sentences that the schema lacks.
    pub(crate) unread: Vec<Doubt>,
    /// Our own sentences, on guesses that may let an illegal input through.
    pub(crate) assumed: Vec<Doubt>,
    /// The limits that may rule out a legal input.
    pub(crate) limits: Vec<String>,
    /// Whole sentences, each on legal inputs that the schema leaves out.
    pub(crate) omissions: Vec<String>,
    pub(crate) keys: Vec<GuessedKey>,
}

impl Guesses {
    /// All that a generated input may break.
    pub(super) fn doubts(&self) -> impl Iterator<Item = &Doubt> {
        self.unread.iter().chain(&self.assumed)
    }

    /// Whether the schema may rule out a legal input.
    pub(crate) fn may_be_too_narrow(&self) -> bool {
        !self.limits.is_empty() || !self.omissions.is_empty()
    }

    /// Whether the judge may well take an output that misses in this way.
    pub(super) fn may_excuse(&self, miss: NearMiss) -> bool {
        match miss {
            NearMiss::LetterCase => self.keys.contains(&GuessedKey::LetterCase),
            NearMiss::Decimals => self.keys.contains(&GuessedKey::Tolerance),
            NearMiss::Order => self.keys.contains(&GuessedKey::Order),
            NearMiss::Blanks | NearMiss::WholeNumbers => false,
        }
    }
}
