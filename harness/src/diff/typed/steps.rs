//! A sequence of operations, run against a model and against solvers that change as they go.

use std::fmt::{self, Debug};

use super::state::{Values, difference};
use crate::diff::description::Diff;
use crate::diff::report;

/// A model's result for each operation.
#[derive(PartialEq)]
pub struct Steps<R>(Vec<R>);

impl<R: Debug> Debug for Steps<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// An input that is operations: a `Vec` of them, or a pair of what to start from and such a `Vec`.
#[diagnostic::on_unimplemented(
    message = "operations are a `Vec<Op>` or a `(Start, Vec<Op>)`, and not a `{Self}`"
)]
pub trait Operations {
    type Start;
    type Op: Debug;

    fn split(&self) -> (&Self::Start, &[Self::Op]);
}

impl<Op: Debug> Operations for Vec<Op> {
    type Start = ();
    type Op = Op;

    fn split(&self) -> (&(), &[Op]) {
        (&(), self)
    }
}

impl<Start, Op: Debug> Operations for (Start, Vec<Op>) {
    type Start = Start;
    type Op = Op;

    fn split(&self) -> (&Start, &[Op]) {
        (&self.0, &self.1)
    }
}

impl<'a, T: Operations + 'a> Diff<'a, Values<'a, T>> {
    /// The reference for an input that is operations: a `Vec<Op>`, or a `(Start, Vec<Op>)`. `new` makes its state
    /// from the start, which is `&()` if there is none. `step` applies one operation, and returns what can be seen of
    /// it.
    pub fn model<State, R: PartialEq + Debug>(
        self,
        new: impl Fn(&T::Start) -> State + Send + Sync + 'a,
        step: impl Fn(&mut State, &T::Op) -> R + Send + Sync + 'a,
    ) -> Diff<'a, Values<'a, T, Steps<R>>> {
        self.reference(move |input| {
            let (start, operations) = input.split();
            let mut state = new(start);
            Steps(operations.iter().map(|operation| step(&mut state, operation)).collect())
        })
    }
}

impl<'a, T: Operations + 'a, R: PartialEq + Debug + 'a> Diff<'a, Values<'a, T, Steps<R>>> {
    /// Adds a solver with a state of its own, whose result is compared with the [model](Self::model)'s after each
    /// operation.
    pub fn stateful<State>(
        mut self,
        name: &str,
        new: impl Fn(&T::Start) -> State + Send + Sync + 'a,
        step: impl Fn(&mut State, &T::Op) -> R + Send + Sync + 'a,
    ) -> Self {
        self.note_captures(&new);
        self.note_captures(&step);
        let own_name = name.to_string();
        self.suite.solvers.push((
            name.into(),
            Box::new(move |input, Steps(expected), leniency| {
                let (start, operations) = input.split();
                let mut state = new(start);
                for ((operation, expected), number) in operations.iter().zip(expected).zip(1..) {
                    if let Some([expected, got]) =
                        difference(expected, &step(&mut state, operation), leniency.tolerance)
                    {
                        let deed = format!("is wrong at step {number} ({:.100})", format!("{operation:?}"));
                        return Some(report::wrong(&own_name, &deed, &expected, &got));
                    }
                }
                None
            }),
        ));
        self
    }
}
