//! The one checker: does a subject get this case right?

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::cutoff::{self, is_cut_off};
use crate::ledger::Ledger;
use crate::puzzle::{Case, Puzzle};
use crate::subject::{Failure, Outcome, Subject, Verdict};

/// A case that the subject gets wrong.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The case.
    pub case: Case,
    /// The right output.
    pub expected: String,
    /// What happened instead.
    pub failure: Failure,
}

/// What may fail beside the subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Culprit {
    Reference,
    Validator,
    Checker,
    /// No program: the run could not be made, or was interrupted.
    Runner,
}

impl Culprit {
    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Runner => "runner",
        }
    }
}

/// A case on which something other than the subject failed.
#[derive(Clone, Debug)]
pub struct Trouble {
    /// Who is to blame.
    pub culprit: Culprit,
    /// How it failed.
    pub failure: Failure,
    /// The case's text.
    pub text: String,
}

impl Trouble {
    /// Whether the case was only too much for a brute force, which is nobody's bug.
    pub(crate) fn is_overload(&self) -> bool {
        let is_too_deep = ["RecursionError", "StackOverflowError"]
            .iter()
            .any(|kind| self.failure.signature.ends_with(kind));
        is_too_deep || self.failure.verdict.is_at_a_limit()
    }
}

/// Why a case has no right answer to compare with.
#[derive(Clone, Debug)]
pub enum Unusable {
    /// It breaks this promise of the statement.
    Excluded(String),
    /// There is no telling.
    Trouble(Trouble),
}

/// The result of one check.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Check {
    Pass,
    Fault(Fault),
    Unusable(Unusable),
}

/// Which of a subject's two ways of running to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rigor {
    /// [`Subject::run`].
    Quick,
    /// [`Subject::confirm`].
    Confirmed,
}

impl Rigor {
    fn run(self, subject: &dyn Subject, text: &str) -> Outcome {
        match self {
            // Even handing over a huge input takes a while.
            _ if is_cut_off() => Outcome::Aborted("stopped".into()),
            Self::Quick => subject.run(text),
            Self::Confirmed => subject.confirm(text),
        }
    }
}

/// When to stop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline<'a> {
    /// A point in time.
    pub at: Option<Instant>,
    /// A flag that a signal handler sets.
    pub interrupted: Option<&'a AtomicBool>,
}

impl Deadline<'_> {
    pub(crate) fn is_interrupted(self) -> bool {
        self.interrupted.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub(crate) fn has_passed(self) -> bool {
        self.is_interrupted() || self.at.is_some_and(|at| Instant::now() >= at)
    }

    /// Does the work, which is cut off when this deadline passes.
    pub(crate) fn cut_off<T>(self, work: impl FnOnce() -> T) -> T {
        cutoff::until(|| self.has_passed(), work)
    }

    /// This deadline, or an earlier one that leaves that time.
    pub(crate) fn within(self, time: Option<Duration>) -> Self {
        let soon = time.and_then(|time| Instant::now().checked_add(time));
        Self { at: self.at.into_iter().chain(soon).min(), ..self }
    }

    /// The deadline that leaves this share of the time that is left.
    pub(crate) fn share(self, share: f64) -> Self {
        let now = Instant::now();
        Self { at: self.at.map(|at| now + at.saturating_duration_since(now).mul_f64(share)), ..self }
    }
}

impl Puzzle {
    /// Fails if the text breaks a promise. The oracle runs only where a promise is about its answer.
    pub fn check_promises(&self, text: &str) -> Result<(), Unusable> {
        if self.never_prints.is_empty() {
            self.check_guard(text)
        } else {
            self.expected(text, Rigor::Confirmed).map(drop)
        }
    }

    fn check_guard(&self, text: &str) -> Result<(), Unusable> {
        let objection = self.guard.as_ref().map_or(Ok(None), |guard| guard.objection(text));
        objection
            .map_err(|cause| trouble(Culprit::Validator, cause, text))?
            .map_or(Ok(()), |objection| Err(Unusable::Excluded(objection)))
    }

    /// The right output for the text, unless it breaks a promise.
    pub fn expected(&self, text: &str, rigor: Rigor) -> Result<String, Unusable> {
        self.check_guard(text)?;
        self.ask_oracle(text, rigor)
    }

    fn ask_oracle(&self, text: &str, rigor: Rigor) -> Result<String, Unusable> {
        let failure = match rigor.run(self.oracle.as_ref(), text) {
            Outcome::Aborted(cause) => return Err(trouble(Culprit::Runner, cause, text)),
            Outcome::Failed(failure) => failure,
            Outcome::Printed(output) => {
                let is_printed = |answer: &&String| output.lines().any(|line| same_words(line, answer));
                return match self.never_prints.iter().find(is_printed) {
                    Some(answer) => Err(Unusable::Excluded(format!("the reference prints `{answer}`"))),
                    None => Ok(output.trim_end().into()),
                };
            }
        };
        Err(Unusable::Trouble(Trouble { culprit: Culprit::Reference, failure, text: text.into() }))
    }

    pub(crate) fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        self.judge
            .as_ref()
            .map_or_else(|| same_words(expected, got), |judge| judge.is_same_answer(expected, got))
    }

    /// What is wrong with the outcome of a run on the text, if anything.
    pub(crate) fn assess(
        &self,
        text: &str,
        expected: &str,
        outcome: Outcome,
    ) -> Result<Option<Failure>, Unusable> {
        let got = match outcome {
            Outcome::Printed(got) if self.is_same_answer(expected, &got) => return Ok(None),
            Outcome::Printed(got) => got,
            Outcome::Failed(failure) => return Ok(Some(failure)),
            Outcome::Aborted(cause) => return Err(trouble(Culprit::Runner, cause, text)),
        };
        let failure = match &self.judge {
            _ if got.trim().is_empty() => Some(Failure::new(Verdict::BadOutput, "it printed nothing")),
            Some(judge) => judge
                .objection(text, expected, &got)
                .map_err(|cause| trouble(Culprit::Checker, cause, text))?,
            None => Some(Failure::new(Verdict::WrongAnswer, "")),
        };
        Ok(failure.map(|failure| Failure { printed: got.trim_end().into(), ..failure }))
    }
}

fn no_answer_after(time: Duration) -> Failure {
    Failure::new(Verdict::Timeout, format!("no answer after {:.1} s", time.as_secs_f64()))
}

pub(crate) fn trouble(culprit: Culprit, cause: String, text: &str) -> Unusable {
    Unusable::Trouble(Trouble { culprit, failure: Failure::new(Verdict::Crash, cause), text: text.into() })
}

/// Whether two outputs are the same answer: only their blanks may differ.
pub fn same_words(one: &str, other: &str) -> bool {
    one.split_ascii_whitespace().eq(other.split_ascii_whitespace())
}

/// A subject held against a puzzle.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) subject: &'a dyn Subject,
    pub(crate) rigor: Rigor,
    pub(crate) jobs: usize,
    /// Counts the cases on which the subject was judged.
    pub(crate) tally: Option<&'a AtomicU64>,
    /// Records the others, and the smallest failure.
    pub(crate) ledger: Option<&'a Ledger>,
    /// How long to wait for the validator, and for the reference, before a case is left out.
    pub(crate) patience: Option<Duration>,
}

impl<'a> Checker<'a> {
    /// Checks quickly, on the calling thread.
    pub fn new(puzzle: &'a Puzzle, subject: &'a dyn Subject) -> Self {
        Self { puzzle, subject, rigor: Rigor::Quick, jobs: 1, tally: None, ledger: None, patience: None }
    }

    /// The same checker with [`Rigor::Confirmed`].
    pub fn confirming(self) -> Self {
        Self { rigor: Rigor::Confirmed, ..self }
    }

    /// Runs the oracle and the subject on one case.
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
        self.ask(Culprit::Validator, || self.puzzle.check_guard(text))?;
        let answer = self.ask(Culprit::Reference, || self.puzzle.ask_oracle(text, self.rigor))?;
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
            if let Unusable::Trouble(trouble) = &mut unusable
                && is_late()
            {
                (trouble.culprit, trouble.failure) = (helper, no_answer_after(patience));
            }
            self.leave_out(helper, unusable)
        })
    }

    fn leave_out(&self, asked: Culprit, mut unusable: Unusable) -> Unusable {
        match (&mut unusable, self.ledger) {
            // A program that we stopped is not to blame.
            (Unusable::Trouble(trouble), _) if is_cut_off() => trouble.culprit = Culprit::Runner,
            (unusable, Some(ledger)) => ledger.leave_out(asked, unusable),
            (_, None) => {}
        }
        unusable
    }

    /// Runs the subject, and says what is wrong with the outcome, if anything.
    pub(crate) fn assess(&self, case: &Case, expected: &str) -> Result<Option<Failure>, Unusable> {
        /// A checker that is cut off after this long is stuck, and not merely unlucky.
        const STUCK: Duration = Duration::from_secs(1);
        let outcome = self.rigor.run(self.subject, &case.text);
        let started = Instant::now();
        let failure = self.puzzle.assess(&case.text, expected, outcome).map_err(|mut unusable| {
            match &mut unusable {
                Unusable::Trouble(Trouble { culprit: Culprit::Checker, failure, .. }) if is_cut_off() => {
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
