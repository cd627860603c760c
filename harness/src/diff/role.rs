//! What a closure is to its `Diff`.

use std::fmt;

/// It is displayed as reports name the closure.
#[derive(Clone)]
pub(super) enum ClosureRole {
    Reference,
    Assumption,
    /// With the name that the user gave it.
    Solver(String),
}

impl fmt::Display for ClosureRole {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Reference => "the reference",
            Self::Assumption => "the assumption",
            Self::Solver(name) => name,
        })
    }
}
