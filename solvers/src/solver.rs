//! The interface that all solvers share.

use crate::error::{Cause, ParseError};

/// Turns one puzzle's judge text, whole or in chunks, into its answer.
///
/// The text must be exactly what the judge writes. A rejected line changes nothing, so the caller
/// may go on with a corrected one. No input causes a panic.
pub trait Solver {
    /// Forgets the input so far, and keeps the buffers.
    fn reset(&mut self);

    /// Takes the whole lines at the start of `text`, and returns how many bytes that was.
    ///
    /// The caller offers the rest again, with more appended.
    ///
    /// # Errors
    ///
    /// At the first line that is not valid. One that is already too long is rejected without
    /// waiting for its newline.
    fn feed(&mut self, text: &[u8]) -> Result<usize, ParseError>;

    /// Appends the exact text of the lines accepted since the last reset.
    ///
    /// This lets a more tolerant reader take over a pipe at the first unclean line.
    fn write_accepted(&self, out: &mut Vec<u8>);

    /// Searches the grid. `Ok(None)` is the judge's `-1`. A second call gives the same result.
    ///
    /// # Errors
    ///
    /// If the header, a row or a marker is missing.
    fn finish(&mut self) -> Result<Option<u32>, ParseError>;

    /// Solves a whole text: [`reset`](Self::reset), [`feed`](Self::feed), [`finish`](Self::finish).
    ///
    /// # Errors
    ///
    /// As for those methods, and if the last line lacks its newline.
    fn solve(&mut self, text: &[u8]) -> Result<Option<u32>, ParseError> {
        self.reset();
        let accepted = self.feed(text)?;
        if accepted < text.len() {
            let line = 1 + text.iter().filter(|&&byte| byte == b'\n').count();
            return Err(ParseError { line, accepted, cause: Cause::MissingNewline });
        }
        self.finish()
    }
}

/// Gives a newtype around a `Stream` its constructors and its [`Solver`] implementation.
macro_rules! impl_solver {
    ($name:ident) => {
        impl $name {
            /// A solver on the best back end for this machine.
            pub fn new() -> Self {
                Self::with_backend($crate::Backend::best())
            }

            /// A solver on the given back end.
            pub fn with_backend(backend: $crate::Backend) -> Self {
                Self($crate::stream::Stream::new(backend))
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        impl $crate::Solver for $name {
            fn reset(&mut self) {
                self.0.reset();
            }

            fn feed(&mut self, text: &[u8]) -> Result<usize, $crate::ParseError> {
                self.0.feed(text)
            }

            fn write_accepted(&self, out: &mut Vec<u8>) {
                self.0.write_accepted(out);
            }

            fn finish(&mut self) -> Result<Option<u32>, $crate::ParseError> {
                self.0.finish()
            }
        }
    };
}
pub(crate) use impl_solver;
