//! What a puzzle file's keys say about running and judging. A key that cannot be obeyed is refused.

use std::path::Path;
use std::time::Duration;

use gridiff_harness::check::{Checker, Limits};
use toml::Spanned;

use super::error::{Checked, error_at, require};
use super::keys::{LetterCase, Time, Whitespace};
use super::parse::Parsed;
use crate::language::Call;
use crate::problem::compare::{Blanks, Comparison};
use crate::problem::compare_json::JsonComparison;
use crate::problem::guesses::{GuessedKey, Guesses};
use crate::program::{Allowances, Options};
use gridiff_reader::Doubt;
use gridiff_reader::Judge;

/// Files that were drafted without the key `guessed_limits` have these sentences in `assumed`.
const ON_GUESSED_LIMITS: [&str; 2] =
    ["These limits are the samples'", "All limits are guessed from the samples"];

pub(super) fn time(time: &Spanned<Time>) -> Checked<Duration> {
    let parsed = match time.get_ref() {
        Time::Seconds(seconds) => Duration::try_from_secs_f64(*seconds).ok(),
        Time::Text(text) => humantime::parse_duration(text).ok(),
    };
    let is_sensible = |time: &Duration| !time.is_zero() && time.as_secs() <= 600;
    parsed
        .filter(is_sensible)
        .ok_or_else(|| error_at(time, "expected seconds up to 600, or a time such as \"500ms\""))
}

impl Parsed {
    fn blanks(&self) -> Option<Blanks> {
        match self.keys.whitespace.as_ref()? {
            Whitespace::Words => Some(Blanks::Words),
            Whitespace::Lines => Some(Blanks::Lines),
        }
    }

    pub(super) fn comparison(&self) -> Checked<Comparison> {
        if let Some(tolerance) = &self.keys.tolerance {
            require(
                (0.0..1.0).contains(tolerance.get_ref()),
                tolerance,
                "expected an error below 1, such as 1e-6",
            )?;
        }
        if let Some(absolute) = &self.keys.absolute_error {
            let applies = self.keys.tolerance.is_some() && self.schema.argument_names().is_none();
            require(applies, absolute, "`absolute_error` needs a `tolerance`, and a whole program")?;
        }
        Ok(Comparison {
            is_absolute: self.keys.absolute_error.as_ref().is_some_and(|absolute| *absolute.get_ref()),
            blanks: self.blanks().unwrap_or_default(),
            ignores_case: self.keys.letter_case == Some(LetterCase::Any),
            tolerance: self.keys.tolerance.as_ref().map(|tolerance| *tolerance.get_ref()),
            tolerates_whole_numbers: false,
        })
    }

    /// How outputs are compared if the problem has no checker.
    pub(super) fn plain_checker(&self, comparison: Comparison) -> Checked<Box<dyn Checker>> {
        let order = self.statement.order.as_ref();
        if self.schema.argument_names().is_some() {
            return Ok(Box::new(JsonComparison {
                order: order.map(|order| *order.get_ref()).unwrap_or_default(),
                tolerance: comparison.tolerance.unwrap_or(JsonComparison::USUAL_TOLERANCE),
                blanks: self.blanks(),
                ignores_case: comparison.ignores_case,
            }));
        }
        match order {
            Some(order) => Err(error_at(order, "`order` is for the list that a function returns")),
            None => Ok(Box::new(comparison)),
        }
    }

    pub(super) fn options(&self) -> Checked<Options> {
        let mut options = Options::new(self.limits()?, self.files()?).with_long_output();
        options.allowances = self.allowances()?;
        options.is_time_guessed = self.is_guessed(GuessedKey::TimeLimit);
        options.build.judge = self.keys.judge;
        options.build.defines_boj = self.keys.judge == Some(Judge::Baekjoon);
        options.build.call = self.call()?;
        Ok(options)
    }

    fn limits(&self) -> Checked<Limits> {
        let mut limits = Limits::USUAL;
        if let Some(limit) = &self.keys.time_limit {
            limits.time = time(limit)?;
        }
        if let Some(memory) = &self.keys.memory_limit {
            require((1..1 << 20).contains(memory.get_ref()), memory, "expected megabytes, such as 256")?;
            limits.memory_mb = *memory.get_ref();
        }
        Ok(limits)
    }

    fn files(&self) -> Checked<Option<(String, String)>> {
        let Some(files) = &self.keys.files else { return Ok(None) };
        require(
            self.schema.argument_names().is_none(),
            files,
            "`files` is for a whole program, not for a function",
        )?;
        let [input, output] = files.get_ref().clone();
        let is_name = |name: &String| Path::new(name).file_name() == Some(name.as_ref());
        let are_names = is_name(&input) && is_name(&output) && input != output;
        require(are_names, files, "expected two file names without folders: input, then output")?;
        Ok(Some((input, output)))
    }

    fn allowances(&self) -> Checked<Allowances> {
        match (self.keys.judge, &self.keys.extra_time) {
            (Some(Judge::Baekjoon), Some(extra_time)) if !extra_time.get_ref() => Ok(Allowances::Memory),
            (Some(Judge::Baekjoon), _) => Ok(Allowances::TimeAndMemory),
            (_, Some(extra_time)) => Err(error_at(extra_time, "`extra_time` needs `judge = \"baekjoon\"`")),
            (Some(_), None) => Ok(Allowances::None),
            (None, None) => Ok(Allowances::Unknown),
        }
    }

    fn call(&self) -> Checked<Option<Call>> {
        match (self.schema.argument_names(), &self.statement.in_place) {
            (Some(names), in_place) => Ok(Some(Call {
                arguments: names.to_vec(),
                may_work_in_place: in_place.as_ref().is_some_and(|in_place| *in_place.get_ref()),
            })),
            (None, Some(in_place)) => Err(error_at(in_place, "`in_place` is for a function")),
            (None, None) => Ok(None),
        }
    }

    /// A key that the file has is no guess.
    fn is_guessed(&self, key: GuessedKey) -> bool {
        let is_given = match key {
            GuessedKey::TimeLimit => self.keys.time_limit.is_some(),
            GuessedKey::Tolerance => self.keys.tolerance.is_some(),
            GuessedKey::LetterCase => self.keys.letter_case.is_some(),
        };
        !is_given && self.statement.guessed_keys.contains(&key)
    }

    pub(super) fn guesses(&self) -> Guesses {
        let statement = &self.statement;
        let doubt = |sentence: &String| Doubt {
            sentence: sentence.clone(),
            kept_if: statement.kept_if.get(sentence).cloned().unwrap_or_default(),
        };
        let mut guesses = Guesses {
            unread: statement.unread.iter().map(doubt).collect(),
            assumed: vec![],
            limits: [&statement.guessed_limits, self.schema.omissions()].concat(),
            keys: statement.guessed_keys.iter().copied().filter(|&key| self.is_guessed(key)).collect(),
        };
        for sentence in &statement.assumed {
            if ON_GUESSED_LIMITS.iter().any(|start| sentence.starts_with(start)) {
                guesses.limits.push(sentence.clone());
            } else {
                guesses.assumed.push(doubt(sentence));
            }
        }
        guesses
    }
}
