//! Errors as parts of a note.

/// An error without the compiler's pages that follow it.
pub(super) fn headline(error: &anyhow::Error) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().trim_end_matches([':', ' ']).into()
}
