//! Holding such closures to one input.

use std::fmt::Debug;

use crate::check::Failure;
use crate::diff::comparison::{Checking, Comparison, breaks_assumption, nothing_to_test};
use crate::diff::inputs::{Decode, Inputs};
use crate::diff::report;
use crate::history::{Judgement, Watch};
use crate::values::debug_text::{are_close, in_order};

pub(super) type Function<'a, T, R> = Box<dyn Fn(&T) -> R + Send + Sync + 'a>;

/// Gets the input, the reference's result and a solver's.
pub(super) type Acceptance<'a, T, R> = Box<dyn Fn(&T, &R, &R) -> bool + Send + Sync + 'a>;

/// Gets the input and the reference's result, and gives its failure.
pub(super) type Solver<'a, T, R> =
    Box<dyn Fn(&T, &R, &Leniency<'a, T, R>) -> Option<Failure> + Send + Sync + 'a>;

/// What a [`Diff`](crate::Diff) of values of the type `T` holds. `R` is the type of their results.
pub struct Values<'a, T, R = ()> {
    pub(super) inputs: Box<dyn Decode<T> + 'a>,
    pub(super) assumption: Option<Function<'a, T, bool>>,
    /// Each gives its objection.
    pub(super) invariants: Vec<(String, Function<'a, T, Option<String>>)>,
    pub(super) reference: Option<Function<'a, T, R>>,
    /// With the greatest size that the first one answers.
    pub(super) second_reference: Option<(usize, Function<'a, T, R>)>,
    pub(super) solvers: Vec<(String, Solver<'a, T, R>)>,
    pub(super) leniency: Leniency<'a, T, R>,
}

/// Which results that differ are right all the same.
pub(super) struct Leniency<'a, T, R> {
    pub(super) tolerance: Option<f64>,
    pub(super) acceptance: Option<Acceptance<'a, T, R>>,
}

/// `None` if the two agree, and otherwise their texts.
pub(super) fn difference<R: PartialEq + Debug>(
    expected: &R,
    got: &R,
    tolerance: Option<f64>,
) -> Option<[String; 2]> {
    if expected == got {
        return None;
    }
    let [one, other] = [expected, got].map(|result| in_order(&format!("{result:?}")));
    // NaN is not equal to itself, and may be the right result all the same.
    let is_same_nan = one == other && one.contains("NaN");
    let is_close = one != other && tolerance.is_some_and(|tolerance| are_close(&one, &other, tolerance));
    (!is_same_nan && !is_close).then_some([one, other])
}

impl<T, R: PartialEq + Debug> Leniency<'_, T, R> {
    pub(super) fn failure(&self, name: &str, input: &T, expected: &R, got: &R) -> Option<Failure> {
        let [expected_text, got_text] = difference(expected, got, self.tolerance)?;
        if self.acceptance.as_ref().is_some_and(|is_right| is_right(input, expected, got)) {
            return None;
        }
        Some(report::wrong(name, "is wrong", &expected_text, &got_text))
    }
}

/// An input that obeys the assumption, with the result that is right.
struct Answered<T, R> {
    value: T,
    expected: Option<R>,
    is_by_second: bool,
}

const SECOND_REFERENCE: &str = "the second reference";

impl<T, R: PartialEq + Debug> Values<'_, T, R> {
    fn answered(&self, bytes: &[u8], checking: &Checking) -> Result<Answered<T, R>, Judgement> {
        checking.ask_oracle(bytes, || {
            let (value, size) = self.inputs.decode(bytes)?;
            checking.admit(size)?;
            if self.assumption.as_ref().is_some_and(|is_valid| !is_valid(&value)) {
                return Err(breaks_assumption());
            }
            let second =
                self.second_reference.as_ref().filter(|(most, _)| size > *most).map(|(_, second)| second);
            let expected = second.or(self.reference.as_ref()).map(|reference| reference(&value));
            Ok(Answered { value, expected, is_by_second: second.is_some() })
        })
    }

    fn try_all(&self, bytes: &[u8], checking: &Checking) -> Result<(), Judgement> {
        if self.solvers.is_empty() && self.invariants.is_empty() {
            return Err(nothing_to_test());
        }
        let Answered { value, expected, is_by_second } = self.answered(bytes, checking)?;
        if let Some(expected) = &expected {
            for (index, (name, solve)) in self.solvers.iter().enumerate() {
                checking.try_solver(index, name, bytes, &|| Ok(solve(&value, expected, &self.leniency)))?;
            }
        } else if !self.solvers.is_empty() {
            return Err(Judgement::Misused("there is no reference; `.reference(..)` gives one".into()));
        }
        for ((name, objection), index) in self.invariants.iter().zip(self.solvers.len()..) {
            let failure = |objection: String| Failure {
                printed: report::quote(&objection),
                ..report::broken(name, "does not hold")
            };
            checking.try_solver(index, name, bytes, &|| Ok(objection(&value).map(failure)))?;
        }
        // The second reference earns its trust where the first can answer.
        if let (Some((_, second)), Some(expected), false) = (&self.second_reference, &expected, is_by_second)
        {
            checking.try_solver(
                self.solvers.len() + self.invariants.len(),
                SECOND_REFERENCE,
                bytes,
                &|| Ok(self.leniency.failure(SECOND_REFERENCE, &value, expected, &second(&value))),
            )?;
        }
        Ok(())
    }
}

impl<T, R: PartialEq + Debug> Comparison for Values<'_, T, R> {
    fn inputs(&self) -> &dyn Inputs {
        &*self.inputs
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.solvers.iter().map(|(name, _)| name.clone()).collect();
        names.extend(self.invariants.iter().map(|(name, _)| name.clone()));
        if self.second_reference.is_some() {
            names.push(SECOND_REFERENCE.into());
        }
        names
    }

    fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    fn check(&self, bytes: &[u8], checking: &Checking) -> Judgement {
        self.try_all(bytes, checking).err().unwrap_or(Judgement::Passed)
    }

    fn answer(&self, bytes: &[u8]) -> Result<String, Judgement> {
        Ok(match self.answered(bytes, &Checking::under(&Watch::OFF))?.expected {
            Some(expected) => in_order(&format!("{expected:?}")),
            None => "()".into(),
        })
    }

    fn is_same_answer(&self, stored: &str, now: &str) -> bool {
        // Of several right results, the reference may give any.
        self.leniency.acceptance.is_some()
            || stored.lines().eq(now.trim_end().lines())
            || self.leniency.tolerance.is_some_and(|most| are_close(stored, now, most))
    }
}
