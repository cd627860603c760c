//! What goes into a package, in any format.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use gridiff_harness::check::{Case, Limits, Puzzle, Verdict};
use gridiff_harness::search::Test;

use super::file::File;
use super::wrap;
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
    pub(super) fn files(&self, input: String, answer: String) -> [File; 2] {
        [File::new(input, &*self.test.case.text), File::new(answer, format!("{}\n", self.test.answer))]
    }
}

/// A wrong solution's source, and how it fails.
pub struct WrongSolution {
    path: PathBuf,
    /// For each test that it fails, in order.
    pub(super) rejections: Vec<Rejection>,
}

/// The verdicts that judges tell apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rejection {
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl WrongSolution {
    /// Takes the verdicts of the tests that it fails, in their order.
    ///
    /// # Errors
    ///
    /// If it cannot be a submission of this puzzle's package.
    pub fn new(path: &Path, verdicts: &[Verdict], puzzle: &Puzzle) -> anyhow::Result<Self> {
        let refusal = |cause: &str| format!("{} cannot go into a package: {cause}", path.display());
        let rejection = |verdict: &Verdict| match verdict {
            Verdict::WrongAnswer | Verdict::BadOutput => Some(Rejection::WrongAnswer),
            Verdict::Timeout => Some(Rejection::TimeLimitExceeded),
            Verdict::Crash | Verdict::Memory => Some(Rejection::RunTimeError),
            Verdict::Flaky => None,
        };
        let rejections: Vec<_> = verdicts.iter().filter_map(rejection).collect();
        ensure!(!rejections.is_empty(), refusal("no test is sure to reject it"));
        let sources = wrap::sources(path, &[], "")?;
        let opens = |(input, _): &(String, String)| sources[0].text.contains(input);
        ensure!(
            !puzzle.files.as_ref().is_some_and(opens),
            refusal("it names the contest's input file, and a package's judge has only standard input")
        );
        Ok(Self { path: path.into(), rejections })
    }

    /// Its verdict, if that is the same on all tests that it fails.
    pub(super) fn only_rejection(&self) -> Option<Rejection> {
        let first = self.rejections[0];
        self.rejections.iter().all(|&other| other == first).then_some(first)
    }
}

pub(crate) struct Contents<'a> {
    pub(crate) puzzle: &'a Puzzle<'a>,
    pub(crate) own: &'a Sources,
    /// The statement's own samples, which unlike generated ones do not depend on the seed.
    pub(crate) samples: &'a [Case],
    pub(crate) tests: &'a [NamedTest<'a>],
    pub(crate) wrong: &'a [WrongSolution],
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
        self.samples.iter().for_each(|sample| digest.update(sample.text.as_bytes()));
        let hex = digest.digest().to_string();
        format!("{}-{}-5{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32])
    }

    /// A package has one memory limit for all languages, and the accepted solution must fit in it.
    pub(super) fn limits(&self) -> Limits {
        let (stated, language) = (self.puzzle.limits, self.own.reference.as_deref().and_then(Language::of));
        let memory_mb = language.map_or(stated, |language| language.allowed(stated)).memory_mb;
        Limits { memory_mb, ..stated }
    }

    /// The right solutions, under `folder`.
    pub(super) fn accepted(&self, folder: &str) -> anyhow::Result<Vec<File>> {
        let built_in = self.puzzle.expertise.statement;
        let mut files =
            Vec::from_iter(built_in.map(|it| File::new(format!("{folder}/solution.cpp"), it.solution)));
        if let Some(path) = self.own.reference.as_deref().filter(|path| Language::of(path).is_some()) {
            files.extend(wrap::sources(path, &self.own.includes, &format!("{folder}/reference"))?);
        }
        Ok(files)
    }

    /// The wrong solutions, each in a folder of its own under the one that `folder_of` gives.
    pub(super) fn rejected(&self, folder_of: impl Fn(&WrongSolution) -> String) -> anyhow::Result<Vec<File>> {
        let (mut files, mut taken) = (Vec::new(), HashSet::new());
        for solution in self.wrong {
            let stem = solution.path.file_stem().unwrap_or_default().to_string_lossy();
            let mut name = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            // The formats want a letter or a digit at both ends.
            name = Some(name.trim_matches('_')).filter(|name| name.len() > 1).unwrap_or("wrong").into();
            let numbered = (2..).map(|number| format!("{name}_{number}"));
            let unused =
                std::iter::once(name.clone()).chain(numbered).find(|name| taken.insert(name.clone()));
            let folder = format!("{}/{}", folder_of(solution), unused.expect("the numbers do not end"));
            files.extend(wrap::sources(&solution.path, &self.own.includes, &folder)?);
        }
        Ok(files)
    }
}
