//! What goes into a package, in any format.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gridiff_harness::check::{Case, Limits, Puzzle};
use gridiff_harness::search::Test;

use super::file::File;
use super::format::PackageFormat;
use super::submission::WrongSolution;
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
    let (stated, language) = (puzzle.limits, own.reference.as_deref().and_then(Language::of));
    let memory_mb = language.map_or(stated, |language| language.allowed(stated)).memory_mb;
    Limits { memory_mb, ..stated }
}

pub(crate) struct Contents<'a> {
    pub(crate) format: PackageFormat,
    pub(crate) puzzle: &'a Puzzle<'a>,
    pub(crate) own: &'a Sources,
    /// The statement's own samples, which unlike generated ones do not depend on the seed.
    pub(crate) samples: &'a [Case],
    pub(crate) tests: &'a [NamedTest<'a>],
    pub(crate) submissions: &'a Submissions,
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

    pub(super) fn limits(&self) -> Limits {
        limits_of(self.puzzle, self.own)
    }

    /// The right solutions under `parent`. Polygon wants one of them marked as the main one.
    pub(super) fn accepted(&self, parent: &str) -> anyhow::Result<Vec<File>> {
        let mut folder = if self.format == PackageFormat::Polygon { "main" } else { "accepted" };
        let mut files = Vec::new();
        if let Some(built_in) = self.puzzle.expertise.statement {
            files.push(File::new(format!("{parent}/{folder}/solution.cpp"), built_in.solution));
            folder = "accepted";
        }
        if let Some(path) = self.submissions.accepted.as_deref().filter(|path| Language::of(path).is_some()) {
            files.extend(self.submission(path, &format!("{parent}/{folder}"), "reference")?);
        }
        Ok(files)
    }

    /// The wrong solutions under `parent`, each in the folder of its verdict.
    pub(super) fn rejected(&self, parent: &str) -> anyhow::Result<Vec<File>> {
        let mut files = Vec::new();
        let mut taken = HashSet::from(["reference", "solution"].map(String::from));
        for solution in &self.submissions.wrong {
            let stem = solution.path.file_stem().unwrap_or_default().to_string_lossy();
            let mut name = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            // The formats want a letter or a digit at both ends.
            name = Some(name.trim_matches('_')).filter(|name| name.len() > 1).unwrap_or("wrong").into();
            let numbered = (2..).map(|number| format!("{name}_{number}"));
            let unused =
                std::iter::once(name.clone()).chain(numbered).find(|name| taken.insert(name.clone()));
            let name = unused.expect("the numbers do not end");
            files.extend(self.submission(&solution.path, &format!("{parent}/{}", solution.folder), &name)?);
        }
        Ok(files)
    }

    /// A solution in a folder of its own, with the entry point that the format starts.
    fn submission(&self, path: &Path, parent: &str, name: &str) -> anyhow::Result<Vec<File>> {
        let folder = format!("{parent}/{name}");
        let (mut files, recipe) = wrap::sources_and_recipe(path, &self.own.includes, &folder)?;
        match (self.format, recipe.file.split_once('.'), recipe.main_class) {
            (PackageFormat::Icpc2025, Some((_, "py")), _) => files[0].path = format!("{folder}/__main__.py"),
            (PackageFormat::Icpc2025, Some((stem, _)), Some(class)) if stem != "Main" && class != "Main" => {
                let main = format!(
                    "public static void main(String[] arguments) throws Throwable {{ {class}.main(arguments); }}"
                );
                files.push(File::new(
                    format!("{folder}/Main.java"),
                    format!("public class Main {{\n    {main}\n}}\n"),
                ));
            }
            // Polygon has all solutions in one folder.
            (PackageFormat::Polygon, Some((_, extension)), None) => {
                files[0].path = format!("{folder}/{name}.{extension}")
            }
            _ => {}
        }
        Ok(files)
    }
}
