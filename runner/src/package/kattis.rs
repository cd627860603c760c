//! The Kattis/ICPC problem package format, in two versions.

use serde::Serialize;

use super::contents::{Contents, NamedTest};
use super::file::File;
use super::statement::Statement;
use super::wrap;
use crate::problem::compare::{Blanks, Comparison};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Legacy,
    Of2025,
}

/// `problem.yaml`, with the keys of both versions.
#[derive(Default, Serialize)]
struct Metadata<'a> {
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

pub(super) fn files(contents: &Contents, version: Version) -> anyhow::Result<Vec<File>> {
    let (own, statement) = (contents.own, Statement::of(contents));
    let (statements, checker) = match version {
        Version::Legacy => ("problem_statement", "output_validators/checker"),
        Version::Of2025 => ("statement", "output_validator"),
    };
    let latex = format!("\\problemname{{{}}}\n\n{}", statement.title, statement.body());
    let mut files = vec![File::new(format!("{statements}/problem.en.tex"), latex)];
    files.extend(settings(contents, version)?);
    for named in contents.tests {
        files.extend(test_files(named, version)?);
    }
    if contents.has_stated_schema() {
        files.push(File::new("input_validators/format.cpp", contents.puzzle.schema.cpp_validator()));
    }
    let check = wrap::check(own.comparison.blanks == Blanks::Folder);
    for (path, folder, script) in
        [(&own.validator, "input_validators/promises", wrap::VALIDATE), (&own.checker, checker, &check)]
    {
        if let Some(path) = path {
            files.extend(wrap::scripted(path, &own.includes, folder, script)?);
        }
    }
    files.extend(contents.accepted("submissions")?);
    files.extend(contents.rejected("submissions")?);
    Ok(files)
}

fn settings(contents: &Contents, version: Version) -> anyhow::Result<Vec<File>> {
    /// Half of the usual limit on a submission's output, in MB.
    const LONG_ANSWER: usize = 4;
    let (limits, has_checker) = (contents.limits(), contents.own.checker.is_some());
    let longest_answer = contents.tests.iter().map(|named| named.test.answer.len() >> 20).max();
    let output =
        longest_answer.filter(|&megabytes| megabytes >= LONG_ANSWER).map(|megabytes| 2 * megabytes + 2);
    let mut metadata = Metadata {
        name: contents.title(),
        uuid: contents.uuid(),
        limits: LimitKeys { memory: limits.memory_mb, output, ..LimitKeys::default() },
        ..Metadata::default()
    };
    let seconds = limits.time.as_secs_f64();
    let flags = if has_checker { vec![] } else { comparison_flags(contents.own.comparison) };
    let mut files = Vec::new();
    if version == Version::Legacy {
        metadata.validation = Some(if has_checker { "custom" } else { "default" });
        metadata.validator_flags = flags.join(" ");
        files.push(File::new(".timelimit", format!("{seconds}\n")));
    } else {
        metadata.problem_format_version = Some("2025-09");
        metadata.limits.time_limit = Some(seconds);
        metadata.limits.time_resolution = Some(seconds).filter(|seconds| seconds.fract() != 0.0);
        if !flags.is_empty() {
            let group = serde_norway::to_string(&TestGroup { output_validator_args: flags })?;
            files.extend(
                ["sample", "secret"].map(|name| File::new(format!("data/{name}/test_group.yaml"), &group)),
            );
        }
    }
    files.push(File::new("problem.yaml", serde_norway::to_string(&metadata)?));
    Ok(files)
}

/// The format's own comparison, as near to ours as its flags allow. It cannot count some blanks and spare others.
fn comparison_flags(comparison: Comparison) -> Vec<String> {
    let case = (!comparison.ignores_case).then(|| "case_sensitive".into());
    let flag = if comparison.is_absolute { "float_absolute_tolerance" } else { "float_tolerance" };
    let tolerance = comparison.tolerance.map(|error| [flag.into(), format!("{error:e}")]);
    case.into_iter().chain(tolerance.into_iter().flatten()).collect()
}

fn test_files(named: &NamedTest, version: Version) -> anyhow::Result<Vec<File>> {
    let NamedTest { name, test, description } = named;
    let stem = format!("data/{}/{name}", if test.is_sample() { "sample" } else { "secret" });
    let description = match version {
        Version::Legacy => File::new(format!("{stem}.desc"), format!("{description}\n")),
        Version::Of2025 => {
            File::new(format!("{stem}.yaml"), serde_norway::to_string(&TestCase { description })?)
        }
    };
    Ok(named.files(format!("{stem}.in"), format!("{stem}.ans")).into_iter().chain([description]).collect())
}
