//! The keys of a puzzle file, as TOML has them. docs/puzzle-files.md says what they mean.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::problem::answers::Answers;
use crate::problem::compare_json::Order;
use crate::problem::guesses::GuessedKey;
use gridiff_reader::Condition;
use gridiff_reader::Judge;

pub(super) const VERSION: i64 = 2;

#[derive(Deserialize)]
pub(super) struct Versioned {
    pub(super) version: Option<Spanned<i64>>,
}

pub(super) const COMMON_KEYS: [&str; 16] = [
    "version",
    "name",
    "reference",
    "reference_time_limit",
    "validator",
    "checker",
    "never_prints",
    "tolerance",
    "absolute_error",
    "letter_case",
    "whitespace",
    "time_limit",
    "memory_limit",
    "files",
    "judge",
    "extra_time",
];

/// The keys of every version.
#[derive(Deserialize)]
pub(super) struct Keys {
    pub(super) name: Option<String>,
    pub(super) reference: Option<Spanned<String>>,
    pub(super) reference_time_limit: Option<Spanned<Time>>,
    pub(super) validator: Option<Spanned<String>>,
    pub(super) checker: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) never_prints: Vec<Symbol>,
    pub(super) tolerance: Option<Spanned<f64>>,
    pub(super) absolute_error: Option<Spanned<bool>>,
    pub(super) letter_case: Option<LetterCase>,
    pub(super) whitespace: Option<Whitespace>,
    pub(super) time_limit: Option<Spanned<Time>>,
    pub(super) memory_limit: Option<Spanned<u64>>,
    pub(super) files: Option<Spanned<[String; 2]>>,
    pub(super) judge: Option<Judge>,
    pub(super) extra_time: Option<Spanned<bool>>,
}

pub(super) const SCHEMA_KEYS: [&str; 12] = [
    "input",
    "answers",
    "no_answer",
    "optimum_first",
    "order",
    "in_place",
    "unread",
    "assumed",
    "kept_if",
    "guessed_limits",
    "guessed_keys",
    "sample",
];

/// What version 2 has beside them.
#[derive(Deserialize)]
pub(super) struct SchemaKeys {
    pub(super) input: Spanned<String>,
}

/// What version 2 may have of a statement.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StatementKeys {
    pub(super) answers: Option<Answers>,
    pub(super) no_answer: Option<Vec<Symbol>>,
    pub(super) optimum_first: bool,
    pub(super) order: Option<Spanned<Order>>,
    pub(super) in_place: Option<Spanned<bool>>,
    pub(super) unread: Vec<String>,
    pub(super) assumed: Vec<String>,
    pub(super) kept_if: BTreeMap<String, Vec<Condition>>,
    pub(super) guessed_limits: Vec<String>,
    pub(super) guessed_keys: Vec<GuessedKey>,
    pub(super) sample: Vec<Sample>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sample {
    pub(super) input: Spanned<String>,
    pub(super) output: Option<String>,
}

#[derive(Clone, Deserialize)]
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

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected seconds, or a time such as \"500ms\"")]
pub(super) enum Time {
    Seconds(f64),
    Text(String),
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LetterCase {
    Exact,
    Any,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Whitespace {
    Words,
    Lines,
}
