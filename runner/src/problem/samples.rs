//! Holds the reference to what is known: the outputs of the samples.

use anyhow::bail;
use gridiff_harness::check::{Case, Failure, Ruling, RunMode, Unusable};

use super::loaded::Problem;
use super::stated::{Stated, excerpt};

impl Problem {
    /// Keeps a sample to be tried first. Returns what the reference must be told of it.
    pub(super) fn add_sample(
        &mut self,
        number: usize,
        case: Case,
        output: Option<&str>,
    ) -> anyhow::Result<Option<Stated>> {
        let is_answered = self.hold_to_sample(&case.text, output)?;
        if !is_answered && !self.puzzle.lacks_answers {
            self.has_slow_sample = true;
            let consequence = if output.is_some() { "so its own output counts" } else { "and is left out" };
            self.notes.push(format!("Sample {number} is too much for the reference, {consequence}."));
            if output.is_none() {
                return Ok(None);
            }
        }
        let stated = output.map(|output| self.add_stated(&case.text, output));
        self.samples.push(case);
        Ok(if is_answered { None } else { stated })
    }

    pub(super) fn add_stated(&mut self, input: &str, output: &str) -> Stated {
        let stated = Stated { input: input.into(), output: output.into() };
        self.stated.push(stated.clone());
        stated
    }

    /// Fails if one of the problem's programs is at odds with a sample. Returns whether the reference has answered it.
    pub(super) fn hold_to_sample(&self, text: &str, output: Option<&str>) -> anyhow::Result<bool> {
        let answer = self.answer_to_sample(text)?;
        match (&answer, output) {
            (_, Some(stated)) if self.puzzle.lacks_answers => self.hold_checker_to_output(text, stated)?,
            (Some(answer), Some(stated)) => self.hold_to_output(text, stated, answer)?,
            _ => {}
        }
        Ok(answer.is_some() && !self.puzzle.lacks_answers)
    }

    fn hold_checker_to_output(&self, text: &str, stated: &str) -> anyhow::Result<()> {
        let Some(checker) = self.puzzle.checker.as_ref().filter(|checker| !checker.needs_answer()) else {
            return Ok(());
        };
        match checker.judge(text, "", stated) {
            Ruling::Accepted => Ok(()),
            Ruling::Rejected(Failure { detail: cause, .. }) | Ruling::Unknown(cause) => {
                bail!("without a reference, the checker does not accept its output: {cause}")
            }
        }
    }

    /// The reference's answer, or `None` if the input is too much for it.
    fn answer_to_sample(&self, text: &str) -> anyhow::Result<Option<String>> {
        match self.puzzle.expected(text, RunMode::Quick) {
            Ok(answer) => Ok(Some(answer)),
            Err(Unusable::Trouble(fault)) if fault.is_overload() => Ok(None),
            Err(Unusable::Trouble(fault)) => {
                bail!("the {} fails on it: {}", fault.culprit.name(), fault.failure.detail)
            }
            Err(Unusable::Excluded(objection)) => bail!("it breaks a promise of the puzzle: {objection}"),
        }
    }

    /// Fails unless the reference's answer may be as right as the stated output.
    fn hold_to_output(&self, text: &str, stated: &str, answer: &str) -> anyhow::Result<()> {
        if self.may_both_be_right(text, stated, answer)? {
            return Ok(());
        }
        if answer.is_empty() {
            bail!("the reference prints nothing, and the sample has `{}`", excerpt(stated));
        }
        bail!(
            "the reference prints `{}`, and the sample has `{}`. If both are right, give --checker or --answers, or write `answers = \"several\"` in a puzzle file",
            excerpt(answer),
            excerpt(stated)
        )
    }

    pub(super) fn may_both_be_right(&self, text: &str, stated: &str, answer: &str) -> anyhow::Result<bool> {
        if self.lacks_checker() {
            return Ok(self.essentials.agree(stated, answer));
        }
        if self.is_excused(stated, answer) || self.puzzle.is_same_answer(stated, answer) {
            return Ok(true);
        }
        let Some(checker) = &self.puzzle.checker else { return Ok(false) };
        match checker.judge(text, stated, answer) {
            Ruling::Accepted => Ok(true),
            Ruling::Rejected(_) => Ok(false),
            Ruling::Unknown(cause) => bail!("the checker fails on it: {cause}"),
        }
    }

    /// Whether two outputs differ only in what the judge may well ignore.
    pub(super) fn is_excused(&self, one: &str, other: &str) -> bool {
        self.near_miss(one, other).is_some_and(|miss| self.guesses.may_excuse(miss))
    }

    /// Whether the reference has finished each sample.
    pub fn has_reference_answered_samples(&self) -> bool {
        !self.has_slow_sample
    }
}
