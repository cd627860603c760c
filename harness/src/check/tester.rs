//! The one test: does a subject get this case right?

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::case::{Case, Check, Culprit, Fault, HelperFault, Unusable};
use super::cutoff::{self, is_cut_off};
use super::failure::{Failure, Verdict};
use super::ledger::Ledger;
use super::puzzle::Puzzle;
use super::subject::{RunMode, Subject};

fn no_answer_after(time: Duration) -> Failure {
    Failure::new(Verdict::Timeout, format!("no answer after {:.1} s", time.as_secs_f64()))
}

/// A subject held against a puzzle.
#[derive(Clone, Copy)]
pub struct Tester<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub subject: &'a dyn Subject,
    pub mode: RunMode,
    pub jobs: usize,
    /// Counts the cases on which the subject was judged.
    pub tally: Option<&'a AtomicU64>,
    /// Records the others, and the smallest failure.
    pub ledger: Option<&'a Ledger>,
    /// How long to wait for the validator, and for the reference, before a case is left out.
    pub patience: Option<Duration>,
}

impl<'a> Tester<'a> {
    /// Checks quickly, on the calling thread.
    pub fn new(puzzle: &'a Puzzle<'a>, subject: &'a dyn Subject) -> Self {
        Self { puzzle, subject, mode: RunMode::Quick, jobs: 1, tally: None, ledger: None, patience: None }
    }

    /// The same tester with [`RunMode::Confirmed`].
    pub fn confirming(self) -> Self {
        Self { mode: RunMode::Confirmed, ..self }
    }

    /// Runs the reference and the subject on one case.
    pub fn check(&self, case: Case) -> Check {
        match self.expected(&case.text) {
            Ok(expected) => self.check_against(case, expected),
            Err(unusable) => Check::Unusable(unusable),
        }
    }

    /// Runs the subject on a case whose right output is known.
    pub fn check_against(&self, case: Case, expected: String) -> Check {
        match self.assess(&case, &expected) {
            Ok(None) => Check::Pass,
            Ok(Some(failure)) => Check::Fault(Fault { case, expected, failure }),
            Err(unusable) => Check::Unusable(unusable),
        }
    }

    /// The right output, unless the case is left out.
    pub(crate) fn expected(&self, text: &str) -> Result<String, Unusable> {
        let started = Instant::now();
        self.ask(Culprit::Validator, || self.puzzle.ask_validator(text))?;
        let answer = self.ask(Culprit::Reference, || self.puzzle.ask_reference(text, self.mode))?;
        self.ledger.inspect(|ledger| ledger.note_answer(text, started.elapsed()));
        Ok(answer)
    }

    fn ask<T>(&self, helper: Culprit, question: impl FnOnce() -> Result<T, Unusable>) -> Result<T, Unusable> {
        let Some(patience) = self.patience else {
            return question().map_err(|unusable| self.leave_out(helper, unusable));
        };
        // A validator is seldom stuck, only built without optimization.
        let patience = if helper == Culprit::Validator { 2 * patience } else { patience };
        let started = Instant::now();
        let is_late = || started.elapsed() >= patience;
        cutoff::until(is_late, question).map_err(|mut unusable| {
            if let Unusable::Trouble(fault) = &mut unusable
                && is_late()
            {
                (fault.culprit, fault.failure) = (helper, no_answer_after(patience));
            }
            self.leave_out(helper, unusable)
        })
    }

    fn leave_out(&self, asked: Culprit, mut unusable: Unusable) -> Unusable {
        match (&mut unusable, self.ledger) {
            // A program that we stopped is not to blame.
            (Unusable::Trouble(fault), _) if is_cut_off() => fault.culprit = Culprit::Runner,
            (unusable, Some(ledger)) => ledger.leave_out(asked, unusable),
            (_, None) => {}
        }
        unusable
    }

    /// Runs the subject, and says what is wrong with the outcome, if anything.
    pub(crate) fn assess(&self, case: &Case, expected: &str) -> Result<Option<Failure>, Unusable> {
        /// A checker that is cut off after this long is stuck, and not merely unlucky.
        const STUCK: Duration = Duration::from_secs(1);
        let outcome = self.mode.run(self.subject, &case.text);
        let started = Instant::now();
        let failure = self.puzzle.assess(&case.text, expected, outcome).map_err(|mut unusable| {
            match &mut unusable {
                Unusable::Trouble(HelperFault { culprit: Culprit::Checker, failure, .. }) if is_cut_off() => {
                    if started.elapsed() < STUCK {
                        return unusable;
                    }
                    *failure = no_answer_after(started.elapsed());
                }
                _ if is_cut_off() => return unusable,
                _ => {}
            }
            self.ledger.inspect(|ledger| ledger.leave_out(Culprit::Checker, &unusable));
            unusable
        })?;
        if let Some(tally) = self.tally {
            tally.fetch_add(1, Ordering::Relaxed);
        }
        if let (Some(ledger), Some(failure)) = (self.ledger, &failure) {
            ledger.note_failure(case, failure.verdict);
        }
        Ok(failure)
    }
}
