//! The Kattis/ICPC problem package format, in two versions.

use serde::Serialize;

use super::contents::{Contents, NamedTest};
use super::file::PackageFile;
use super::statement::LatexStatement;
use super::wrap::{self, PackedSource};
use crate::problem::compare::{Comparison, CountedBlanks};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Legacy,
    Of2025,
}

/// `problem.yaml`, with the keys of both versions.
#[derive(Default, Serialize)]
struct ProblemYaml<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    problem_format_version: Option<&'static str>,
    name: &'a str,
    uuid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    validation: Option<&'static str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    validator_flags: String,
    limits: LimitKeys,
}

#[derive(Default, Serialize)]
struct LimitKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    time_limit: Option<f64>,
    /// The time limit must be a multiple of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    time_resolution: Option<f64>,
    memory: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<usize>,
}

#[derive(Serialize)]
struct TestGroup {
    output_validator_args: Vec<String>,
}

#[derive(Serialize)]
struct TestCase<'a> {
    description: &'a str,
}

pub(super) fn files(contents: &Contents, version: Version) -> anyhow::Result<Vec<PackageFile>> {
    let statement = LatexStatement::of(contents);
    let statements = match version {
        Version::Legacy => "problem_statement",
        Version::Of2025 => "statement",
    };
    let latex = format!("\\problemname{{{}}}\n\n{}", statement.title, statement.body());
    let mut files = vec![PackageFile::new(format!("{statements}/problem.en.tex"), latex)];
    files.extend(settings(contents, version)?);
    for named in contents.tests {
        files.extend(test_files(named, version)?);
    }
    files.extend(validators(contents, version)?);
    files.extend(contents.solutions("submissions")?);
    Ok(files)
}

/// Those of the input, and that of the output.
fn validators(contents: &Contents, version: Version) -> anyhow::Result<Vec<PackageFile>> {
    let own = contents.own;
    let mut files = Vec::new();
    if contents.has_stated_schema() {
        files.push(PackageFile::new("input_validators/format.cpp", contents.puzzle.schema.cpp_validator()));
    }
    if let Some(path) = &own.validator {
        let validator = PackedSource::read(path, &own.includes)?.with_scripts(wrap::VALIDATE);
        files.extend(validator.in_folder("input_validators/promises"));
    }
    if let Some(path) = &own.checker {
        let script = wrap::check(own.comparison.blanks == CountedBlanks::Folder);
        let folder = match version {
            Version::Legacy => "output_validators/checker",
            Version::Of2025 => "output_validator",
        };
        files.extend(PackedSource::read(path, &own.includes)?.with_scripts(&script).in_folder(folder));
    }
    Ok(files)
}

/// The limit on a submission's output in MB, if the usual one is too near to the longest answer.
fn output_limit(tests: &[NamedTest]) -> Option<usize> {
    /// Half of the usual limit.
    const LONG_ANSWER_MB: usize = 4;
    let longest_mb = tests.iter().map(|named| named.test.answer.len() >> 20).max()?;
    if longest_mb < LONG_ANSWER_MB {
        return None;
    }
    Some(2 * (longest_mb + 1))
}

fn settings(contents: &Contents, version: Version) -> anyhow::Result<Vec<PackageFile>> {
    let limits = contents.limits();
    let has_checker = contents.own.checker.is_some();
    let output = output_limit(contents.tests);
    let mut metadata = ProblemYaml {
        name: contents.title(),
        uuid: contents.uuid(),
        limits: LimitKeys { memory: limits.memory_mb, output, ..LimitKeys::default() },
        ..ProblemYaml::default()
    };
    let seconds = limits.time.as_secs_f64();
    let flags = if has_checker { vec![] } else { comparison_flags(contents.own.comparison) };
    let mut files = Vec::new();
    if version == Version::Legacy {
        metadata.validation = Some(if has_checker { "custom" } else { "default" });
        metadata.validator_flags = flags.join(" ");
        files.push(PackageFile::new(".timelimit", format!("{seconds}\n")));
    } else {
        metadata.problem_format_version = Some("2025-09");
        metadata.limits.time_limit = Some(seconds);
        if seconds.fract() != 0.0 {
            metadata.limits.time_resolution = Some(seconds);
        }
        if !flags.is_empty() {
            let group = serde_norway::to_string(&TestGroup { output_validator_args: flags })?;
            for name in ["sample", "secret"] {
                files.push(PackageFile::new(format!("data/{name}/test_group.yaml"), &group));
            }
        }
    }
    files.push(PackageFile::new("problem.yaml", serde_norway::to_string(&metadata)?));
    Ok(files)
}

/// The format's own comparison, as near to ours as its flags allow. It cannot count some blanks and spare others.
fn comparison_flags(comparison: Comparison) -> Vec<String> {
    let mut flags = Vec::new();
    if !comparison.ignores_case {
        flags.push("case_sensitive".into());
    }
    if let Some(error) = comparison.tolerance {
        let flag = if comparison.is_absolute { "float_absolute_tolerance" } else { "float_tolerance" };
        flags.push(flag.into());
        flags.push(format!("{error:e}"));
    }
    flags
}

fn test_files(named: &NamedTest, version: Version) -> anyhow::Result<Vec<PackageFile>> {
    let NamedTest { name, test, description } = named;
    let stem = format!("data/{}/{name}", if test.is_sample() { "sample" } else { "secret" });
    let description = match version {
        Version::Legacy => PackageFile::new(format!("{stem}.desc"), format!("{description}\n")),
        Version::Of2025 => {
            PackageFile::new(format!("{stem}.yaml"), serde_norway::to_string(&TestCase { description })?)
        }
    };
    let [input, answer] = named.files(format!("{stem}.in"), format!("{stem}.ans"));
    Ok(vec![input, answer, description])
}
