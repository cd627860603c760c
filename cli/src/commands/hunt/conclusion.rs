//! What a hunt may claim. Exit 0 and exit 1 each need grounds, and anything else is undecided.

use anyhow::bail;
use gridiff_harness::search::Report;
use gridiff_runner::problem::{Problem, Question, Remedy, Scrutiny};

use super::args::HuntCommand;
use crate::{Status, blame};

pub(super) enum Conclusion {
    /// The report has a finding.
    Fault,
    NoneFound,
    Undecided(Question),
}

impl Conclusion {
    pub(super) fn status(&self) -> Status {
        match self {
            Self::Fault => Status::FaultFound,
            Self::NoneFound => Status::Done,
            Self::Undecided(_) => Status::Undecided,
        }
    }
}

/// All that a conclusion rests on.
pub(super) struct Grounds<'a> {
    pub(super) command: &'a HuntCommand,
    pub(super) problem: &'a Problem,
    pub(super) scrutiny: &'a Scrutiny<'a>,
    pub(super) report: &'a Report,
    pub(super) was_interrupted: bool,
}

fn needs_time(text: &str) -> Conclusion {
    Conclusion::Undecided(Question::new(text, Remedy::SearchLonger))
}

impl Grounds<'_> {
    /// Fails if the hunt could not be held.
    pub(super) fn conclude(&self) -> anyhow::Result<Conclusion> {
        let report = self.report;
        if !report.findings.is_empty() {
            return Ok(Conclusion::Fault);
        }
        if let Some(fault) = &report.blame {
            return Err(blame::helper_fault(fault));
        }
        if let Some(suspect) = &report.suspect {
            if let Some(question) = self.scrutiny.question(&suspect.fault) {
                return Ok(Conclusion::Undecided(question));
            }
            // Only the choice of an interpreter leaves in doubt what is certain otherwise.
            let text = "It is in time under PyPy. Is it submitted for CPython?";
            return Ok(Conclusion::Undecided(Question::new(text, Remedy::NameInterpreter)));
        }
        if report.has_unconfirmed {
            return Ok(needs_time(
                "A run failed, but was not confirmed. Does it fail again, given the time?",
            ));
        }
        if let Some(question) = self.problem.question_on_references() {
            return Ok(Conclusion::Undecided(question));
        }
        if self.command.from.is_some() && !self.command.all && !self.was_interrupted {
            return Ok(self.about_unchecked_answers().map_or(Conclusion::NoneFound, Conclusion::Undecided));
        }
        if let Some(question) = self.about_crashing_reference()? {
            return Ok(Conclusion::Undecided(question));
        }
        self.ensure_helpers_let_some_through()?;
        if let Some(question) = self.about_unchecked_answers() {
            return Ok(Conclusion::Undecided(question));
        }
        if !self.problem.rests_on_generator()
            && let Some(question) = self.about_guessed_limits().or_else(|| self.about_omissions())
        {
            return Ok(Conclusion::Undecided(question));
        }
        if !self.has_judged_enough() {
            return Ok(needs_time("Too few different inputs were judged. Is it right on more?"));
        }
        Ok(Conclusion::NoneFound)
    }

    fn has_judged_enough(&self) -> bool {
        let judged = self.report.judged;
        let runs: u64 = self.report.covered.iter().map(|(_, count)| count).sum();
        let has_met_count = judged > 0 && self.command.cases.is_some_and(|cases| runs >= cases.get());
        let has_judged_all = self.report.is_exhaustive || (self.problem.has_no_input() && judged > 0);
        self.report.has_judged_many || has_met_count || has_judged_all
    }

    fn about_unchecked_answers(&self) -> Option<Question> {
        if self.problem.puzzle.judges_every_output() {
            return None;
        }
        let remedy = if self.problem.lacks_checker() { Remedy::WriteChecker } else { Remedy::GiveReference };
        Some(Question::new("No reference or checker was there to judge its answers. Are they right?", remedy))
    }

    fn about_guessed_limits(&self) -> Option<Question> {
        let limits = self.problem.guessed_limits();
        if limits.is_empty() {
            return None;
        }
        let text = format!(
            "Only inputs with {} were tried, which is a guess. What does the statement allow?",
            limits.join(", ")
        );
        let advice = "Write the true limits in the schema, and remove `guessed_limits`.";
        Some(Question::new(text, Remedy::Edit(advice.into())))
    }

    fn about_omissions(&self) -> Option<Question> {
        let omissions = self.problem.omissions();
        if omissions.is_empty() {
            return None;
        }
        let text = format!("Some inputs were never tried. {} Is it right on them?", omissions.join(" "));
        Some(Question::new(text, Remedy::Edit("Describe them in the schema, or rule them out.".into())))
    }

    /// A reference that crashes on most inputs is broken, unless they break a promise.
    fn about_crashing_reference(&self) -> anyhow::Result<Option<Question>> {
        let Some((count, fault)) = self.report.reference_crashes() else { return Ok(None) };
        if count <= self.report.judged || self.problem.tests.is_some() {
            return Ok(None);
        }
        match (self.problem.first_doubt(), self.report.has_judged_many) {
            (Some(_), true) => Ok(None),
            (None, false) => Err(blame::helper_fault(fault)),
            (Some(_), false) | (None, true) => Ok(Some(Question::new(
                format!(
                    "The reference crashes on {count} inputs, which are most. Which promise do they break?"
                ),
                Remedy::Edit("State it in the schema or in a validator, or mend the reference.".into()),
            ))),
        }
    }

    /// Fails if the problem's own programs kept every input from being judged.
    fn ensure_helpers_let_some_through(&self) -> anyhow::Result<()> {
        if self.report.judged > 0 || self.was_interrupted {
            return Ok(());
        }
        let cause = if self.report.left_out().unanswered > 0 {
            "the reference or the validator finishes none in time".into()
        } else if let Some(objection) = &self.report.objection {
            format!("none keeps the puzzle's promises; {objection}")
        } else {
            return Ok(());
        };
        let notes = [self.report.notes(), self.problem.notes_so_far()].concat();
        bail!("no input was judged: {cause}\n{}", notes.join("\n"))
    }
}
