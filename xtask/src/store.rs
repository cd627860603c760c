//! Where cases, snapshots and fuzzers' files live.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use gridiff_harness::check::Puzzle;
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{PLANT_VARIABLE, SolverSet, Target};

use crate::tools;

pub(crate) const ROOT_VARIABLE: &str = "GRIDIFF_ROOT";

pub(crate) const REGRESSIONS: &str = "regressions";
pub(crate) const COVERAGE: &str = "coverage";

/// The puzzle with the checkout's cases, which shrinking tries under any root.
pub(crate) fn puzzle_with_cases(builtin: &'static Builtin) -> anyhow::Result<Puzzle<'static>> {
    Ok(builtin.to_puzzle_in(&tools::checkout().join("corpus"))?)
}

/// The checkout or a scratch folder laid out like it, and the solvers that are judged there.
#[derive(clap::Args, Clone)]
pub struct Store {
    /// Keep cases, snapshots and fuzzers' files under this folder instead of the checkout
    #[arg(long, global = true, env = ROOT_VARIABLE, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Add a known mistake to the solvers, such as dream/stale-smell, to try the machinery
    #[arg(long, global = true, env = PLANT_VARIABLE, value_name = "PUZZLE/MISTAKE")]
    pub(crate) plant: Option<String>,
    /// The xtask executable, if that is not this process.
    #[arg(skip)]
    pub(crate) xtask: Option<PathBuf>,
}

impl Store {
    /// The store that the environment names, for a test that knows where the xtask executable is.
    pub fn from_env(xtask: &str) -> Self {
        Self {
            root: std::env::var_os(ROOT_VARIABLE).map(PathBuf::from),
            plant: std::env::var(PLANT_VARIABLE).ok(),
            xtask: Some(xtask.into()),
        }
    }

    pub(crate) fn at(root: &Path) -> Self {
        Self { root: Some(root.into()), plant: None, xtask: None }
    }

    pub(crate) fn is_checkout(&self) -> bool {
        self.root.is_none()
    }

    pub(crate) fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        let root = self.root.as_deref().unwrap_or(tools::checkout());
        std::path::absolute(root).unwrap_or(root.into()).join(relative)
    }

    /// The folder of the insta snapshots.
    pub fn snapshots(&self) -> PathBuf {
        self.path("xtask/tests/snapshots")
    }

    pub(crate) fn results(&self, name: &str) -> PathBuf {
        self.path("fuzz/campaign").join(name)
    }

    pub(crate) fn artifacts(&self, target: &str) -> PathBuf {
        self.path("fuzz/artifacts").join(target)
    }

    /// A target's working corpus.
    pub(crate) fn corpus(&self, target: Target) -> PathBuf {
        self.path("fuzz/corpus").join(target.to_string())
    }

    pub(crate) fn solver_set(&self, builtin: &Builtin) -> anyhow::Result<SolverSet> {
        SolverSet::named(builtin.name, self.plant.as_deref()).map_err(|error| anyhow!(error))
    }

    /// An xtask command line that works on this store.
    pub(crate) fn command(&self, words: &[&str]) -> String {
        let root = self.root.as_ref().map(|root| root.display().to_string());
        let options = [("--root", &root), ("--plant", &self.plant)].into_iter();
        let options = options
            .filter_map(|(flag, value)| Some([flag, value.as_deref().filter(|value| !value.is_empty())?]));
        tools::command_line(&[&["cargo", "xtask"], words, &options.flatten().collect::<Vec<_>>()].concat())
    }

    /// The raw inputs with which the `parse` target starts.
    pub fn parse_seeds(&self) -> anyhow::Result<Vec<PathBuf>> {
        tools::list_folder(&self.path("fuzz/seeds/parse"))
    }
}
