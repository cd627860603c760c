//! Describing a `Diff` of a schema.

use super::solve::{Given, Solve};
use super::state::{Closure, Closures};
use crate::check::{InProcess, Outcome, Puzzle};
use crate::diff::description::Diff;
use crate::diff::inputs::SchemaInputs;
use crate::input::Schema;
use crate::values::Draw;

impl<'a> Diff<'a> {
    /// The problem with that [`Schema`]. Its name is that of the folder of its cases.
    ///
    /// # Panics
    /// If the text is no schema, or allows values that no input can have.
    #[track_caller]
    pub fn new(name: &str, schema: &str) -> Self {
        let parsed: Schema = match schema.parse() {
            Ok(parsed) => parsed,
            Err(error) => panic!("the schema of {name}, {error}"),
        };
        if let Some(omission) = parsed.omissions().first() {
            panic!("the schema of {name} allows inputs that would go untested: {omission}");
        }
        let missing =
            InProcess(|_: &str| Outcome::Aborted("there is no reference; `.reference(..)` gives one".into()));
        let puzzle = Puzzle::new(name, parsed, Box::new(missing));
        assert!(
            puzzle.has_input(),
            "the schema of {name}: no input was found that obeys all its constraints"
        );
        Self::of_suite(name, Closures::new(SchemaInputs::new(puzzle, Some(schema.into()))))
    }

    /// For a puzzle that brings its own reference.
    #[doc(hidden)]
    pub fn of_puzzle(puzzle: Puzzle<'a>) -> Self {
        Self::of_suite(&puzzle.name.clone(), Closures::new(SchemaInputs::new(puzzle, None)))
    }

    /// The source of right answers.
    pub fn reference<A>(mut self, solve: impl Solve<A> + 'a) -> Self {
        self.suite.reference = Some(self.closure(solve));
        self
    }

    /// Adds a solver that must agree with the reference. A panic in it is a fault.
    pub fn solver<A>(mut self, name: &str, solve: impl Solve<A> + 'a) -> Self {
        let solve = self.closure(solve);
        self.suite.solvers.push((name.into(), solve));
        self
    }

    /// A promise that no schema can state: only inputs for which this returns `true` are run.
    pub fn assuming<A>(mut self, is_valid: impl Solve<A> + 'a) -> Self {
        self.suite.assumption = Some(self.closure(is_valid));
        self
    }

    /// For several right answers. It is asked where a solver's output differs from the reference's, and gets the
    /// input, the reference's output and the solver's.
    pub fn accepting(mut self, is_right: impl Fn(&str, &str, &str) -> bool + Send + Sync + 'a) -> Self {
        self.note_captures(&is_right);
        self.suite.acceptance = Some(Box::new(is_right));
        self
    }

    /// Lets floats in a result be off by this much, absolutely or relative to their size.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.suite.tolerance = Some(tolerance);
        self
    }

    /// Has half of the random inputs come from this, which writes an input's text. The schema checks and shrinks them.
    pub fn generator(mut self, generate: impl Fn(&mut Draw) -> String + Send + Sync + 'a) -> Self {
        self.suite.inputs.generator = Some(Box::new(generate));
        self
    }

    /// Inputs to try before generated ones, such as a judge's samples. Shrinking tries them too.
    ///
    /// # Panics
    /// If one does not obey the schema.
    #[track_caller]
    pub fn examples<'t>(mut self, inputs: impl IntoIterator<Item = &'t str>) -> Self {
        for (number, text) in (1..).zip(inputs) {
            if let Err(error) = self.suite.inputs.puzzle.store(text) {
                panic!("example {number} of {}, {error}", self.settings.name);
            }
        }
        self
    }

    fn closure<A>(&mut self, solve: impl Solve<A> + 'a) -> Closure<'a> {
        self.note_captures(&solve);
        Box::new(move |given: &Given| solve.solve(given))
    }
}
