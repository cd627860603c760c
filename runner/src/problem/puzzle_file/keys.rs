//! The keys of a puzzle file beside its schema and its samples. docs/puzzle-files.md says what they mean.

use std::collections::BTreeMap;

use gridiff_harness::input::spec::Origin;
use gridiff_reader::{Condition, Judge};
use serde::{Deserialize, Serialize};

use super::error::ContentError;
use crate::problem::answers::RightAnswers;
use crate::problem::compare_json::ListOrder;
use crate::problem::guesses::GuessedKey;

pub(super) const VERSION: i64 = 2;

/// The value of a key. Two are equal if their values are.
#[derive(Debug)]
pub(super) struct Setting<T> {
    pub(super) value: T,
    /// What an error cites, and what a draft has as its comment. `None` if the value speaks for itself.
    pub(super) origin: Option<Origin>,
}

impl<T> Setting<T> {
    pub(super) fn plain(value: T) -> Self {
        Self { value, origin: None }
    }

    pub(super) fn on_line(value: T, line: usize) -> Self {
        Self { value, origin: Some(Origin::Line(line)) }
    }

    pub(super) fn stated(value: T, sentence: &str) -> Self {
        Self { value, origin: Some(Origin::Sentence(sentence.into())) }
    }

    pub(super) fn guessed(value: T, reason: &str) -> Self {
        Self { value, origin: Some(Origin::Guess(reason.into())) }
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> ContentError {
        ContentError { origin: self.origin.clone(), cause: cause.into() }
    }
}

impl<T: PartialEq> PartialEq for Setting<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// The key's value, if the key is given.
pub(super) fn value_of<T: Copy>(key: &Option<Setting<T>>) -> Option<T> {
    key.as_ref().map(|setting| setting.value)
}

/// The values are as they were given. Whether they can be obeyed is found when the problem is made.
#[derive(Debug, Default, PartialEq)]
pub(super) struct PuzzleKeys {
    pub(super) name: Option<Setting<String>>,

    pub(super) reference: Option<Setting<String>>,
    pub(super) reference_time_limit: Option<Setting<Time>>,
    pub(super) validator: Option<Setting<String>>,
    pub(super) checker: Option<Setting<String>>,
    pub(super) never_prints: Option<Setting<Vec<Symbol>>>,

    pub(super) judge: Option<Setting<Judge>>,
    pub(super) extra_time: Option<Setting<bool>>,
    pub(super) time_limit: Option<Setting<Time>>,
    pub(super) memory_limit: Option<Setting<u64>>,
    pub(super) files: Option<Setting<[String; 2]>>,

    pub(super) tolerance: Option<Setting<f64>>,
    pub(super) absolute_error: Option<Setting<bool>>,
    pub(super) letter_case: Option<Setting<LetterCase>>,
    pub(super) whitespace: Option<Setting<Whitespace>>,
    pub(super) order: Option<Setting<ListOrder>>,
    pub(super) in_place: Option<Setting<bool>>,
    pub(super) answers: Option<Setting<RightAnswers>>,
    pub(super) no_answer: Option<Setting<Vec<Symbol>>>,
    pub(super) optimum_first: Option<Setting<bool>>,

    pub(super) guessed_keys: Vec<GuessedKey>,
    pub(super) unread: Vec<String>,
    pub(super) assumed: Vec<String>,
    pub(super) kept_if: BTreeMap<String, Vec<Condition>>,
    pub(super) guessed_limits: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a string or a whole number")]
pub(super) enum Symbol {
    Text(String),
    Number(i64),
}

impl Symbol {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "expected seconds, or a time such as \"500ms\"")]
pub(super) enum Time {
    Seconds(f64),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LetterCase {
    Exact,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Whitespace {
    Words,
    Lines,
}
