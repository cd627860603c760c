//! What a statement's samples show about the reference and about a solution.

use anyhow::{bail, ensure};
use gridiff_harness::check::{Case, Check, Checker, Fault, Outcome, RunMode, Subject, Tester, Unusable};

use super::answers::{Answers, Existence};
use super::loaded::Problem;

impl Problem {
    /// Keeps a sample to be tried first. Fails unless the reference gives its output, or runs out of time.
    pub(super) fn add_sample(
        &mut self,
        number: usize,
        case: Case,
        output: Option<&str>,
    ) -> anyhow::Result<()> {
        let answer = match self.puzzle.expected(&case.text, RunMode::Quick) {
            Ok(answer) => answer,
            Err(Unusable::Trouble(fault)) if fault.is_overload() => {
                self.notes.push(format!(
                    "Sample {number} is too much for the reference ({}), and is left out.",
                    fault.failure.detail
                ));
                return Ok(());
            }
            Err(Unusable::Trouble(fault)) => {
                bail!("the {} fails on it: {}", fault.culprit.name(), fault.failure.detail)
            }
            Err(Unusable::Excluded(objection)) => bail!("it breaks a promise of the puzzle: {objection}"),
        };
        if let Some(output) = output
            && !self.may_both_be_right(&case, output, &answer)?
        {
            ensure!(
                !answer.is_empty(),
                "the reference prints nothing, and the sample has `{}`",
                excerpt(output)
            );
            bail!(
                "the reference prints `{}`, and the sample has `{}`. If both are right, write `answers = \"several\"` in a puzzle file",
                excerpt(&answer),
                excerpt(output)
            );
        }
        self.sample_answers.push((case.text.clone(), answer));
        self.samples.push(case);
        Ok(())
    }

    fn may_both_be_right(&self, case: &Case, stated: &str, answer: &str) -> anyhow::Result<bool> {
        match &self.puzzle.checker {
            _ if self.lacks_checker() => Ok(Existence.is_same_answer(stated, answer)),
            _ if self.puzzle.is_same_answer(stated, answer) => Ok(true),
            Some(checker) => match checker.objection(&case.text, stated, answer) {
                Ok(objection) => Ok(objection.is_none()),
                Err(cause) => bail!("the checker fails on it: {cause}"),
            },
            None => Ok(false),
        }
    }

    /// Whether several answers are right, and nothing can tell which.
    pub fn lacks_checker(&self) -> bool {
        self.answers == Some(Answers::Several) && self.sources.checker.is_none()
    }

    /// A note that names a sample which the solution fails too. There is one only where some constraints were not
    /// understood, since the fault's own input may then be invalid.
    pub fn note_on_failed_sample(&self, fault: &Fault, solution: &dyn Subject) -> Option<String> {
        if self.unread.is_empty() || self.samples.iter().any(|sample| sample.text == fault.case.text) {
            return None;
        }
        let tester = Tester::new(&self.puzzle, solution);
        let fails = |sample: &&Case| matches!(tester.check((*sample).clone()), Check::Fault(_));
        let sample = self.samples.iter().find(fails)?;
        Some(format!(
            "The solution also fails on the sample `{}`, which is legal for certain.",
            excerpt(&sample.text)
        ))
    }

    /// Decides what to compare, if the problem [lacks a checker](Self::lacks_checker). A solution that gives
    /// the reference's answer to every sample chooses among answers as the reference does, so a difference is
    /// worth a look. For any other, a difference says nothing.
    pub fn adapt_to(&mut self, solution: &dyn Subject) {
        let chooses_otherwise = |(text, answer): &(String, String)| matches!(solution.run(text), Outcome::Printed(got) if !self.puzzle.is_same_answer(answer, &got));
        if self.lacks_checker() && self.sample_answers.iter().any(chooses_otherwise) {
            self.puzzle.checker = Some(Box::new(Existence));
            self.notes.push(
                "Several answers are right, so only crashes, limits and whether an answer exists were checked. For \
                 more, name a checker in a puzzle file, as in `checker = \"checker.py\"`."
                    .into(),
            );
        }
    }
}

/// The start of an output, on one line.
fn excerpt(output: &str) -> String {
    const SHOWN: usize = 100;
    let line = output.trim().replace('\n', " / ");
    line.chars()
        .take(SHOWN)
        .filter(|letter| !letter.is_control())
        .chain(line.chars().nth(SHOWN).map(|_| '…'))
        .collect()
}
