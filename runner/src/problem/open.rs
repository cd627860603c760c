//! From a path to its problem.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_reader::{MOST_STATEMENT_BYTES, Markup};

use super::given::{Given, Meanwhile};
use super::loaded::Problem;
use super::own_tests::OwnTests;
use super::puzzle_file::kattis;
use super::sources::Description;
use super::{folder, puzzle_file};
use crate::files::{read_text, write_new_file};
use crate::language::{Language, lasting_folder};

impl Description {
    /// That of the file or folder.
    pub fn of(path: &Path) -> Self {
        if kattis::statement_in(path).is_some() {
            Self::Statement
        } else if path.is_dir() && folder::is_one(path) {
            Self::Folder
        } else if path.is_dir() || OwnTests::is_cph_file(path) {
            Self::Tests
        } else if Language::of(path).is_some() {
            Self::Generator
        } else if Markup::of(path).is_some() && !puzzle_file::is_one(path) {
            Self::Statement
        } else {
            Self::PuzzleFile
        }
    }
}

impl Problem {
    /// Loads a problem as it describes itself, and builds its programs.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        Self::load_with(path, &Given::default(), &drop)
    }

    /// Like [`load`](Self::load), with the user's own parts.
    pub fn load_with(path: &Path, given: &Given, meanwhile: Meanwhile) -> anyhow::Result<Self> {
        let description = match Description::of(path) {
            // A contestant's folder may have a file that is named as a problem folder's.
            Description::Folder
                if given.references.is_empty() && !folder::has_solution(path) && OwnTests::are_in(path) =>
            {
                Description::Tests
            }
            description => description,
        };
        let mut problem = match description {
            Description::Statement => puzzle_file::statement::load(path, given, meanwhile)?,
            Description::PuzzleFile => puzzle_file::load(path, given, meanwhile)?,
            Description::Folder => folder::load(path, given, meanwhile)?,
            Description::Tests => puzzle_file::inferred::load_tests(path, given, meanwhile)?,
            Description::Generator => puzzle_file::inferred::load_generator(path, given, meanwhile)?,
        };
        problem.sources.description = Some(description);
        Ok(problem)
    }

    /// What it was loaded from, unless it is built in.
    pub fn description(&self) -> Option<Description> {
        self.sources.description
    }
}

/// The cache's folder for statements that came through a pipe.
const KEPT: &str = "piped-statements";

/// Whether [`keep_statement`] has made this file.
pub fn is_kept_statement(path: &Path) -> bool {
    path.ancestors().nth(2).is_some_and(|folder| folder.ends_with(KEPT))
}

/// Saves a statement that comes through a pipe in the cache, so that a later command can name it.
pub fn keep_statement(source: impl Read) -> anyhow::Result<PathBuf> {
    const NAMING_DIGITS: usize = 8;
    let text = read_text(source, MOST_STATEMENT_BYTES).context("cannot read the statement")?;
    ensure!(!text.trim().is_empty(), "standard input has no statement");
    let digest = sha1_smol::Sha1::from(&text).digest().to_string();
    let name = if text.trim_start().starts_with('<') { "statement.html" } else { "statement.txt" };
    let path = lasting_folder(KEPT)?.join(&digest[..NAMING_DIGITS]).join(name);
    write_new_file(&path, text)?;
    Ok(path)
}
