//! What a function in a language without static types says about its result.

use crate::language::common::build::Call;

#[derive(Clone, Copy)]
pub(super) enum Returns {
    Value,
    /// It answers with its first argument.
    Nothing,
    /// The same, unless it returns a value.
    Unknown,
}

impl Returns {
    /// For a function that declares nothing.
    pub(super) fn undeclared(call: &Call) -> Self {
        if call.may_work_in_place { Self::Unknown } else { Self::Value }
    }

    /// The word by which the drivers know it.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Nothing => "nothing",
            Self::Unknown => "unknown",
        }
    }
}
