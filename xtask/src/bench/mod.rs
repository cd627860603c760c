//! `cargo xtask bench`. Every figure is a ratio to a peer in the same run.

mod fuzzers;
mod hunts;
mod solvers;
mod stopwatch;
mod worst;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use gridiff_harness::builtin::{BUILTINS, Builtin};

use crate::{Status, tools};

/// Time the solvers against C++ peers, and `hunt` against a shell loop; or a fuzz target against an earlier commit's
#[derive(clap::Args)]
pub(crate) struct Bench {
    /// One part only [default: solvers and hunt]
    part: Option<Part>,
    /// The workloads' seed
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Runs of each program on each workload; the median counts
    #[arg(long, default_value = "21")]
    rounds: NonZeroUsize,
    /// Steps of the search for each solver's worst grid, which is left in target/bench/
    #[arg(long, default_value = "240", value_name = "STEPS")]
    climb: usize,
    /// A folder with further peers, dream.cpp and gravity.cpp, which are timed if they exist
    #[arg(long, default_value = "../shared/posts", value_name = "DIR")]
    posts: PathBuf,
    /// A further right solution to hunt, with its puzzle's name in its own
    #[arg(long = "hunt", value_name = "FILE")]
    hunted: Vec<PathBuf>,
    /// The commit whose fuzz target is the peer
    #[arg(long, default_value = "HEAD", value_name = "COMMIT")]
    against: String,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Solvers,
    Hunt,
    /// Only if it is named
    Fuzz,
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        if self.part == Some(Part::Fuzz) {
            return fuzzers::run(&self.against, self.seed).map(|()| Status::Clean);
        }
        let scratch = tempfile::tempdir()?;
        tools::install(scratch.path())?;
        if self.part.is_none_or(|part| part == Part::Solvers) {
            solvers::run(&self, scratch.path())?;
        }
        if self.part.is_none_or(|part| part == Part::Hunt) {
            hunts::run(&self, scratch.path())?;
        }
        Ok(Status::Clean)
    }
}

fn sources() -> PathBuf {
    tools::checkout().join("xtask/bench")
}

fn puzzle_of(path: &Path) -> anyhow::Result<&'static Builtin> {
    let name = tools::file_name(path);
    BUILTINS
        .iter()
        .copied()
        .find(|builtin| name.contains(builtin.name))
        .with_context(|| format!("{name} names no puzzle"))
}

fn compile(source: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
    let binary = folder.join(tools::sha1(tools::read(source)?));
    if !binary.exists() {
        tools::output(Command::new("g++").args(["-O2", "-w", "-o"]).arg(&binary).arg(source))?;
    }
    Ok(binary)
}
