//! The one test: does a subject get this case right?

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::case::{Case, Check, Culprit, Fault, HelperFault, Unusable};
use super::cutoff::{self, is_cut_off};
use super::failure::{Failure, Signature, Verdict};
use super::ledger::{Ledger, SMALL_BYTES};
use super::puzzle::Puzzle;
use super::subject::{RunMode, Subject};

fn no_answer_after(time: Duration) -> Failure {
    Failure::new(Verdict::Timeout, format!("no answer after {:.1} s", time.as_secs_f64()))
}

/// Cuts the helper off after that time, which then counts as its timeout.
fn ask_within<T>(
    patience: Duration,
    helper: Culprit,
    question: impl FnOnce() -> Result<T, Unusable>,
) -> Result<T, Unusable> {
    let started = Instant::now();
    let is_late = || started.elapsed() >= patience;
    let mut answer = cutoff::until(is_late, question);
    if let Err(Unusable::Trouble(fault)) = &mut answer
        && is_late()
    {
        fault.culprit = helper;
        fault.failure = no_answer_after(patience);
    }
    answer
}

/// A brute force often has short arrays. Any other crash may be its way to refuse an illegal input.
fn has_outgrown_arrays(fault: &HelperFault) -> bool {
    const SEGMENTATION_FAULT: Signature = Signature::Signal(11);
    fault.text.len() > SMALL_BYTES && fault.failure.signature == SEGMENTATION_FAULT
}

/// A subject held against a puzzle.
#[derive(Clone, Copy)]
pub struct Tester<'a> {
    pub(crate) puzzle: &'a Puzzle<'a>,
    pub(crate) subject: &'a dyn Subject,
    pub(crate) mode: RunMode,
    pub(crate) jobs: usize,
    /// Counts the cases on which the subject was judged.
    pub(crate) tally: Option<&'a AtomicU64>,
    /// Records the others, and the smallest failure.
    pub(crate) ledger: Option<&'a Ledger>,
    /// How long to wait for the validator, and for the reference, before a case is left out.
    pub(crate) patience: Option<Duration>,
    /// Whether a case that is too much for the reference is left out. If not, the subject is still held to its limits.
    pub(crate) needs_answer: bool,
}

impl<'a> Tester<'a> {
    /// Checks quickly, on the calling thread.
    pub fn new(puzzle: &'a Puzzle<'a>, subject: &'a dyn Subject) -> Self {
        Self {
            puzzle,
            subject,
            mode: RunMode::Quick,
            jobs: 1,
            tally: None,
            ledger: None,
            patience: None,
            needs_answer: true,
        }
    }

    /// The same tester with [`RunMode::Confirmed`].
    pub fn confirming(self) -> Self {
        Self { mode: RunMode::Confirmed, ..self }
    }

    /// The same tester, for cases that may be too much for the reference.
    pub(crate) fn not_needing_answers(self) -> Self {
        Self { needs_answer: self.puzzle.has_promise_on_answer(), ..self }
    }

    /// Runs the reference and the subject on one case.
    pub fn check(&self, case: Case) -> Check {
        if !self.needs_answer {
            return self.check_alone(case).unwrap_or_else(Check::Unusable);
        }
        match self.expected(&case.text) {
            Ok(expected) => self.check_against(case, expected),
            Err(unusable) => Check::Unusable(unusable),
        }
    }

    /// Asks the reference only if the subject fails: its answer may show that the case is illegal.
    fn check_alone(&self, case: Case) -> Result<Check, Unusable> {
        self.validate(&case.text)?;
        let Some(failure) = self.assess(&case, None)? else { return Ok(Check::Pass) };
        let expected = self.answer_if_any(&case.text)?;
        Ok(Check::Fault(Fault { case, expected, failure }))
    }

    /// Runs the subject on a case about which the reference has been asked.
    pub fn check_against(&self, case: Case, expected: Option<String>) -> Check {
        match self.assess(&case, expected.as_deref()) {
            Ok(None) => Check::Pass,
            Ok(Some(failure)) => Check::Fault(Fault { case, expected, failure }),
            Err(unusable) => Check::Unusable(unusable),
        }
    }

    /// The right output if it is known, unless the case is left out.
    pub(crate) fn expected(&self, text: &str) -> Result<Option<String>, Unusable> {
        let started = Instant::now();
        self.validate(text)?;
        let output = self.ask_reference(text)?;
        if let Some(ledger) = self.ledger {
            ledger.note_answer(text, started.elapsed());
        }
        Ok(self.puzzle.known_answer(output))
    }

    pub(crate) fn validate(&self, text: &str) -> Result<(), Unusable> {
        self.ask(Culprit::Validator, || self.puzzle.ask_validator(text))
    }

    /// The right output for a valid text, or `None` if that is too much for the reference.
    pub(crate) fn answer_if_any(&self, text: &str) -> Result<Option<String>, Unusable> {
        let unrecorded = Self { ledger: None, ..*self };
        match unrecorded.ask_reference(text) {
            Ok(output) => Ok(self.puzzle.known_answer(output)),
            Err(Unusable::Trouble(fault)) if fault.is_overload() || has_outgrown_arrays(&fault) => Ok(None),
            Err(unusable) => Err(self.leave_out(Culprit::Reference, unusable)),
        }
    }

    fn ask_reference(&self, text: &str) -> Result<String, Unusable> {
        self.ask(Culprit::Reference, || self.puzzle.ask_reference(text, self.mode))
    }

    fn ask<T>(&self, helper: Culprit, question: impl FnOnce() -> Result<T, Unusable>) -> Result<T, Unusable> {
        let answer = match self.patience {
            None => question(),
            // A validator is seldom stuck, only built without optimization.
            Some(patience) if helper == Culprit::Validator => ask_within(2 * patience, helper, question),
            Some(patience) => ask_within(patience, helper, question),
        };
        answer.map_err(|unusable| self.leave_out(helper, unusable))
    }

    fn leave_out(&self, asked: Culprit, mut unusable: Unusable) -> Unusable {
        if let Unusable::Trouble(fault) = &mut unusable
            && is_cut_off()
        {
            // A program that we stopped is not to blame.
            fault.culprit = Culprit::Runner;
        } else if let Some(ledger) = self.ledger {
            ledger.leave_out(asked, &unusable);
        }
        unusable
    }

    /// For a case whose outcome could not be assessed in that time.
    fn leave_unassessed(&self, mut unusable: Unusable, took: Duration) -> Unusable {
        /// A checker that is cut off after this long is stuck, and not merely unlucky.
        const STUCK: Duration = Duration::from_secs(1);
        if is_cut_off() {
            match &mut unusable {
                Unusable::Trouble(fault) if fault.culprit == Culprit::Checker && took >= STUCK => {
                    fault.failure = no_answer_after(took);
                }
                _ => return unusable,
            }
        }
        if let Some(ledger) = self.ledger {
            ledger.leave_out(Culprit::Checker, &unusable);
        }
        unusable
    }

    /// Runs the subject, and says what is wrong with the outcome, if anything.
    pub(crate) fn assess(&self, case: &Case, expected: Option<&str>) -> Result<Option<Failure>, Unusable> {
        let outcome = self.mode.run(self.subject, &case.text);
        let started = Instant::now();
        let failure = match self.puzzle.assess(&case.text, expected, outcome) {
            Ok(failure) => failure,
            Err(unusable) => return Err(self.leave_unassessed(unusable, started.elapsed())),
        };
        if let Some(tally) = self.tally {
            tally.fetch_add(1, Ordering::Relaxed);
        }
        if let (Some(ledger), Some(failure)) = (self.ledger, &failure) {
            ledger.note_failure(case, failure.verdict);
        }
        Ok(failure)
    }
}
