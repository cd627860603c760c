//! A package in one of the formats.

use std::path::Path;

use super::contents::{Contents, NamedTest, Submissions};
use super::file::PackageFile;
use super::format::PackageFormat;
use super::kattis::{self, Version};
use super::{domjudge, polygon, write};
use crate::problem::Problem;

/// The files of a package, not yet written.
pub struct Package {
    files: Vec<PackageFile>,
    notes: Vec<String>,
}

impl Package {
    /// A problem's package with these tests and solutions.
    pub fn new(
        format: PackageFormat,
        problem: &Problem,
        tests: &[NamedTest],
        submissions: &Submissions,
    ) -> anyhow::Result<Self> {
        let Problem { puzzle, sources: own, samples, .. } = problem;
        Self::of(&Contents { format, puzzle, own, samples, tests, submissions })
    }

    fn of(contents: &Contents) -> anyhow::Result<Self> {
        let mut notes = Vec::new();
        if !contents.has_accepted_solution() {
            notes.push(
                "The package has no accepted submission. Add a source file that passes its tests.".into(),
            );
        }
        if contents.own.statement.is_some() && contents.format != PackageFormat::Domjudge {
            notes.push(
                "The package's statement describes only the input. Add the task to it, in LaTeX.".into(),
            );
        }
        let files = match contents.format {
            PackageFormat::Legacy => kattis::files(contents, Version::Legacy),
            PackageFormat::Icpc2025 => kattis::files(contents, Version::Of2025),
            PackageFormat::Domjudge => domjudge::files(contents, &mut notes),
            PackageFormat::Polygon => polygon::files(contents),
        };
        Ok(Self { files: files?, notes })
    }

    /// `NAME.in` and `NAME.out`, as `oj test` takes them.
    pub fn flat(tests: &[NamedTest]) -> Self {
        let pair =
            |named: &NamedTest| named.files(format!("{}.in", named.name), format!("{}.out", named.name));
        Self { files: tests.iter().flat_map(pair).collect(), notes: vec![] }
    }

    /// Sentences on what it lacks, and on what was kept out of it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Fails unless the folder is empty or absent.
    pub fn check_vacant(folder: &Path) -> anyhow::Result<()> {
        write::check_vacant(folder)
    }

    /// Writes all files aside first, so that a failure leaves no half of a package.
    pub fn write(&self, folder: &Path) -> anyhow::Result<()> {
        write::folder(&self.files, folder)
    }

    /// Writes the files as a new zip archive, with no folder around them.
    pub fn write_zip(&self, path: &Path) -> anyhow::Result<()> {
        write::zip(&self.files, path)
    }
}
