//! Commands for gridiff's maintainers. This is a library so that the snapshot tests can share it.

#![forbid(unsafe_code)]

mod args;
mod bench;
mod bugs;
mod crosscheck;
mod dist;
mod distill;
mod failures;
mod mutants;
mod project;
mod tools;
mod verify;

use clap::{Parser, Subcommand};
use gridiff_campaign::fuzz::{Fuzz, Record};
use gridiff_campaign::{EXIT_STATUSES, Merge, Minimize, Regen, Repro, Status, results};

pub use self::project::{Checkout, Options};

/// Commands for gridiff's maintainers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = EXIT_STATUSES)]
pub struct Xtask {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(
        after_help = "TARGET is a puzzle, for all targets that test it, or one other target.\n\nExamples:\n  \
                            cargo xtask fuzz --time 8h\n  cargo xtask fuzz dream-history --time 60s\n  \
                            cargo xtask fuzz dream --time 30s --plant dream/stale-smell --root scratch"
    )]
    Fuzz(Fuzz),
    #[command(
        after_help = "Examples:\n  cargo xtask minimize\n  cargo xtask minimize fuzz/artifacts/dream/crash-0a1b --name slide-at-edge"
    )]
    Minimize(Minimize),
    #[command(
        after_help = "Examples:\n  cargo xtask repro dream/sample\n  cargo xtask repro fuzz/artifacts/dream/crash-0a1b"
    )]
    Repro(Repro),
    Regen(Regen),
    Distill(distill::Distill),
    Verify(verify::Verify),
    Crosscheck(crosscheck::Crosscheck),
    #[command(after_help = "Example:\n  cargo xtask merge fuzz/campaign/verify-*-of-8.json")]
    Merge(Merge),
    Mutants(mutants::Mutants),
    Bugs(bugs::Bugs),
    Serve(project::Serve),
    Bench(bench::Bench),
    Dist(dist::Dist),
}

impl Xtask {
    /// Runs the command.
    pub fn run(self) -> anyhow::Result<Status> {
        let checkout = &Checkout::open(self.options, std::env::current_exe()?)?;
        match self.command {
            Command::Fuzz(command) => command.run(checkout),
            Command::Minimize(command) => command.run(checkout),
            Command::Repro(command) => command.run(checkout),
            Command::Regen(command) => command.run(checkout),
            Command::Distill(command) => command.run(checkout),
            Command::Verify(command) => command.run(checkout),
            Command::Crosscheck(command) => command.run(checkout),
            Command::Merge(command) => merge(command, checkout),
            Command::Mutants(command) => command.run(),
            Command::Bugs(command) => command.run(),
            Command::Serve(command) => command.run(checkout),
            Command::Dist(command) => command.run(),
            Command::Bench(command) => command.run(),
        }
    }
}

/// The results are those of `verify` or of `fuzz`.
fn merge(command: Merge, checkout: &Checkout) -> anyhow::Result<Status> {
    let first: serde_json::Value = results::load(&command.files[0])?;
    let is_proof = first.get("next_chunk").is_some();
    if is_proof {
        command.run::<verify::Proof>(&checkout.workspace)
    } else {
        command.run::<Record>(&checkout.workspace)
    }
}
