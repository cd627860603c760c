//! `cargo gridiff`: the night, the snapshot and the reproduction, for any crate with `Diff`s.

#![forbid(unsafe_code)]

mod build;
mod init;
mod manifest;
mod metadata;
mod own_crate;
mod scan;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use gridiff_campaign::fuzz::{Fuzz, Record};
use gridiff_campaign::{
    EXIT_STATUSES, Merge, Minimize, ROOT_VARIABLE, Regen, Repro, Status, Workspace, exit_code,
};

use self::init::Init;
use self::own_crate::OwnCrate;

/// Cargo passes its subcommand's name on.
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    Gridiff(Gridiff),
}

/// Fuzz a crate's `Diff`s overnight, and make a small snapshot test of each bug
#[derive(clap::Args)]
#[command(version, after_help = EXIT_STATUSES)]
struct Gridiff {
    /// Keep cases and fuzzers' files under this folder instead of the crate's
    #[arg(long, global = true, env = ROOT_VARIABLE, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(Init),
    Fuzz(Fuzz),
    Minimize(Minimize),
    Repro(Repro),
    Regen(Regen),
    Merge(Merge),
}

impl Gridiff {
    fn run(self) -> anyhow::Result<Status> {
        let workspace = Workspace {
            tool: "gridiff",
            checkout: metadata::crate_root()?,
            sources: &["src", "tests", "fuzz/fuzz_targets"],
            root: self.root,
            plant: None,
        };
        match self.command {
            Command::Init(command) => command.run(&workspace.checkout),
            Command::Fuzz(command) => command.run(&OwnCrate::open(workspace)?),
            Command::Minimize(command) => command.run(&OwnCrate::open(workspace)?),
            Command::Repro(command) => command.run(&OwnCrate::open(workspace)?),
            Command::Regen(command) => command.run(&OwnCrate::open(workspace)?),
            Command::Merge(command) => command.run::<Record>(&workspace),
        }
    }
}

fn main() -> ExitCode {
    let mut args: Vec<_> = std::env::args_os().collect();
    // The program may also be started by its own name.
    if args.get(1).is_none_or(|first| first != "gridiff") {
        args.insert(1, "gridiff".into());
    }
    let Cargo::Gridiff(gridiff) = Cargo::parse_from(args);
    exit_code(gridiff.run())
}
