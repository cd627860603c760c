//! From a path to its problem.

use std::path::Path;

use super::loaded::Problem;
use super::{folder, puzzle_file};

impl Problem {
    /// Loads a puzzle file or a problem folder, and builds its programs.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        Self::load_with(path, None)
    }

    /// Like [`load`](Self::load). A `reference` replaces the problem's own, which is then not needed.
    pub fn load_with(path: &Path, reference: Option<&Path>) -> anyhow::Result<Self> {
        if path.is_dir() { folder::load(path, reference) } else { puzzle_file::load(path, reference) }
    }
}
