//! Why a text was refused.

use std::fmt;

/// A line that is not exactly what the judge would have written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) line: usize,
    pub(crate) accepted: usize,
    pub(crate) cause: Cause,
}

impl ParseError {
    /// The number of the bad or missing line, counted from 1.
    ///
    /// A missing marker is reported at the last row.
    pub fn line(&self) -> usize {
        self.line
    }

    /// How many bytes the failed [`feed`](crate::Solver::feed) accepted before the bad line.
    ///
    /// This is 0 for an error from [`finish`](crate::Solver::finish).
    pub fn accepted(&self) -> usize {
        self.accepted
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for ParseError {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Header,
    TooManyCells { limit: usize },
    RowLength { cols: usize },
    Tiles { expected: &'static str },
    Corner,
    RepeatedMarker(char),
    MissingMarker(char),
    MissingRow,
    MissingNewline,
    TrailingText,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header => write!(f, "expected the header `N M`, both at least 1"),
            Self::TooManyCells { limit } => write!(f, "the grid has more than {limit} cells"),
            Self::RowLength { cols } => write!(f, "expected a row of width {cols}"),
            Self::Tiles { expected } => write!(f, "expected {expected}"),
            Self::Corner => write!(f, "the top-left and bottom-right tiles must be 1"),
            Self::RepeatedMarker(marker) => write!(f, "there is more than one `{marker}`"),
            Self::MissingMarker(marker) => write!(f, "there is no `{marker}`"),
            Self::MissingRow => write!(f, "the text ends before the last row"),
            Self::MissingNewline => write!(f, "the line does not end in a newline"),
            Self::TrailingText => write!(f, "there is text after the last row"),
        }
    }
}
