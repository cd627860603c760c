//! From sample inputs to a schema.

use gridiff_harness::input::spec::Spec;
use gridiff_harness::input::{Schema, SchemaError};

use super::bounds::Strength;
use super::constraints::constraints;
use super::known::Known;
use super::notation::Notation;
use super::survey::{LayoutDoubt, Survey};

/// What some sample inputs suggest about all inputs of their problem.
#[derive(Clone, Debug)]
pub struct Inference {
    survey: Survey,
}

impl Inference {
    /// The likeliest reading of the samples. `None` if all are empty or larger than 8 MB.
    pub fn of(samples: &[&str]) -> Option<Self> {
        Self::with_known(samples, &[])
    }

    /// Like [`of`](Self::of), with names and bounds in the order of the input. Those that the samples break are
    /// passed over.
    pub fn with_known(samples: &[&str], known: &[Known]) -> Option<Self> {
        Some(Self { survey: Survey::of(samples, known)? })
    }

    /// The gravest reason to think that the layout is wrong.
    pub fn doubt(&self) -> Option<LayoutDoubt> {
        self.survey.doubt
    }

    /// How much the layout has to assume. Of two versions of a sample, the one with less is likelier to be
    /// intact.
    pub fn complexity(&self) -> usize {
        self.survey.cost
    }

    /// The layout is the same at every strength. Each origin is a guess, with the reason to check it.
    pub fn spec(&self, strength: Strength) -> Spec {
        let notation = Notation::new(&self.survey);
        Spec {
            arguments: None,
            class: None,
            layout: notation.blocks(&self.survey.layout),
            constraints: constraints(&self.survey, &notation, strength),
        }
    }

    /// The [`spec`](Self::spec), compiled. That fails where the samples go beyond the notation, as with more than
    /// 256 different characters.
    pub fn schema(&self, strength: Strength) -> Result<Schema, SchemaError> {
        self.spec(strength).compile()
    }
}
