//! The file in which cph keeps a source's problem: one line of JSON.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gridiff_harness::files::write_file;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::{file_name, read_text_file};

pub(super) const EXTENSION: &str = "prob";
const MOST_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CphFile {
    #[serde(default)]
    pub(super) name: String,
    #[serde(default)]
    pub(super) url: String,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    pub(super) time_limit: Option<u64>,
    /// In megabytes.
    pub(super) memory_limit: Option<u64>,
    pub(super) tests: Vec<CphTest>,
}

#[derive(Deserialize)]
pub(super) struct CphTest {
    pub(super) input: String,
    #[serde(default)]
    pub(super) output: String,
}

fn parse<T: serde::de::DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    serde_json::from_str(&read_text_file(path, MOST_BYTES)?)
        .with_context(|| format!("{} is no file of cph", path.display()))
}

impl CphFile {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let file: Self = parse(path)?;
        anyhow::ensure!(
            !file.interactive,
            "{}: this is an interactive problem, whose input no test holds",
            path.display()
        );
        Ok(file)
    }
}

/// The newest file for a source of this name. The rest of its name is a digest of where the source was then.
pub(super) fn file_of(source: &Path) -> Option<PathBuf> {
    let start = format!(".{}_", file_name(source));
    let entries = fs::read_dir(source.parent()?.join(".cph")).ok()?.flatten().map(|entry| entry.path());
    let own =
        entries.filter(|path| file_name(path).starts_with(&start) && file_name(path).ends_with(EXTENSION));
    own.max_by_key(|path| path.metadata().and_then(|metadata| metadata.modified()).ok())
}

/// All else in the file stays.
pub(super) fn add_test(path: &Path, input: &str, output: Option<&str>) -> anyhow::Result<()> {
    let mut file: Value = parse(path)?;
    let tests = file.get_mut("tests").and_then(Value::as_array_mut);
    let tests = tests.with_context(|| format!("{} has no list of tests", path.display()))?;
    if tests
        .iter()
        .any(|test| test["input"].as_str().is_some_and(|present| present.trim_end() == input.trim_end()))
    {
        return Ok(());
    }
    let last_id = tests.iter().filter_map(|test| test["id"].as_u64()).max().unwrap_or(0);
    let output = output.map_or(String::new(), |output| format!("{output}\n"));
    tests.push(json!({ "id": last_id.saturating_add(1), "input": input, "output": output }));
    Ok(write_file(&path.canonicalize()?, file.to_string())?)
}
