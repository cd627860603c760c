//! A Kattis package as a statement. Its samples and its limits stand in files of their own.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use gridiff_reader::{Judge, Judging, Sample};
use serde::Deserialize;

use crate::files::{file_name, read_text_file, with_unix_lines};
use crate::problem::own_tests::TestFiles;

const STATEMENT_FOLDERS: [&str; 2] = ["problem_statement", "statement"];
const STATEMENTS: [&str; 4] = ["problem.en.tex", "problem.tex", "problem.en.md", "problem.md"];
const SETTINGS: &str = "problem.yaml";
/// Older packages have the time limit in a file of its own.
const TIME_LIMIT: &str = ".timelimit";
/// The parser takes quadratic time on deep nesting.
const MOST_SETTINGS_BYTES: u64 = 16 << 10;

/// The English statement of the package in this folder, if it is one.
pub(crate) fn statement_in(folder: &Path) -> Option<PathBuf> {
    let mut paths =
        STATEMENT_FOLDERS.iter().flat_map(|own| STATEMENTS.map(|name| folder.join(own).join(name)));
    paths.find(|path| path.is_file())
}

/// For a folder in which [`statement_in`] finds nothing.
pub(super) fn no_statement() -> String {
    format!("this folder has none of {} in {}", STATEMENTS.join(", "), STATEMENT_FOLDERS.join(" or "))
}

/// Words in one text, or in a list.
#[derive(Deserialize)]
#[serde(untagged)]
enum Words {
    Text(String),
    List(Vec<serde_norway::Value>),
}

impl Words {
    fn each(words: Option<&Self>) -> Vec<String> {
        let written = |value: &serde_norway::Value| match value.as_f64() {
            Some(number) => number.to_string(),
            None => value.as_str().unwrap_or_default().into(),
        };
        match words {
            Some(Self::Text(text)) => text.split_whitespace().map(String::from).collect(),
            Some(Self::List(values)) => values.iter().map(written).collect(),
            None => vec![],
        }
    }
}

/// Those keys of a package's YAML files that bear on a verdict.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    limits: Option<Limits>,
    validation: Option<Words>,
    #[serde(rename = "type")]
    problem_type: Option<Words>,
    #[serde(alias = "output_validator_flags", alias = "output_validator_args")]
    validator_flags: Option<Words>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<u64>,
}

pub(super) struct Package(PathBuf);

impl Package {
    /// The one that has this statement.
    pub(super) fn around(statement: &Path) -> Option<Self> {
        let own_folder = std::path::absolute(statement).ok()?.parent()?.to_path_buf();
        let folder = own_folder.parent()?;
        let is_one =
            STATEMENT_FOLDERS.contains(&&*file_name(&own_folder)) && folder.join("data/sample").is_dir();
        if is_one { Some(Self(folder.into())) } else { None }
    }

    pub(super) fn samples(&self) -> anyhow::Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for files in TestFiles::list(&self.0.join("data/sample"))? {
            let (input, output) = files.read()?;
            samples.push(Sample {
                input: with_unix_lines(&input),
                output: output.as_deref().map(with_unix_lines),
            });
        }
        Ok(samples)
    }

    /// Adds what the package's files say. Fails for an interactive problem.
    pub(super) fn complete(&self, judging: &mut Judging) -> anyhow::Result<()> {
        let settings = self.settings(SETTINGS)?;
        let ways =
            [&settings.validation, &settings.problem_type].map(|way| Words::each(way.as_ref())).concat();
        ensure!(
            !ways.contains(&"interactive".into()),
            "{SETTINGS} says that this is an interactive problem, so no input can be generated"
        );
        judging.judge = Some((Judge::Kattis, "it is a Kattis package".into()));
        self.add_limits(settings.limits.unwrap_or_default(), judging)?;
        for source in
            [SETTINGS, "data/testdata.yaml", "data/secret/testdata.yaml", "data/secret/test_group.yaml"]
        {
            add_tolerance(&Words::each(self.settings(source)?.validator_flags.as_ref()), source, judging);
        }
        let has_checker = ways.contains(&"custom".into()) || self.0.join("output_validator").is_dir();
        if has_checker && judging.tolerance.is_none() {
            judging.has_several_answers.get_or_insert(((), "the package has an output validator".into()));
        }
        Ok(())
    }

    /// Empty where the file is missing.
    fn text(&self, name: &str) -> anyhow::Result<String> {
        let path = self.0.join(name);
        if path.is_file() { read_text_file(&path, MOST_SETTINGS_BYTES) } else { Ok(String::new()) }
    }

    fn settings(&self, name: &str) -> anyhow::Result<Settings> {
        let settings: Option<_> =
            serde_norway::from_str(&self.text(name)?).with_context(|| name.to_string())?;
        Ok(settings.unwrap_or_default())
    }

    fn add_limits(&self, limits: Limits, judging: &mut Judging) -> anyhow::Result<()> {
        let mut time_limit = limits.time_limit.map(|seconds| (seconds, SETTINGS));
        let own_file = self.text(TIME_LIMIT)?;
        if time_limit.is_none() && !own_file.is_empty() {
            time_limit = Some((own_file.trim().parse().context(TIME_LIMIT)?, TIME_LIMIT));
        }
        if let Some((seconds, source)) = time_limit {
            judging.time_limit = Some((Duration::try_from_secs_f64(seconds).context(source)?, source.into()));
        }
        if let Some(megabytes) = limits.memory {
            judging.memory_limit_mb = Some((megabytes, SETTINGS.into()));
        }
        Ok(())
    }
}

fn add_tolerance(flags: &[String], source: &str, judging: &mut Judging) {
    let Some(pair) = flags.windows(2).find(|pair| pair[0].ends_with("_tolerance")) else { return };
    if let Ok(error) = pair[1].parse::<f64>()
        && 0.0 < error
        && error <= 0.1
    {
        // The next power of ten that allows no less.
        judging.tolerance = Some(((-error.log10() + 1e-9).floor() as u32, source.into()));
        judging.is_error_absolute =
            !flags.iter().any(|flag| ["float_tolerance", "float_relative_tolerance"].contains(&&**flag));
    }
}
