//! A case, and what can come of running it.

use super::failure::{Failure, Signature, Verdict};
use crate::input::Input;

/// Judge text to run, with its values where they are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// What the subject reads.
    pub text: String,
    /// `None` for text that fits no schema, which can be run but not shrunk.
    pub input: Option<Input>,
}

/// A case that the subject gets wrong.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The case.
    pub case: Case,
    /// The right output, unless there is no reference or the case is too much for it.
    pub expected: Option<String>,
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

/// A case on which not the subject failed, but one of the problem's own programs.
#[derive(Clone, Debug)]
pub struct HelperFault {
    /// Who is to blame.
    pub culprit: Culprit,
    /// How it failed.
    pub failure: Failure,
    /// The case's text.
    pub text: String,
}

impl HelperFault {
    /// Whether the case was only too much for a brute force, which is nobody's bug.
    pub fn is_overload(&self) -> bool {
        self.failure.signature == Signature::StackOverflow || self.failure.verdict.is_at_a_limit()
    }
}

/// Why a case has no right answer to compare with.
#[derive(Clone, Debug)]
pub enum Unusable {
    /// It breaks this promise of the statement.
    Excluded(String),
    /// The reference, the validator or the checker failed, or the run could not be made.
    Trouble(HelperFault),
}

/// The result of one check.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Check {
    Pass,
    Fault(Fault),
    Unusable(Unusable),
}

pub(crate) fn helper_fault(culprit: Culprit, cause: String, text: &str) -> Unusable {
    Unusable::Trouble(HelperFault {
        culprit,
        failure: Failure::new(Verdict::Crash, cause),
        text: text.into(),
    })
}
