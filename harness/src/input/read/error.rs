//! What the reader says about text that it cannot take.

/// Why some text is not an input of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ReadError {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) cause: String,
}
