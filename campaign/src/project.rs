//! All that the commands know of what they work on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridiff_harness::history::History;
use gridiff_harness::worker::Launch;
use serde::{Deserialize, Serialize};

use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sanitizer {
    /// The fastest; enough to find wrong answers and panics
    None,
    /// Also finds bad memory accesses
    Address,
}

/// How a worker is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Build {
    Plain,
    /// With AddressSanitizer.
    Sanitized,
    /// Counts the lines that run.
    Coverage,
}

impl From<Sanitizer> for Build {
    fn from(sanitizer: Sanitizer) -> Self {
        match sanitizer {
            Sanitizer::None => Self::Plain,
            Sanitizer::Address => Self::Sanitized,
        }
    }
}

impl Build {
    /// What ends a sentence on what is being built.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Plain => "without a sanitizer",
            Self::Sanitized => "with AddressSanitizer",
            Self::Coverage => "for line coverage",
        }
    }
}

/// A fuzz target, as one campaign runs it.
#[derive(Clone, Debug)]
pub struct Target {
    pub name: String,
    /// Its share of the time, against the other targets' weights.
    pub weight: f64,
    /// The same for its build with the sanitizer, if it has one by default.
    pub sanitized_weight: Option<f64>,
    /// The most bytes that it tries, unless that is more than any corpus file can have.
    pub max_len: Option<usize>,
    /// The `Diff`s whose solvers it runs.
    pub diffs: Vec<String>,
}

/// A history for the solvers of one `Diff`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Specimen {
    pub diff: String,
    pub history: History,
    /// Whether it is known to fail only under the sanitizer.
    pub needs_sanitizer: bool,
}

impl Specimen {
    pub fn new(diff: &str, history: History) -> Self {
        Self { diff: diff.into(), history, needs_sanitizer: false }
    }
}

#[derive(Clone, Debug)]
pub struct StoredCase {
    pub diff: String,
    /// What reports call it. It starts with its `Diff`'s name, and ends with its own.
    pub id: String,
    pub name: String,
    /// The file that makes it a case. Others of the same stem may lie beside it.
    pub path: PathBuf,
    /// Whether it is there only for the edges that it reaches, and may be replaced at any time.
    pub is_for_coverage: bool,
}

pub trait Fuzzers {
    /// Those for what the command line names, or all.
    fn targets(&self, named: Option<&str>) -> anyhow::Result<Vec<Target>>;

    /// Builds all targets. Cargo's progress stays off the terminal if it `is_quiet`.
    fn build_fuzzers(&self, sanitizer: Sanitizer, is_quiet: bool) -> anyhow::Result<()>;

    /// The program of a target that has been built, with its environment.
    fn fuzzer(&self, target: &Target, sanitizer: Sanitizer) -> anyhow::Result<Command>;

    /// What its corpus starts with.
    fn seeds(&self, target: &Target) -> anyhow::Result<Vec<Vec<u8>>>;

    /// What the bytes of these inputs stand for, to each of its `Diff`s.
    fn decode(&self, target: &Target, inputs: &[Vec<u8>]) -> anyhow::Result<Vec<Specimen>>;

    /// The folders whose lines are counted, each with what stands before its files' names in a report.
    fn sources(&self) -> Vec<(PathBuf, String)>;
}

pub trait Solvers {
    /// How to start the program of a `Diff`. It is built if need be.
    fn launch(&self, diff: &str, build: Build) -> anyhow::Result<Launch>;

    /// The same for the one that is kept running, and does the shrinking.
    fn door(&self, diff: &str) -> anyhow::Result<Launch> {
        self.launch(diff, Build::Plain)
    }

    /// Whether a failure may need calls that are no part of its artifact.
    fn may_keep_state(&self) -> bool;

    /// The names of the folders in `fuzz/artifacts/` that are its own.
    fn artifact_folders(&self) -> Vec<String>;

    /// What a file stands for. `given` says whose it is, where the file does not tell.
    fn specimens(&self, file: &Path, given: Option<&str>) -> anyhow::Result<Vec<Specimen>>;
}

pub trait Cases {
    fn cases(&self) -> anyhow::Result<Vec<StoredCase>>;

    /// A sentence on each folder of cases that [`cases`](Self::cases) leaves out.
    fn notes_on_stray_cases(&self) -> anyhow::Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn read_case(&self, case: &StoredCase) -> anyhow::Result<Specimen>;

    /// Writes a new case with the reference's answers.
    fn create_case(&self, name: &str, specimen: &Specimen) -> anyhow::Result<StoredCase>;

    /// Where its snapshot lies and what it is to hold, if it has one. Fails unless the reference gives the stored
    /// answers.
    fn snapshot(&self, case: &StoredCase) -> anyhow::Result<Option<(PathBuf, String)>>;

    /// The snapshots that were made for cases, whether or not these still exist.
    fn snapshot_files(&self) -> anyhow::Result<Vec<PathBuf>>;

    /// What `regen` writes beside the snapshots.
    fn generated_files(&self) -> anyhow::Result<BTreeMap<PathBuf, String>>;
}

/// A crate with `Diff`s, or gridiff's own checkout with its puzzles.
pub trait Project: Fuzzers + Solvers + Cases + Sync {
    fn workspace(&self) -> &Workspace;
}
