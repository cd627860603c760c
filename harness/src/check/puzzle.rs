//! A problem as one value, which is all that the search knows of it.

use std::io::Read;
use std::time::Duration;

use super::case::{Case, Culprit, Fault, HelperFault, Unusable, helper_fault};
use super::expertise::Expertise;
use super::failure::{Failure, Verdict};
use super::helpers::{Checker, Ruling, Validator, Validity, same_words};
use super::route::Route;
use super::subject::{Outcome, RunMode, Subject};
use crate::input::{Grid, Input, ReadError, Schema, Sizes};

/// What the judge allows a compiled solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time for one input.
    pub time: Duration,
    /// Peak resident memory in MB of 2^20 bytes.
    pub memory_mb: u64,
}

impl Limits {
    /// For a problem that states none.
    pub const USUAL: Self = Self { time: Duration::from_secs(2), memory_mb: 256 };
}

/// A problem: its valid inputs, and where right answers come from.
pub struct Puzzle<'a> {
    /// The short name.
    pub name: String,
    /// The valid inputs, and how they are written.
    pub schema: Schema,
    /// If the schema was inferred and is wider than the truth: one with the same lines, and with all that the
    /// samples have in common.
    pub narrow_schema: Option<Schema>,
    /// Whether the schema lacks some of the problem's promises. An input on which the reference fails is then
    /// taken to break one, and is left out.
    pub lacks_promises: bool,
    /// Whether some of the schema's limits are guesses, so that the judge may allow inputs that it does not.
    pub has_guessed_limits: bool,
    /// Whether the reference knows only a few answers, and prints nothing for all others.
    pub lacks_answers: bool,
    /// The judge's limits.
    pub limits: Limits,
    /// The contest's input and output file names.
    pub files: Option<(String, String)>,
    /// The source of right answers.
    pub reference: Box<dyn Subject + 'a>,
    /// Answers that mean that the input breaks a promise.
    pub never_prints: Vec<String>,
    /// Whether the answers are decimals. A reference that prints NaN then shows that the input has no answer.
    pub has_decimal_answers: bool,
    /// Further promises.
    pub validator: Option<Box<dyn Validator + 'a>>,
    /// Without one, outputs are compared word by word.
    pub checker: Option<Box<dyn Checker + 'a>>,
    /// What is known about this very problem.
    pub expertise: Expertise,
    /// Inputs that have shown a bug before, or are likely to; the simplest first.
    pub stored: Vec<Input>,
}

impl<'a> Puzzle<'a> {
    /// A puzzle with the usual limits, whose outputs are compared word by word.
    pub fn new(name: impl Into<String>, schema: Schema, reference: Box<dyn Subject + 'a>) -> Self {
        Self {
            name: name.into(),
            schema,
            narrow_schema: None,
            lacks_promises: false,
            has_guessed_limits: false,
            lacks_answers: false,
            limits: Limits::USUAL,
            files: None,
            reference,
            never_prints: vec![],
            has_decimal_answers: false,
            validator: None,
            checker: None,
            expertise: Expertise::default(),
            stored: vec![],
        }
    }

    /// The narrow schema, where there is one, or else the schema.
    pub fn narrowest_schema(&self) -> &Schema {
        self.narrow_schema.as_ref().unwrap_or(&self.schema)
    }

    /// Whether the problem may have inputs that the schema does not, so that no enumeration proves anything.
    pub(crate) fn may_be_too_narrow(&self) -> bool {
        self.has_guessed_limits || self.narrow_schema.is_some()
    }

    /// Whether a validator or the reference may rule out what the schema allows.
    pub(crate) fn refuses_inputs(&self) -> bool {
        self.validator.is_some() || self.has_promise_on_answer()
    }

    /// Whether only the reference can tell that an input is legal.
    pub(crate) fn has_promise_on_answer(&self) -> bool {
        !self.never_prints.is_empty()
    }

    /// The input as judge text.
    pub fn write(&self, input: &Input) -> String {
        self.schema.write(input)
    }

    /// Reads an input, as forgivingly as [`Schema::read`] does.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> Result<Input, ReadError> {
        self.schema.read(source, sizes)
    }

    /// The input together with its text.
    pub fn case(&self, input: Input) -> Case {
        Case { text: self.write(&input), input: Some(input) }
    }

    /// The case that is this grid and no more than the schema asks for.
    pub fn case_with(&self, grid: &Grid) -> Option<Case> {
        self.schema.input_with(grid.clone()).map(|input| self.case(input))
    }

    /// Adds an input to the stored ones, and returns its case.
    pub fn store(&mut self, text: &str) -> Result<Case, ReadError> {
        let input = self.read(text.as_bytes(), Sizes::Judge)?;
        let place = self.stored.partition_point(|stored| stored.cmp_complexity(&input).is_le());
        self.stored.insert(place, input.clone());
        Ok(self.case(input))
    }

    /// The stored inputs with their texts, the simplest first.
    pub fn stored_cases(&self) -> Vec<Case> {
        self.stored.iter().map(|input| self.case(input.clone())).collect()
    }

    /// A best route through the grid, if the puzzle can tell routes and the grid has one.
    pub fn route(&self, grid: &Grid) -> Option<Route> {
        self.expertise.routes?.find(grid)
    }

    /// Fails if the text breaks a promise. The reference runs only where a promise is about its answer.
    pub fn check_promises(&self, text: &str) -> Result<(), Unusable> {
        if !self.has_promise_on_answer() {
            return self.ask_validator(text);
        }
        self.expected(text, RunMode::Confirmed)?;
        Ok(())
    }

    pub(super) fn ask_validator(&self, text: &str) -> Result<(), Unusable> {
        let Some(validator) = &self.validator else { return Ok(()) };
        match validator.validate(text) {
            Validity::Valid => Ok(()),
            Validity::Invalid(objection) => Err(Unusable::Excluded(objection)),
            Validity::Unknown(cause) => Err(helper_fault(Culprit::Validator, cause, text)),
        }
    }

    /// The right output for the text, unless it breaks a promise.
    pub fn expected(&self, text: &str, mode: RunMode) -> Result<String, Unusable> {
        self.ask_validator(text)?;
        self.ask_reference(text, mode)
    }

    pub(super) fn ask_reference(&self, text: &str, mode: RunMode) -> Result<String, Unusable> {
        let output = match mode.run(self.reference.as_ref(), text) {
            Outcome::Printed(output) => output,
            Outcome::Failed(failure) => {
                let fault = HelperFault { culprit: Culprit::Reference, failure, text: text.into() };
                return Err(Unusable::Trouble(fault));
            }
            Outcome::Aborted(cause) => return Err(helper_fault(Culprit::Runner, cause, text)),
        };
        for answer in &self.never_prints {
            if answer.is_empty() && output.trim().is_empty() {
                return Err(Unusable::Excluded("the reference prints nothing".into()));
            }
            if !answer.is_empty() && output.lines().any(|line| same_words(line, answer)) {
                return Err(Unusable::Excluded(format!("the reference prints `{answer}`")));
            }
        }
        let is_nan = |word: &str| word.parse().is_ok_and(f64::is_nan);
        if self.has_decimal_answers && output.split_whitespace().any(is_nan) {
            return Err(Unusable::Excluded("the reference prints NaN".into()));
        }
        Ok(output.trim_end().into())
    }

    /// Whether two outputs are the same answer, so that no checker need be run.
    pub fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        match &self.checker {
            Some(checker) => checker.is_same_answer(expected, got),
            None => same_words(expected, got),
        }
    }

    /// Whether the output on any input can be judged, by the reference or by a checker alone.
    pub fn judges_every_output(&self) -> bool {
        !self.lacks_answers || self.has_checker_that_needs_no_answer()
    }

    /// The reference's output, unless that only stands for an answer that it lacks.
    pub(super) fn known_answer(&self, output: String) -> Option<String> {
        if self.lacks_answers && output.is_empty() { None } else { Some(output) }
    }

    fn has_checker_that_needs_no_answer(&self) -> bool {
        self.checker.as_ref().is_some_and(|checker| !checker.needs_answer())
    }

    /// Whether the fault is a wrong output on a given test, where nothing could judge that on another input.
    pub fn shows_only_on_given_test(&self, fault: &Fault) -> bool {
        let is_wrong_output = matches!(fault.failure.verdict, Verdict::WrongAnswer | Verdict::BadOutput);
        is_wrong_output && fault.expected.is_some() && !self.judges_every_output()
    }

    /// What is wrong with the outcome of a run on the text, if anything.
    pub(crate) fn assess(
        &self,
        text: &str,
        expected: Option<&str>,
        outcome: Outcome,
    ) -> Result<Option<Failure>, Unusable> {
        match outcome {
            Outcome::Printed(got) => self.assess_output(text, expected, &got),
            // A wrong answer is rejected on a faster machine too.
            Outcome::Failed(slow) if slow.is_marginal() => {
                let wrong = self.assess_output(text, expected, &slow.printed)?;
                Ok(Some(wrong.unwrap_or(slow)))
            }
            Outcome::Failed(failure) => Ok(Some(failure)),
            Outcome::Aborted(cause) => Err(helper_fault(Culprit::Runner, cause, text)),
        }
    }

    fn assess_output(
        &self,
        text: &str,
        expected: Option<&str>,
        got: &str,
    ) -> Result<Option<Failure>, Unusable> {
        let passes = match expected {
            Some(expected) => self.is_same_answer(expected, got),
            None => !self.has_checker_that_needs_no_answer(),
        };
        let ruling = if passes {
            Ruling::Accepted
        } else if got.trim().is_empty() && expected.is_some() {
            Ruling::Rejected(Failure::new(Verdict::BadOutput, "it printed nothing"))
        } else if let Some(checker) = &self.checker {
            checker.judge(text, expected.unwrap_or_default(), got)
        } else {
            Ruling::Rejected(Failure::new(Verdict::WrongAnswer, ""))
        };
        match ruling {
            Ruling::Accepted => Ok(None),
            Ruling::Rejected(failure) => Ok(Some(Failure { printed: got.trim_end().into(), ..failure })),
            Ruling::Unknown(cause) => Err(helper_fault(Culprit::Checker, cause, text)),
        }
    }
}
