//! Holds the reference to what is known: the outputs of the samples.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::bail;
use gridiff_harness::check::{Case, Outcome, Ruling, RunMode, Subject, Unusable};

use super::loaded::Problem;

/// A reference that is told the answers which it is too slow for.
pub(super) struct Prompted {
    reference: Arc<dyn Subject>,
    answers: HashMap<String, String>,
}

impl Prompted {
    pub(super) fn new(reference: Arc<dyn Subject>) -> Self {
        Self { reference, answers: HashMap::new() }
    }

    fn answer(&self, text: &str) -> Option<Outcome> {
        self.answers.get(text).cloned().map(Outcome::Printed)
    }
}

impl Subject for Prompted {
    fn run(&self, text: &str) -> Outcome {
        self.answer(text).unwrap_or_else(|| self.reference.run(text))
    }

    fn confirm(&self, text: &str) -> Outcome {
        self.answer(text).unwrap_or_else(|| self.reference.confirm(text))
    }

    fn give_up_shortcuts(&self) -> bool {
        self.reference.give_up_shortcuts()
    }
}

impl Problem {
    /// Keeps a sample to be tried first. Fails unless the reference gives its output, or runs out of time.
    pub(super) fn add_sample(
        &mut self,
        number: usize,
        case: Case,
        output: Option<&str>,
        prompted: &mut Prompted,
    ) -> anyhow::Result<()> {
        let answer = self.answer_to_sample(&case.text)?;
        self.has_slow_sample |= answer.is_none();
        match (answer, output) {
            (Some(answer), Some(stated)) => self.hold_to_output(&case.text, stated, &answer)?,
            (Some(_), None) => {}
            (None, Some(stated)) => {
                self.notes.push(format!(
                    "Sample {number} is too much for the reference, so its own output counts."
                ));
                prompted.answers.insert(case.text.clone(), stated.into());
            }
            (None, None) => {
                self.notes.push(format!("Sample {number} is too much for the reference, and is left out."));
                return Ok(());
            }
        }
        if let Some(output) = output {
            self.sample_outputs.push(output.into());
        }
        self.samples.push(case);
        Ok(())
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
            "the reference prints `{}`, and the sample has `{}`. If both are right, write `answers = \"several\"` in a puzzle file",
            excerpt(answer),
            excerpt(stated)
        )
    }

    pub(super) fn may_both_be_right(&self, text: &str, stated: &str, answer: &str) -> anyhow::Result<bool> {
        if self.lacks_checker() {
            return Ok(self.essentials.agree(stated, answer));
        }
        let is_excused = self.near_miss(stated, answer).is_some_and(|miss| self.guesses.may_excuse(miss));
        if is_excused || self.puzzle.is_same_answer(stated, answer) {
            return Ok(true);
        }
        let Some(checker) = &self.puzzle.checker else { return Ok(false) };
        match checker.judge(text, stated, answer) {
            Ruling::Accepted => Ok(true),
            Ruling::Rejected(_) => Ok(false),
            Ruling::Unknown(cause) => bail!("the checker fails on it: {cause}"),
        }
    }

    /// Whether the reference has finished each sample.
    pub fn has_reference_answered_samples(&self) -> bool {
        !self.has_slow_sample
    }
}

/// The start of an output, on one line.
fn excerpt(output: &str) -> String {
    const SHOWN: usize = 100;
    let line = output.trim().replace('\n', " / ");
    let mut excerpt: String = line.chars().take(SHOWN).filter(|letter| !letter.is_control()).collect();
    if line.chars().count() > SHOWN {
        excerpt.push('…');
    }
    excerpt
}
