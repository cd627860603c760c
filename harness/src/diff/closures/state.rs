//! The closures of a schema, and how each is called.

use super::output;
use super::solve::Given;
use crate::check::Outcome;
use crate::diff::comparison::breaks_assumption;
use crate::diff::inputs::SchemaInputs;
use crate::history::{Judgement, REFERENCE};
use crate::values::debug_text;

pub(super) type Closure<'a> = Box<dyn Fn(&Given) -> Result<String, String> + Send + Sync + 'a>;

/// Gets the input, the reference's output and a solver's.
pub(super) type Acceptance<'a> = Box<dyn Fn(&str, &str, &str) -> bool + Send + Sync + 'a>;

/// What a [`Diff`](crate::Diff) of a schema holds.
pub struct Closures<'a> {
    pub(in crate::diff) inputs: SchemaInputs<'a>,
    /// Without one, the puzzle's own answers.
    pub(super) reference: Option<Closure<'a>>,
    pub(super) solvers: Vec<(String, Closure<'a>)>,
    pub(super) assumption: Option<Closure<'a>>,
    pub(super) acceptance: Option<Acceptance<'a>>,
    pub(in crate::diff) tolerance: Option<f64>,
}

impl<'a> Closures<'a> {
    pub(super) fn new(inputs: SchemaInputs<'a>) -> Self {
        Self {
            inputs,
            reference: None,
            solvers: Vec::new(),
            assumption: None,
            acceptance: None,
            tolerance: None,
        }
    }

    pub(in crate::diff) fn is_empty(&self) -> bool {
        self.reference.is_none()
            && self.solvers.is_empty()
            && self.assumption.is_none()
            && self.acceptance.is_none()
    }

    pub(super) fn call(&self, name: &str, closure: &Closure, given: &Given) -> Result<String, Judgement> {
        let mut output = closure(given)
            .map_err(|cause| Judgement::Misused(format!("{name} cannot take the input: {cause}")))?;
        // A built-in puzzle's answer is a number, and its known mistakes are held against that.
        if self.inputs.notation.is_none() {
            output.truncate(output::text(&output).len());
        }
        Ok(output)
    }

    pub(super) fn assume(&self, given: &Given) -> Result<(), Judgement> {
        let Some(assumption) = &self.assumption else { return Ok(()) };
        match self.call("the assumption", assumption, given)?.as_str() {
            "true" => Ok(()),
            "false" => Err(breaks_assumption()),
            _ => Err(Judgement::Misused("the assumption must return a `bool`".into())),
        }
    }

    pub(super) fn ask_reference(&self, given: &Given) -> Result<String, Judgement> {
        if let Some(reference) = &self.reference {
            return self.call(REFERENCE, reference, given);
        }
        match self.inputs.puzzle.reference.run(given.text()) {
            Outcome::Printed(output) => Ok(output),
            Outcome::Failed(failure) => Err(Judgement::Misused(failure.detail)),
            Outcome::Aborted(cause) => Err(Judgement::Misused(cause)),
        }
    }

    /// Whether the outputs are one answer.
    pub(super) fn agree(&self, expected: &str, got: &str) -> bool {
        let are_close = |tolerance| {
            let [expected, got] = output::most_exact(expected, got);
            debug_text::are_close(expected, got, tolerance)
        };
        output::agree(expected, got) || self.tolerance.is_some_and(are_close)
    }

    /// Whether an output that does not agree is right all the same.
    pub(super) fn accepts(&self, input: &str, expected: &str, got: &str) -> bool {
        let Some(is_right) = &self.acceptance else { return false };
        // It gets only the texts, so it cannot excuse a difference that they hide.
        !output::same_lines(expected, got) && is_right(input, output::text(expected), output::text(got))
    }
}
