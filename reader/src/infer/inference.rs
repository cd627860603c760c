//! From sample inputs to the text of a schema.

use gridiff_harness::input::spec::{Origin, Spec};

use super::bounds::Strength;
use super::constraints::constraints;
use super::findings::{Doubt, Findings};
use super::known::Known;
use super::notation::Notation;
use gridiff_harness::input::Schema;
use gridiff_harness::input::SchemaError;

/// A line of a schema, and why to check it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// In the notation of schemas.
    pub line: String,
    /// A few words for the person who checks it.
    pub reason: &'static str,
}

/// What some sample inputs suggest about all inputs of their problem.
#[derive(Clone, Debug)]
pub struct Inference(Findings);

impl Inference {
    /// The likeliest reading of the samples. `None` if all are empty or larger than 8 MB.
    pub fn of(samples: &[&str]) -> Option<Self> {
        Self::with_known(samples, &[])
    }

    /// Like [`of`](Self::of), with names and bounds in the order of the input. Those that the samples break are
    /// passed over.
    pub fn with_known(samples: &[&str], known: &[Known]) -> Option<Self> {
        Findings::of(samples, known).map(Self)
    }

    /// The gravest reason to think that the layout is wrong.
    pub fn doubt(&self) -> Option<Doubt> {
        self.0.doubts.first().copied()
    }

    /// How much the layout has to assume. Of two versions of a sample, the one with less is likelier to be
    /// intact.
    pub fn complexity(&self) -> usize {
        self.0.cost
    }

    /// The lines of the input. They are the same at every strength.
    pub fn layout(&self) -> Vec<String> {
        Notation::new(&self.0).lines(&self.0.layout)
    }

    /// The bounds and symbols of each variable in turn, and then the other rules.
    pub fn constraints(&self, strength: Strength) -> Vec<Guess> {
        let lines = constraints(&self.0, strength).into_iter();
        lines.map(|(line, reason)| Guess { line, reason }).collect()
    }

    /// The whole schema. Each constraint's origin is a guess, with the reason to check it.
    pub fn spec(&self, strength: Strength) -> Result<Spec, SchemaError> {
        let mut spec: Spec = self.text(strength).parse()?;
        for (constraint, guess) in spec.constraints.iter_mut().zip(self.constraints(strength)) {
            constraint.origin = Origin::Guess(guess.reason.into());
        }
        Ok(spec)
    }

    /// The whole schema, without the reasons.
    pub fn text(&self, strength: Strength) -> String {
        let constraints = self.constraints(strength).into_iter().map(|guess| guess.line);
        self.layout().into_iter().chain([String::new()]).chain(constraints).map(|line| line + "\n").collect()
    }

    /// The [`text`](Self::text) as a schema. That fails where the samples go beyond the notation, as with
    /// more than 256 different characters.
    pub fn schema(&self, strength: Strength) -> Result<Schema, SchemaError> {
        self.text(strength).parse()
    }
}

impl Doubt {
    /// A few words for the person who checks the layout.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Uncounted => "doubtful: no number was found that counts these lines or their words",
            Self::Unexplained => "doubtful: so many unexplained numbers suggest a damaged sample",
            Self::MayBeList => "doubtful: these rows may be a list of coordinates or edges, and no grid",
            Self::MayBeSwapped => "the sample is square: check that rows and columns are not swapped",
            Self::MayBeCases => "if the first number counts test cases, put the rest under `T times:`",
        }
    }
}
