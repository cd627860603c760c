//! Holds the reference to what is known: the outputs of the samples, and that there is any output at all.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use gridiff_harness::check::{Case, Outcome, Puzzle, Ruling, RunMode, Subject, Unusable};
use gridiff_harness::input::Random;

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
        if let Some(answer) = self.answer_to_sample(&case.text)? {
            if let Some(stated) = output {
                self.hold_to_output(&case.text, stated, &answer)?;
            }
        } else {
            self.has_slow_sample = true;
            let Some(output) = output else {
                self.notes.push(format!("Sample {number} is too much for the reference, and is left out."));
                return Ok(());
            };
            self.notes
                .push(format!("Sample {number} is too much for the reference, so its own output counts."));
            prompted.answers.insert(case.text.clone(), output.into());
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

    /// Fails if the reference prints nothing on any input, since every solution would then be judged by that.
    pub fn ensure_reference_answers(&self) -> anyhow::Result<()> {
        const MOST_PROBES: usize = 300;
        const PATIENCE: Duration = Duration::from_secs(2);
        if self.sources.reference.is_none() || self.sources.checker.is_some() {
            return Ok(());
        }
        let started = Instant::now();
        let mut silent_runs = 0;
        let own_tests = self.tests.iter().flat_map(|tests| tests.fixed.iter().cloned());
        let samples = self.samples.iter().map(|sample| sample.text.clone());
        for text in samples.chain(own_tests).chain(small_inputs(&self.puzzle, MOST_PROBES)) {
            match self.puzzle.expected(&text, RunMode::Quick) {
                Ok(answer) if answer.is_empty() => silent_runs += 1,
                Ok(_) => return Ok(()),
                Err(_) => {}
            }
            if started.elapsed() > PATIENCE {
                break;
            }
        }
        ensure!(
            silent_runs == 0,
            "the reference prints nothing, on each of the {silent_runs} inputs that were tried. It must write its answer \
             to standard output"
        );
        Ok(())
    }
}

/// The results of that many tries, which are the same each time.
pub(super) fn small_inputs<'a>(puzzle: &'a Puzzle, tries: usize) -> impl Iterator<Item = String> + 'a {
    const LONGEST: usize = 30;
    let mut random = Random::new(0);
    let tries = if puzzle.schema.is_opaque() { 0 } else { tries };
    let inputs = (0..tries).filter_map(move |turn| puzzle.generate_up_to(2 + turn % LONGEST, &mut random));
    inputs.map(|input| puzzle.write(&input))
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
