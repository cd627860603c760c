//! Commands for gridiff's maintainers. This is a library so that the snapshot tests can share it.

#![forbid(unsafe_code)]

mod args;
mod artifact;
mod bench;
mod bugs;
pub mod case;
mod crosscheck;
mod dist;
mod fuzz;
mod history_file;
mod merge;
mod minimize;
mod mutants;
mod progress;
mod regen;
mod replay;
mod repro;
mod results;
mod shard;
pub mod snapshot;
mod specimen;
pub mod specimen_file;
mod status;
pub mod store;
mod tools;
mod triage;
mod verify;

use clap::{Parser, Subcommand};

pub use self::status::Status;

/// Commands for gridiff's maintainers.
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    after_help = "Exit status: 0 all is well, 1 a fault was found, 2 the command failed."
)]
pub struct Xtask {
    #[command(flatten)]
    store: store::Store,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Fuzz(fuzz::Fuzz),
    Minimize(minimize::Minimize),
    Repro(repro::Repro),
    Regen(regen::Regen),
    Distill(fuzz::Distill),
    Verify(verify::Verify),
    Crosscheck(crosscheck::Crosscheck),
    Merge(merge::Merge),
    Mutants(mutants::Mutants),
    Bugs(bugs::Bugs),
    Serve(replay::Serve),
    Bench(bench::Bench),
    Dist(dist::Dist),
}

impl Xtask {
    /// Runs the command.
    pub fn run(self) -> anyhow::Result<Status> {
        let store = &self.store;
        match self.command {
            Command::Fuzz(command) => command.run(store),
            Command::Minimize(command) => command.run(store),
            Command::Repro(command) => command.run(store),
            Command::Regen(command) => command.run(store),
            Command::Distill(command) => command.run(store),
            Command::Verify(command) => command.run(store),
            Command::Crosscheck(command) => command.run(store),
            Command::Merge(command) => command.run(),
            Command::Mutants(command) => command.run(),
            Command::Bugs(command) => command.run(),
            Command::Serve(command) => command.run(store),
            Command::Dist(command) => command.run(),
            Command::Bench(command) => command.run(),
        }
    }
}
