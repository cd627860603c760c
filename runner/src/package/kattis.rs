//! Writes tests as a problem package in the Kattis/ICPC format, or as a flat folder.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, ensure};
use gridiff_harness::check::Puzzle;
use gridiff_harness::input::latex_escape;
use gridiff_harness::search::Test;

use super::file::File;
use super::wrap;
use crate::language::Language;
use crate::problem::Problem;
use crate::problem::compare::{Blanks, Comparison};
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

/// The files of a package, not yet written.
pub struct Package(Vec<File>);

impl Package {
    /// Fails unless the folder is empty or absent.
    pub fn check_vacant(folder: &Path) -> anyhow::Result<()> {
        let is_vacant =
            !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        ensure!(is_vacant, "{} is not an empty folder; remove it, or choose another", folder.display());
        Ok(())
    }

    /// `NAME.in` and `NAME.out`, as `oj test` takes them.
    pub fn flat(tests: &[NamedTest]) -> Self {
        Self(tests.iter().flat_map(|named| pair(&named.name, named.test, "out")).collect())
    }

    /// The format's `legacy` version, which DOMjudge and Kattis both read.
    pub fn kattis_legacy(problem: &Problem, tests: &[NamedTest]) -> anyhow::Result<Self> {
        Self::of_parts(&problem.puzzle, &problem.sources, tests)
    }

    pub(crate) fn of_parts(puzzle: &Puzzle, own: &Sources, tests: &[NamedTest]) -> anyhow::Result<Self> {
        let title = puzzle.expertise.statement.map_or(&*puzzle.name, |statement| statement.title);
        let mut digest = sha1_smol::Sha1::new();
        tests.iter().for_each(|named| digest.update(named.test.case.text.as_bytes()));
        let hex = digest.digest().to_string();
        let uuid =
            format!("{}-{}-5{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32]);
        // The format has one memory limit for all languages, and the accepted solution must fit in it.
        let language = own.reference.as_deref().and_then(Language::of);
        let limits = language.map_or(puzzle.limits, |language| language.allowed(puzzle.limits));
        let yaml = format!(
            "name: {}uuid: {uuid}\nvalidation: {}\nlimits:\n  memory: {}\n",
            serde_norway::to_string(title)?,
            if own.checker.is_some() { "custom".into() } else { default_validation(own.comparison) },
            limits.memory_mb
        );
        let mut files = vec![
            File::new("problem.yaml", yaml),
            File::new(".timelimit", format!("{}\n", puzzle.limits.time.as_secs_f64())),
            File::new("problem_statement/problem.en.tex", statement(puzzle, title)),
        ];
        for NamedTest { name, test, description } in tests {
            let stem = format!("data/{}/{name}", if test.is_sample() { "sample" } else { "secret" });
            files.extend(
                pair(&stem, test, "ans")
                    .into_iter()
                    .chain([File::new(format!("{stem}.desc"), format!("{description}\n"))]),
            );
        }
        if puzzle.hint.is_none() {
            files.push(File::new("input_validators/format.cpp", puzzle.schema.cpp_validator()));
        }
        files.extend(
            puzzle
                .expertise
                .statement
                .map(|statement| File::new("submissions/accepted/solution.cpp", statement.solution)),
        );
        if let (Some(path), Some(_)) = (&own.reference, language) {
            files.extend(wrap::sources(path, &own.includes, "submissions/accepted/reference")?);
        }
        let check = wrap::check(own.comparison.blanks == Blanks::Folder);
        for (path, folder, script) in [
            (&own.validator, "input_validators/promises", wrap::VALIDATE),
            (&own.checker, "output_validators/checker", &check),
        ] {
            files.extend(
                path.as_ref()
                    .map(|path| wrap::scripted(path, &own.includes, folder, script))
                    .transpose()?
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(Self(files))
    }

    /// Whether it has a solution to submit, which a reference that is no source file is not.
    pub fn has_solution(&self) -> bool {
        self.0.iter().any(|file| file.path.starts_with("submissions/"))
    }

    /// Writes all files aside first, so that a failure leaves no half of a package.
    pub fn write(&self, folder: &Path) -> anyhow::Result<()> {
        Self::check_vacant(folder)?;
        let write = || -> std::io::Result<()> {
            fs::create_dir_all(folder)?;
            let draft = tempfile::tempdir_in(folder)?;
            for File { path, text, is_script } in &self.0 {
                let path = draft.path().join(path);
                path.parent().map(fs::create_dir_all).transpose()?;
                fs::write(&path, text)?;
                is_script
                    .then(|| fs::set_permissions(&path, fs::Permissions::from_mode(0o755)))
                    .transpose()?;
            }
            let entries = fs::read_dir(draft.path())?.collect::<Result<Vec<_>, _>>()?;
            entries.iter().try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
        };
        write().with_context(|| format!("cannot write in {}", folder.display()))
    }
}

/// In LaTeX. Its input section is written from the schema, so the two cannot disagree.
fn statement(puzzle: &Puzzle, title: &str) -> String {
    let (task, output) = match puzzle.expertise.statement {
        Some(statement) => (statement.task, "Print the answer, one integer."),
        None => ("The setter has yet to describe the task.\n", "See the sample."),
    };
    // An inferred schema's limits are not the problem's.
    let input = if puzzle.hint.is_none() { puzzle.schema.latex() } else { "See the sample.".into() };
    let title = latex_escape(title);
    format!(
        "\\problemname{{{title}}}\n\n{task}\n\\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n"
    )
}

/// The format's own comparison, as near to ours as its flags allow. It cannot count some blanks and spare others.
fn default_validation(comparison: Comparison) -> String {
    let case = (!comparison.ignores_case).then(|| "case_sensitive".into());
    let flags: Vec<_> = case
        .into_iter()
        .chain(comparison.tolerance.map(|error| format!("float_tolerance {error:e}")))
        .collect();
    if flags.is_empty() { "default".into() } else { format!("default\nvalidator_flags: {}", flags.join(" ")) }
}

fn pair(stem: &str, test: &Test, answer_extension: &str) -> [File; 2] {
    [
        File::new(format!("{stem}.in"), &*test.case.text),
        File::new(format!("{stem}.{answer_extension}"), format!("{}\n", test.answer)),
    ]
}
