//! A mistake in a puzzle file.

use gridiff_harness::input::SchemaError;
use gridiff_harness::input::spec::Origin;
use toml::Spanned;

/// What is wrong with a puzzle file, and at which byte.
pub(super) struct FileError(pub(super) usize, pub(super) String);

pub(super) type Checked<T> = Result<T, FileError>;

pub(super) fn error_at<T>(at: &Spanned<T>, cause: impl Into<String>) -> FileError {
    FileError(at.span().start, cause.into())
}

pub(super) fn require<T>(holds: bool, at: &Spanned<T>, cause: impl Into<String>) -> Checked<()> {
    if holds { Ok(()) } else { Err(error_at(at, cause)) }
}

impl FileError {
    /// For a schema whose first line starts at that byte of the text.
    pub(super) fn of_schema(text: &str, start: usize, error: SchemaError) -> Self {
        let Origin::Line(line) = error.origin else { return Self(start, error.to_string()) };
        let earlier_lines = text[start..].split_inclusive('\n').take(line - 1);
        Self(start + earlier_lines.map(str::len).sum::<usize>(), error.cause)
    }
}

impl From<toml::de::Error> for FileError {
    fn from(error: toml::de::Error) -> Self {
        Self(error.span().map_or(0, |span| span.start), error.message().into())
    }
}
