//! What an invariant may return.

use std::fmt::Debug;

/// The result of an invariant: a `bool`, a `Result`, or nothing from one that only asserts.
#[diagnostic::on_unimplemented(
    message = "an invariant returns `bool`, `Result` or nothing, and not `{Self}`"
)]
pub trait Holds {
    /// `None` if it holds, and otherwise what there is to say.
    #[doc(hidden)]
    fn objection(self) -> Option<String>;
}

impl Holds for () {
    fn objection(self) -> Option<String> {
        None
    }
}

impl Holds for bool {
    fn objection(self) -> Option<String> {
        if self { None } else { Some(String::new()) }
    }
}

impl<T, E: Debug> Holds for Result<T, E> {
    fn objection(self) -> Option<String> {
        self.err().map(|error| format!("{error:?}"))
    }
}
