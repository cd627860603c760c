//! Where a problem's own programs lie.

use std::path::PathBuf;

use super::compare::Comparison;

/// The files of a problem's own programs.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) reference: Option<PathBuf>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    /// The statement that the problem was read from.
    pub(crate) statement: Option<PathBuf>,
    /// The folders of their headers.
    pub(crate) includes: Vec<PathBuf>,
    /// Which outputs are right without asking the checker.
    pub(crate) comparison: Comparison,
}
