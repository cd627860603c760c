//! A Kattis package as a statement. Its samples and its limits stand in files of their own.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use gridiff_reader::{Judge, Judging, Sample};
use serde::Deserialize;

use crate::files::{file_name, read_text_file, with_unix_lines};
use crate::problem::own_tests::TestFiles;

const STATEMENT_FOLDERS: [&str; 2] = ["problem_statement", "statement"];
const STATEMENTS: [&str; 3] = ["problem.en.tex", "problem.tex", "problem.en.md"];
/// The parser takes quadratic time on deep nesting.
const MOST_YAML_BYTES: u64 = 16 << 10;

/// The English statement of the package in this folder, if it is one.
pub(crate) fn statement_in(folder: &Path) -> Option<PathBuf> {
    let mut paths =
        STATEMENT_FOLDERS.iter().flat_map(|own| STATEMENTS.map(|name| folder.join(own).join(name)));
    paths.find(|path| path.is_file())
}

/// Those keys of `problem.yaml` that bear on a verdict.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    limits: Option<Limits>,
    validator_flags: Option<String>,
}

#[derive(Default, Deserialize)]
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

    /// Adds what the package's files say.
    pub(super) fn complete(&self, judging: &mut Judging) -> anyhow::Result<()> {
        const SOURCE: &str = "problem.yaml";
        let path = self.0.join(SOURCE);
        let mut settings = Settings::default();
        if path.is_file() {
            let read: Option<Settings> = serde_norway::from_str(&read_text_file(&path, MOST_YAML_BYTES)?)
                .with_context(|| path.display().to_string())?;
            settings = read.unwrap_or_default();
        }
        judging.judge = Some((Judge::Kattis, "it is a Kattis package".into()));
        let limits = settings.limits.unwrap_or_default();
        if let Some(seconds) = limits.time_limit {
            let time = Duration::try_from_secs_f64(seconds)
                .with_context(|| format!("{}: time_limit", path.display()))?;
            judging.time_limit = Some((time, SOURCE.into()));
        }
        if let Some(megabytes) = limits.memory {
            judging.memory_limit_mb = Some((megabytes, SOURCE.into()));
        }
        let flags = settings.validator_flags.unwrap_or_default();
        let mut after_flag =
            flags.split_whitespace().skip_while(|flag| !flag.ends_with("_tolerance")).skip(1);
        if let Some(error) = after_flag.next().and_then(|error| error.parse::<f64>().ok())
            && 0.0 < error
            && error <= 0.1
        {
            // The next power of ten that allows no less.
            judging.tolerance = Some(((-error.log10() + 1e-9).floor() as u32, SOURCE.into()));
        }
        let has_checker =
            ["output_validators", "output_validator"].iter().any(|name| self.0.join(name).is_dir());
        if has_checker && judging.tolerance.is_none() {
            judging.has_several_answers.get_or_insert(((), "the package has an output validator".into()));
        }
        Ok(())
    }
}
