//! Mistakes in a puzzle file.

use std::fmt;

use gridiff_harness::input::SchemaError;
use gridiff_harness::input::spec::Origin;
use serde_spanned::Spanned;

/// What is wrong with a puzzle file's contents, and who is to blame for it.
#[derive(Debug)]
pub(super) struct ContentError {
    pub(super) origin: Option<Origin>,
    pub(super) cause: String,
}

impl ContentError {
    pub(super) fn on_line(line: usize, cause: impl Into<String>) -> Self {
        Self { origin: Some(Origin::Line(line)), cause: cause.into() }
    }
}

impl From<SchemaError> for ContentError {
    fn from(error: SchemaError) -> Self {
        Self { origin: Some(error.origin), cause: error.cause }
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ContentError {}

/// What is wrong with a puzzle file's text, and at which byte.
pub(super) struct FileError {
    at: usize,
    cause: String,
}

pub(super) type Checked<T> = Result<T, FileError>;

impl FileError {
    pub(super) fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }

    pub(super) fn in_text(self, text: &str) -> ContentError {
        ContentError::on_line(line_at(text, self.at), self.cause)
    }
}

impl From<toml_edit::de::Error> for FileError {
    fn from(error: toml_edit::de::Error) -> Self {
        Self::new(error.span().unwrap_or_default().start, error.message())
    }
}

pub(super) fn error_at<T>(at: &Spanned<T>, cause: impl Into<String>) -> FileError {
    FileError::new(at.span().start, cause)
}

pub(super) fn require<T>(holds: bool, at: &Spanned<T>, cause: impl Into<String>) -> Checked<()> {
    if holds { Ok(()) } else { Err(error_at(at, cause)) }
}

/// The number of the line that has this byte, from 1.
pub(super) fn line_at(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}
