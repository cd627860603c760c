//! What goes into a package, in any format.

use std::path::PathBuf;

use gridiff_harness::check::{Case, Limits, Puzzle};
use gridiff_harness::search::Test;

use super::file::PackageFile;
use super::format::PackageFormat;
use super::submission::WrongSolution;
use crate::language::Language;
use crate::problem::sources::Sources;

/// A test with its file name and a line on what it is for.
pub struct NamedTest<'a> {
    /// Without folder and extension.
    pub name: String,
    /// The test.
    pub test: &'a Test,
    /// The `.desc` file.
    pub description: String,
}

impl NamedTest<'_> {
    pub(super) fn files(&self, input: String, answer: String) -> [PackageFile; 2] {
        [
            PackageFile::new(input, &*self.test.case.text),
            PackageFile::new(answer, format!("{}\n", self.test.answer)),
        ]
    }
}

/// The solutions that a package holds, beside a built-in puzzle's own.
#[derive(Default)]
pub struct Submissions {
    /// The reference, if it passes the tests as the package's judge would run it.
    pub accepted: Option<PathBuf>,
    /// Those that the tests reject.
    pub wrong: Vec<WrongSolution>,
}

/// A package has one memory limit for all languages, and the accepted solution must fit in it.
pub(super) fn limits_of(puzzle: &Puzzle, own: &Sources) -> Limits {
    let mut limits = puzzle.limits;
    if let Some(language) = own.reference().and_then(Language::of) {
        limits.memory_mb = language.allowed(puzzle.limits).memory_mb;
    }
    limits
}

pub(super) struct Contents<'a> {
    pub(super) format: PackageFormat,
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) own: &'a Sources,
    /// The statement's own samples, which unlike generated ones do not depend on the seed.
    pub(super) samples: &'a [Case],
    pub(super) tests: &'a [NamedTest<'a>],
    pub(super) submissions: &'a Submissions,
}

impl Contents<'_> {
    pub(super) fn title(&self) -> &str {
        self.puzzle.expertise.statement.map_or(&self.puzzle.name, |statement| statement.title)
    }

    /// An inferred schema's limits are not the problem's, so neither a statement nor a validator may come from it.
    pub(super) fn has_stated_schema(&self) -> bool {
        self.puzzle.narrow_schema.is_none()
    }

    /// Identifies the problem, whatever its tests are. Its form is that of a name-based UUID.
    pub(super) fn uuid(&self) -> String {
        let mut digest = sha1_smol::Sha1::from(self.title());
        if self.has_stated_schema() {
            digest.update(self.puzzle.schema.latex().as_bytes());
        }
        for sample in self.samples {
            digest.update(sample.text.as_bytes());
        }
        let hex = digest.digest().to_string();
        format!("{}-{}-5{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32])
    }

    pub(super) fn limits(&self) -> Limits {
        limits_of(self.puzzle, self.own)
    }
}
