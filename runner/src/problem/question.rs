//! What a user must answer before a verdict is certain.

use std::path::PathBuf;

/// The one thing that would settle a verdict.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// It ends with a question mark.
    pub text: String,
    /// How to give the answer.
    pub remedy: Remedy,
}

/// How to tell gridiff what it does not know.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// This sentence says what to write in the puzzle file.
    Edit(String),
    /// A checker must be added to a problem folder.
    AddChecker,
    /// A checker must be written and given.
    WriteChecker,
    /// The same for a validator.
    WriteValidator,
    /// A trusted solution must be given.
    GiveReference,
    /// The error that a decimal may have must be given.
    GiveTolerance,
    /// This reference or checker must be looked at.
    Mend(PathBuf),
    /// The time limit must be given for this machine.
    GiveTimeLimit,
    /// The interpreter must be named.
    NameInterpreter,
    /// The search needs more time.
    SearchLonger,
}

impl Question {
    /// Takes the text as anything that makes a string.
    pub fn new(text: impl Into<String>, remedy: Remedy) -> Self {
        Self { text: text.into(), remedy }
    }
}
