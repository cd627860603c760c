//! What a codec says about text that it cannot take.

use std::fmt;

use crate::input::spec::Origin;

/// A line and a column, from 1.
pub(super) type Location = (usize, usize);

/// Why some text is not an input of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    location: Location,
    cause: String,
    /// Who states the constraint that the text breaks, if it breaks one that is stated.
    origin: Option<Origin>,
}

impl ReadError {
    pub(super) fn new(location: Location, cause: impl Into<String>) -> Self {
        Self { location, cause: cause.into(), origin: None }
    }

    pub(super) fn citing(self, origin: Option<Origin>) -> Self {
        Self { origin, ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.location;
        write!(f, "line {line}, column {column}: {}", self.cause)?;
        match &self.origin {
            // Beside the input's own line, that of the schema would mislead. Its author knows it anyway.
            Some(Origin::Line(_)) | None => Ok(()),
            Some(origin) => write!(f, ", by {origin}"),
        }
    }
}

impl std::error::Error for ReadError {}
