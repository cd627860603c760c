//! The checkout or a scratch folder laid out like it, and the solvers that are judged there.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use gridiff_campaign::{ROOT_VARIABLE, Workspace};
use gridiff_harness::check::Puzzle;
use gridiff_puzzles::histories::{PLANT_VARIABLE, SolverSet};
use gridiff_puzzles::{BUILTINS, Builtin};

use crate::tools;

/// What every command takes.
#[derive(clap::Args, Default)]
pub struct Options {
    /// Keep cases, snapshots and fuzzers' files under this folder instead of the checkout
    #[arg(long, global = true, env = ROOT_VARIABLE, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Add a known mistake to the solvers, such as dream/stale-smell, to try the machinery
    #[arg(long, global = true, env = PLANT_VARIABLE, value_name = "PUZZLE/MISTAKE")]
    plant: Option<String>,
}

/// The project that `cargo xtask` works on.
pub struct Checkout {
    pub(crate) workspace: Workspace,
    /// The executable that serves as a worker.
    pub(super) xtask: PathBuf,
}

impl Options {
    /// Those that the environment names.
    pub fn from_env() -> Self {
        Self {
            root: std::env::var_os(ROOT_VARIABLE).map(PathBuf::from),
            plant: std::env::var(PLANT_VARIABLE).ok(),
        }
    }
}

impl Checkout {
    /// A misspelt plant is refused here, before any build.
    pub fn open(Options { root, plant }: Options, xtask: PathBuf) -> anyhow::Result<Self> {
        let workspace = Workspace {
            tool: "xtask",
            checkout: tools::checkout().into(),
            sources: &["harness", "puzzles", "reference", "solvers"],
            root,
            plant: plant.filter(|plant| !plant.is_empty()).map(|plant| (PLANT_VARIABLE, plant)),
        };
        let checkout = Self { workspace, xtask };
        if checkout.workspace.plant.is_some() {
            checkout.solver_set(BUILTINS[0])?;
        }
        Ok(checkout)
    }

    pub(crate) fn at(root: &Path) -> anyhow::Result<Self> {
        Self::open(Options { root: Some(root.into()), plant: None }, std::env::current_exe()?)
    }

    pub(crate) fn solver_set(&self, builtin: &Builtin) -> anyhow::Result<SolverSet> {
        SolverSet::named(builtin.name, self.workspace.planted().as_deref()).map_err(|error| anyhow!(error))
    }

    /// The puzzle with the checkout's cases, which shrinking tries under any root.
    pub(crate) fn puzzle_with_cases(builtin: &'static Builtin) -> anyhow::Result<Puzzle<'static>> {
        Ok(builtin.to_puzzle_in(&tools::checkout().join("corpus"))?)
    }

    /// The folder of the insta snapshots.
    pub fn snapshots(&self) -> PathBuf {
        self.workspace.path("xtask/tests/snapshots")
    }

    /// The raw inputs with which the `parse` target starts.
    pub fn parse_seeds(&self) -> anyhow::Result<Vec<PathBuf>> {
        tools::list_folder(&self.workspace.path("fuzz/seeds/parse"))
    }
}
