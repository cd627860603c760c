//! The puzzles' own `Diff`s. Their program is xtask itself, or `replay` where that needs another build.

use std::path::Path;

use anyhow::Context;
use gridiff_campaign::{Build, Project, Solvers, Specimen, Status, Workspace};
use gridiff_harness::diff::fuzz::Parent;
use gridiff_harness::worker::Launch;
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{PLANT_VARIABLE, Target};

use super::checkout::Checkout;
use super::{replay_build, specimen_file};
use crate::args::{puzzle_named, target_named};

/// What a worker runs
#[derive(clap::Args)]
#[command(hide = true)]
pub(crate) struct Serve {
    #[arg(value_parser = puzzle_named)]
    puzzle: &'static Builtin,
    /// Read the stored cases, for the shrinker to try
    #[arg(long)]
    with_cases: bool,
}

impl Serve {
    pub(crate) fn run(self, checkout: &Checkout) -> anyhow::Result<Status> {
        let mut set = checkout.solver_set(self.puzzle)?;
        if self.with_cases {
            set.puzzle = Checkout::puzzle_with_cases(self.puzzle)?;
        }
        set.into_diff().serve(Parent::of_this_process().context("only xtask itself runs this command")?)
    }
}

impl Project for Checkout {
    fn workspace(&self) -> &Workspace {
        &self.workspace
    }
}

impl Solvers for Checkout {
    fn launch(&self, diff: &str, build: Build) -> anyhow::Result<Launch> {
        let launch = match build {
            Build::Plain => Launch::new(&self.xtask, ["serve", diff]),
            Build::Sanitized | Build::Coverage => Launch::new(replay_build::program(build)?, [diff]),
        };
        let launch = Launch { is_sanitized: build == Build::Sanitized, ..launch };
        Ok(launch.with_env(PLANT_VARIABLE, self.workspace.planted().unwrap_or_default()))
    }

    fn door(&self, diff: &str) -> anyhow::Result<Launch> {
        let mut launch = self.launch(diff, Build::Plain)?;
        launch.args.push("--with-cases".into());
        Ok(launch)
    }

    /// An artifact holds all that one new solver was given.
    fn may_keep_state(&self) -> bool {
        false
    }

    fn artifact_folders(&self) -> Vec<String> {
        Target::all().map(|target| target.to_string()).chain(["verify".into(), "crosscheck".into()]).collect()
    }

    fn specimens(&self, file: &Path, given: Option<&str>) -> anyhow::Result<Vec<Specimen>> {
        specimen_file::load(file, given.map(target_named).transpose()?)
    }
}
