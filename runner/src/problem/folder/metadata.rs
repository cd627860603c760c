//! A problem folder's `metadata.yaml`, and the rules of testcase.ac that follow from it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::Limits;
use gridiff_reader::{Allowances, Judge};
use serde::Deserialize;

use crate::files::{file_name, read_text};
use crate::language::is_on_path;
use crate::program::Options;

/// Real ones have a few lines. The parser takes quadratic time on deep nesting.
const MOST_BYTES: u64 = 16 << 10;

const MOST_TIME_MS: u64 = 600_000;
const MOST_MEMORY_MB: u64 = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Metadata {
    time_limit_ms: Option<u64>,
    memory_limit_mb: Option<u64>,
    pub(super) is_special_judge: bool,
    /// The problem has no input.
    pub(super) output_only: bool,
    /// The language of each file whose extension does not tell it.
    codes: BTreeMap<String, String>,
}

impl Metadata {
    pub(super) fn of(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join("metadata.yaml");
        Self::read(&path).with_context(|| path.display().to_string())
    }

    /// A missing file says as much as an empty one.
    fn read(path: &Path) -> anyhow::Result<Self> {
        let file = match File::open(path) {
            Ok(file) => file,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Err(error) => return Err(error.into()),
        };
        let metadata: Option<Self> = serde_norway::from_str(&read_text(file, MOST_BYTES)?)?;
        Ok(metadata.unwrap_or_default())
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::USUAL;
        if let Some(milliseconds @ 1..) = self.time_limit_ms {
            limits.time = Duration::from_millis(milliseconds.min(MOST_TIME_MS));
        }
        if let Some(megabytes @ 1..) = self.memory_limit_mb {
            limits.memory_mb = megabytes.min(MOST_MEMORY_MB);
        }
        limits
    }

    /// How the solutions of the folder at this canonical path are built and limited.
    pub(super) fn options(&self, folder: &Path) -> Options {
        let mut options = Options::new(self.limits(), None).with_long_output();
        options.set_judge(Judge::Baekjoon);
        // In a checkout, only Baekjoon's problems give slower languages more.
        let judge = folder.ancestors().find(|top| top.join("type_metadata.yaml").is_file());
        if judge.is_some_and(|judge| file_name(judge) != "boj") {
            options.allowances = Allowances::None;
        }
        options
    }

    /// The options for one of the folder's own files.
    pub(super) fn adapt(&self, mut options: Options, path: &Path) -> Options {
        match self.codes.get(&file_name(path)).map(String::as_str) {
            Some("pypy3") if is_on_path("pypy3") => options.build.interpreter = Some("pypy3".into()),
            // CPython gives the same answers, more slowly.
            Some("pypy3") | None => {}
            Some(language) => options.build.standard = standard_flag(language),
        }
        options
    }
}

fn standard_flag(language: &str) -> Option<&'static str> {
    Some(match language {
        "c99" => "-std=gnu99",
        "cpp14" => "-std=gnu++14",
        "cpp17" => "-std=gnu++17",
        "cpp23" => "-std=gnu++2b",
        _ => return None,
    })
}
