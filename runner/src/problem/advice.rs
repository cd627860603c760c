//! Which of a problem's settings a fault may rest on.

use gridiff_harness::check::{Case, Fault, Verdict};

use super::compare::number;
use super::loaded::Problem;
use super::near_miss::NearMiss;
use super::sources::Description;

impl Problem {
    /// What a fault rests on, if that is the user's own to change: a validator, or a key left at its default.
    pub fn advice_on(&self, Fault { case, expected, failure }: &Fault) -> Option<String> {
        if self.rests_on_folders_validator(case) {
            return Some("The folder's validator accepts this input.".into());
        }
        if let Some(generator) = &self.generator
            && self.samples.iter().all(|sample| sample.text != case.text)
            && let Some(advice) = generator.advice_on(&case.text)
        {
            return Some(advice);
        }
        let has_keys_to_edit =
            self.has_open_rules() && self.sources.description != Some(Description::Statement);
        if has_keys_to_edit
            && failure.verdict == Verdict::WrongAnswer
            && let Some(expected) = expected
            && !expected.is_empty()
        {
            return self.advice_on_keys(expected, &failure.printed);
        }
        None
    }

    fn rests_on_folders_validator(&self, case: &Case) -> bool {
        let Some(tests) = &self.tests else { return false };
        case.input.is_some() && !tests.fixed.contains(&case.text)
    }

    fn advice_on_keys(&self, expected: &str, got: &str) -> Option<String> {
        const SEVERAL: &str = "Are several answers right? Then it needs a checker: give --checker, or `checker = \"checker.py\"` in a puzzle file.";
        match self.near_miss(expected, got) {
            Some(NearMiss::WholeNumbers) => None,
            Some(miss) => Some(format!("{} Then a puzzle file needs {} too.", miss.question(), miss.key())),
            None if self.answers.is_some() || is_plain(expected) || is_plain(got) => None,
            None => Some(SEVERAL.into()),
        }
    }

    /// `None` if the outputs are far apart, or if the problem's own rules or checker have the last word.
    pub(super) fn near_miss(&self, expected: &str, got: &str) -> Option<NearMiss> {
        if !self.has_open_rules() {
            return None;
        }
        if self.puzzle.schema.callee().is_none() {
            return NearMiss::in_text(self.sources.comparison, expected, got);
        }
        NearMiss::in_json(expected, got)
    }

    /// Whether the keys of a puzzle file say how outputs are compared.
    pub(super) fn has_open_rules(&self) -> bool {
        self.puzzle.expertise.statement.is_none() && self.sources.checker.is_none() && self.tests.is_none()
    }
}

/// Whether the output is a number or a verdict, and so hardly one of several right answers.
fn is_plain(output: &str) -> bool {
    let output = output.trim().to_lowercase();
    number(&output).is_some() || ["yes", "no", "true", "false", "null"].contains(&&*output)
}
