//! What a puzzle file's keys say about running and judging. A key that cannot be obeyed is refused.

use std::path::Path;
use std::time::Duration;

use gridiff_harness::check::{Checker, Limits};
use gridiff_harness::input::Schema;
use gridiff_reader::{Allowances, Doubt, Judge, TakesAnyCase};

use super::error::ContentError;
use super::keys::{LetterCase, PuzzleKeys, Setting, Symbol, Time, Whitespace, value_of};
use crate::language::{Call, Role};
use crate::problem::answers::Essentials;
use crate::problem::compare::{Comparison, CountedBlanks};
use crate::problem::compare_json::JsonComparison;
use crate::problem::guesses::{GuessedKey, Guesses};
use crate::problem::order::ListOrder;
use crate::program::Options;

const MOST_SECONDS: u64 = 600;
const MOST_MEMORY_MB: u64 = (1 << 20) - 1;

/// Files that were drafted without the key `guessed_limits` have these sentences in `assumed`.
const ON_GUESSED_LIMITS: [&str; 2] =
    ["These limits are the samples'", "All limits are guessed from the samples"];

impl Setting<Time> {
    pub(super) fn duration(&self) -> Result<Duration, ContentError> {
        let duration = match &self.value {
            Time::Seconds(seconds) => Duration::try_from_secs_f64(*seconds).ok(),
            Time::Text(text) => humantime::parse_duration(text).ok(),
        };
        match duration {
            Some(duration) if !duration.is_zero() && duration.as_secs() <= MOST_SECONDS => Ok(duration),
            _ => {
                Err(self.error(format!("expected seconds up to {MOST_SECONDS}, or a time such as \"500ms\"")))
            }
        }
    }
}

fn is_function(schema: &Schema) -> bool {
    schema.callee().is_some()
}

fn texts(symbols: &Setting<Vec<Symbol>>) -> Vec<String> {
    symbols.value.iter().map(Symbol::text).collect()
}

impl PuzzleKeys {
    fn blanks(&self) -> Option<CountedBlanks> {
        match value_of(&self.whitespace)? {
            Whitespace::Words => Some(CountedBlanks::Words),
            Whitespace::Lines => Some(CountedBlanks::Lines),
        }
    }

    pub(super) fn comparison(&self, schema: &Schema) -> Result<Comparison, ContentError> {
        if let Some(tolerance) = &self.tolerance
            && !(0.0..1.0).contains(&tolerance.value)
        {
            return Err(tolerance.error("expected an error below 1, such as 1e-6"));
        }
        if let Some(absolute) = &self.absolute_error
            && (self.tolerance.is_none() || is_function(schema))
        {
            return Err(absolute.error("`absolute_error` needs a `tolerance`, and a whole program"));
        }
        let takes_any_case = self.environment().takes_any_case;
        Ok(Comparison {
            is_absolute: value_of(&self.absolute_error) == Some(true),
            blanks: self.blanks().unwrap_or_default(),
            // A function's result is no lines of words.
            order: if is_function(schema) {
                ListOrder::Exact
            } else {
                value_of(&self.order).unwrap_or_default()
            },
            ignores_case: match value_of(&self.letter_case) {
                Some(stated) => stated == LetterCase::Any,
                None => takes_any_case == TakesAnyCase::Always,
            },
            tolerance: value_of(&self.tolerance),
            tolerates_whole_numbers: false,
        })
    }

    /// How outputs are compared if the problem has no checker.
    pub(super) fn plain_checker(&self, schema: &Schema) -> Result<Box<dyn Checker>, ContentError> {
        let comparison = self.comparison(schema)?;
        if is_function(schema) {
            return Ok(Box::new(JsonComparison {
                order: value_of(&self.order).unwrap_or_default(),
                tolerance: comparison.tolerance.unwrap_or(JsonComparison::USUAL_TOLERANCE),
                blanks: self.blanks(),
                ignores_case: comparison.ignores_case,
            }));
        }
        Ok(Box::new(comparison))
    }

    pub(super) fn excluded_outputs(&self) -> Vec<String> {
        self.never_prints.as_ref().map(texts).unwrap_or_default()
    }

    pub(super) fn essentials(&self) -> Essentials {
        let mut essentials = Essentials::default();
        if let Some(denials) = &self.no_answer {
            essentials.denials = texts(denials);
        }
        essentials.has_optimum_first = value_of(&self.optimum_first) == Some(true);
        essentials
    }

    pub(super) fn options(&self, schema: &Schema) -> Result<Options, ContentError> {
        let mut options = Options::new(self.limits()?, self.contest_files(schema)?).with_long_output();
        options.allowances = self.allowances()?;
        options.is_time_guessed = self.is_guessed(GuessedKey::TimeLimit);
        options.build.judge = value_of(&self.judge);
        options.build.role = self.role(schema)?;
        Ok(options)
    }

    fn limits(&self) -> Result<Limits, ContentError> {
        let mut limits = Limits::USUAL;
        if let Some(time) = &self.time_limit {
            limits.time = time.duration()?;
        }
        if let Some(memory) = &self.memory_limit {
            if !(1..=MOST_MEMORY_MB).contains(&memory.value) {
                return Err(memory.error("expected megabytes, such as 256"));
            }
            limits.memory_mb = memory.value;
        }
        Ok(limits)
    }

    fn contest_files(&self, schema: &Schema) -> Result<Option<(String, String)>, ContentError> {
        let Some(files) = &self.files else { return Ok(None) };
        if is_function(schema) {
            return Err(files.error("`files` is for a whole program, not for a function"));
        }
        let [input, output] = files.value.clone();
        let is_name = |name: &String| Path::new(name).file_name() == Some(name.as_ref());
        if !is_name(&input) || !is_name(&output) || input == output {
            return Err(files.error("expected two file names without folders: input, then output"));
        }
        Ok(Some((input, output)))
    }

    fn allowances(&self) -> Result<Allowances, ContentError> {
        match (value_of(&self.judge), &self.extra_time) {
            (Some(Judge::Baekjoon), Some(extra_time)) if !extra_time.value => Ok(Allowances::Memory),
            (judge, Some(extra_time)) if judge != Some(Judge::Baekjoon) => {
                Err(extra_time.error("`extra_time` needs `judge = \"baekjoon\"`"))
            }
            (Some(judge), _) => Ok(judge.environment().allowances),
            (None, _) => Ok(Allowances::Unknown),
        }
    }

    fn role(&self, schema: &Schema) -> Result<Role, ContentError> {
        match (schema.callee(), &self.in_place) {
            (Some(callee), in_place) => Ok(Role::Function(Call {
                callee: callee.clone(),
                may_work_in_place: value_of(in_place) == Some(true),
            })),
            (None, Some(in_place)) => Err(in_place.error("`in_place` is for a function")),
            (None, None) => Ok(Role::Program),
        }
    }

    /// A key that the file has is no guess.
    pub(super) fn is_guessed(&self, key: GuessedKey) -> bool {
        let is_given = match key {
            GuessedKey::TimeLimit => self.time_limit.is_some(),
            GuessedKey::Tolerance => self.tolerance.is_some(),
            GuessedKey::LetterCase => self.letter_case.is_some(),
            GuessedKey::Order => false,
        };
        !is_given && self.guessed_keys.contains(&key)
    }

    pub(super) fn guesses(&self, schema: &Schema) -> Guesses {
        let doubt = |sentence: &String| Doubt {
            sentence: sentence.clone(),
            kept_if: self.kept_if.get(sentence).cloned().unwrap_or_default(),
        };
        let mut guesses = Guesses {
            unread: self.unread.iter().map(doubt).collect(),
            assumed: vec![],
            limits: self.guessed_limits.clone(),
            omissions: schema.omissions().iter().map(|omission| format!("{omission}.")).collect(),
            keys: self.guessed_keys.iter().copied().filter(|&key| self.is_guessed(key)).collect(),
        };
        for sentence in &self.assumed {
            if ON_GUESSED_LIMITS.iter().any(|start| sentence.starts_with(start)) {
                guesses.omissions.push(sentence.clone());
            } else {
                guesses.assumed.push(doubt(sentence));
            }
        }
        guesses
    }
}
