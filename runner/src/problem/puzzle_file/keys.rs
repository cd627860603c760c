//! The keys of a puzzle file beside its schema and its samples. docs/puzzle-files.md says what they mean.

use std::collections::BTreeMap;

use gridiff_harness::input::spec::Origin;
use gridiff_reader::{Condition, Environment, Judge};
use serde::{Deserialize, Serialize};

use super::error::ContentError;
use crate::problem::answers::RightAnswers;
use crate::problem::given::{Answers, Given};
use crate::problem::guesses::GuessedKey;
use crate::problem::order::ListOrder;

pub(super) const VERSION: i64 = 2;

/// The value of a key. Two are equal if their values are.
#[derive(Clone, Debug)]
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
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PuzzleKeys {
    pub(super) name: Option<Setting<String>>,

    pub(super) reference: Option<Setting<Paths>>,
    pub(super) reference_time_limit: Option<Setting<Time>>,
    pub(super) generator: Option<Setting<String>>,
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

    pub(super) test_cases: Option<Setting<bool>>,
    pub(super) guessed_keys: Vec<GuessedKey>,
    pub(super) unread: Vec<String>,
    pub(super) assumed: Vec<String>,
    pub(super) kept_if: BTreeMap<String, Vec<Condition>>,
    pub(super) guessed_limits: Vec<String>,
}

impl PuzzleKeys {
    pub(super) fn environment(&self) -> &'static Environment {
        value_of(&self.judge).unwrap_or(Judge::Other).environment()
    }

    /// Without the keys that the user overrules.
    pub(super) fn with_given(mut self, given: &Given) -> Self {
        if !given.references.is_empty() {
            self.reference = None;
        }
        for (key, path) in [
            (&mut self.generator, &given.generator),
            (&mut self.validator, &given.validator),
            (&mut self.checker, &given.checker),
        ] {
            if path.is_some() {
                *key = None;
            }
        }
        if let Some(judge) = given.judge {
            self.judge = Some(Setting::plain(judge));
            if judge != Judge::Baekjoon {
                self.extra_time = None;
            }
        }
        if let Some(tolerance) = given.tolerance {
            self.tolerance = Some(Setting::plain(tolerance));
        }
        if let Some(answers) = given.answers {
            let (count, order) = match answers {
                Answers::One => (RightAnswers::One, ListOrder::Exact),
                Answers::AnyOrder => (RightAnswers::One, ListOrder::Any),
                Answers::AnyValues => (RightAnswers::One, ListOrder::AnyValues),
                Answers::OptimumFirst | Answers::Several => (RightAnswers::Several, ListOrder::Exact),
            };
            self.answers = Some(Setting::plain(count));
            self.order = Some(Setting::plain(order));
            self.optimum_first = Some(Setting::plain(answers == Answers::OptimumFirst));
            self.guessed_keys.retain(|&key| key != GuessedKey::Order);
        }
        self
    }

    /// For a problem that names no limits, on a judge whose own then hold.
    pub(super) fn take_standing_limits(&mut self) {
        const REASON: &str = "the judge's usual limit";
        let environment = self.environment();
        if environment.has_standing_limits {
            let seconds = Time::Seconds(environment.limits.time.as_secs_f64());
            self.time_limit.get_or_insert(Setting::guessed(seconds, REASON));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a path, or a list of paths")]
pub(super) enum Paths {
    One(String),
    Several(Vec<String>),
}

impl Paths {
    pub(super) fn each(&self) -> &[String] {
        match self {
            Self::One(path) => std::slice::from_ref(path),
            Self::Several(paths) => paths,
        }
    }
}

impl From<&str> for Paths {
    fn from(path: &str) -> Self {
        Self::One(path.into())
    }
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

#[derive(Clone, Debug, PartialEq, Deserialize)]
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
