//! From a path to its problem.

use std::path::Path;

use anyhow::ensure;
use gridiff_reader::Markup;

use super::loaded::Problem;
use super::{folder, puzzle_file};
use crate::program::Options;

impl Problem {
    /// Loads a puzzle file, a problem folder or a statement, and builds its programs.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        Self::load_with(path, None)
    }

    /// The [`options`](Self::options) of the problem at this path, if they are known without loading it.
    /// A solution can then be built meanwhile.
    pub fn options_in_advance(path: &Path) -> Option<Options> {
        if !path.is_dir() {
            return None;
        }
        // Loading the problem tells of any error.
        folder::options(path).ok()
    }

    /// Like [`load`](Self::load). A `reference` replaces the problem's own, which is then not needed.
    /// A statement has none of its own.
    pub fn load_with(path: &Path, reference: Option<&Path>) -> anyhow::Result<Self> {
        ensure!(
            path.extension().is_none_or(|extension| extension != "tex") || path.is_dir(),
            "{}: TeX is not read; save the statement and its samples as Markdown, HTML or text",
            path.display()
        );
        if path.is_dir() {
            folder::load(path, reference)
        } else if Self::is_statement(path) {
            puzzle_file::statement::load(path, reference)
        } else {
            puzzle_file::load(path, reference)
        }
    }

    /// Whether the path is a statement's, which can only be loaded with a reference.
    pub fn is_statement(path: &Path) -> bool {
        Markup::of(path).is_some() && path.exists() && !path.is_dir() && !puzzle_file::is_one(path)
    }
}
