//! Describing a `Diff` of Rust values.

use std::fmt::Debug;

use super::holds::Holds;
use super::state::{Leniency, Values};
use crate::diff::description::Diff;
use crate::diff::inputs::{Argument, Decode, DrawnInputs};
use crate::values::{Draw, Generate};

impl<'a, T> Values<'a, T> {
    fn new(inputs: Box<dyn Decode<T> + 'a>, tolerance: Option<f64>) -> Self {
        Self {
            inputs,
            assumption: None,
            invariants: Vec::new(),
            reference: None,
            second_reference: None,
            solvers: Vec::new(),
            leniency: Leniency { tolerance, acceptance: None },
        }
    }
}

impl<'a> Diff<'a> {
    /// Any values of the type. The name is that of the folder of its cases.
    pub fn of<T: Generate + Debug + 'a>(name: &str) -> Diff<'a, Values<'a, T>> {
        Self::drawn(name, |draw| draw.any())
    }

    /// The values that a generator builds from its [`Draw`].
    pub fn drawn<T: Debug + 'a>(
        name: &str,
        generate: impl Fn(&mut Draw) -> T + Send + Sync + 'a,
    ) -> Diff<'a, Values<'a, T>> {
        let inputs = DrawnInputs(Box::new(move |draw| Some(generate(draw))));
        Diff::of_suite(name, Values::new(Box::new(inputs), None))
    }

    /// The values that the crate `arbitrary` makes.
    #[cfg(feature = "arbitrary")]
    pub fn arbitrary<T: for<'b> arbitrary::Arbitrary<'b> + Debug + 'a>(
        name: &str,
    ) -> Diff<'a, Values<'a, T>> {
        let inputs = DrawnInputs(Box::new(crate::values::draw_arbitrary));
        Diff::of_suite(name, Values::new(Box::new(inputs), None))
    }

    /// Has closures borrow the schema's values as one `T`, which is a tuple unless there is only one. Results may
    /// then have any type, and there may be invariants, operations and a second reference.
    ///
    /// # Panics
    /// If it has a closure already.
    #[track_caller]
    pub fn values<T: Argument>(self) -> Diff<'a, Values<'a, T>> {
        assert!(self.suite.is_empty(), "`.values()` comes before the closures of {}", self.settings.name);
        self.map(|closures| Values::new(Box::new(closures.inputs), closures.tolerance))
    }
}

impl<'a, T: 'a> Diff<'a, Values<'a, T>> {
    /// The source of right results. It comes before the solvers.
    pub fn reference<R>(mut self, solve: impl Fn(&T) -> R + Send + Sync + 'a) -> Diff<'a, Values<'a, T, R>>
    where
        R: PartialEq + Debug,
    {
        assert!(
            self.suite.solvers.is_empty(),
            "the reference of {} comes before its solvers",
            self.settings.name
        );
        self.note_captures(&solve);
        self.map(|values| Values {
            inputs: values.inputs,
            assumption: values.assumption,
            invariants: values.invariants,
            reference: Some(Box::new(solve)),
            second_reference: None,
            solvers: Vec::new(),
            leniency: Leniency { tolerance: values.leniency.tolerance, acceptance: None },
        })
    }
}

impl<'a, T: 'a, R: PartialEq + Debug + 'a> Diff<'a, Values<'a, T, R>> {
    /// Adds a solver whose result must equal the reference's. A panic in it is a fault.
    pub fn solver(mut self, name: &str, solve: impl Fn(&T) -> R + Send + Sync + 'a) -> Self {
        self.note_captures(&solve);
        let own_name = name.to_string();
        self.suite.solvers.push((
            name.into(),
            Box::new(move |input, expected, leniency| {
                leniency.failure(&own_name, input, expected, &solve(input))
            }),
        ));
        self
    }

    /// Adds something that must hold of each input, such as a relation between two runs. It needs no reference.
    pub fn invariant<H: Holds>(mut self, name: &str, holds: impl Fn(&T) -> H + Send + Sync + 'a) -> Self {
        self.note_captures(&holds);
        self.suite.invariants.push((name.into(), Box::new(move |input| holds(input).objection())));
        self
    }

    /// Answers the inputs of more than `size` cells and elements, which are too large for the reference. On the others,
    /// it is held to the reference like a solver.
    pub fn second_reference(mut self, size: usize, solve: impl Fn(&T) -> R + Send + Sync + 'a) -> Self {
        self.note_captures(&solve);
        self.suite.second_reference = Some((size, Box::new(solve)));
        self
    }

    /// Only inputs for which this returns `true` are run.
    pub fn assuming(mut self, is_valid: impl Fn(&T) -> bool + Send + Sync + 'a) -> Self {
        self.note_captures(&is_valid);
        self.suite.assumption = Some(Box::new(is_valid));
        self
    }

    /// For several right results. It is asked where a solver's differs from the reference's, and gets the input,
    /// the reference's result and the solver's.
    pub fn accepting(mut self, is_right: impl Fn(&T, &R, &R) -> bool + Send + Sync + 'a) -> Self {
        self.note_captures(&is_right);
        self.suite.leniency.acceptance = Some(Box::new(is_right));
        self
    }

    /// Lets floats anywhere in a result be off by this much, absolutely or relative to their size.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.suite.leniency.tolerance = Some(tolerance);
        self
    }
}
