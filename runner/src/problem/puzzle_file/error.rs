//! A mistake in a puzzle file.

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

impl From<toml::de::Error> for FileError {
    fn from(error: toml::de::Error) -> Self {
        Self(error.span().map_or(0, |span| span.start), error.message().into())
    }
}
