//! Solvers in a child process, for failures that would take this one with them: hangs, running out of
//! memory, aborts.

use std::io::Read;
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::{Builtin, Limits, Lineup, Outcome};
use gridiff_runner::{Options, Program};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::Status;
use crate::store::Store;

/// Far more than any solver needs for a full-size grid.
const LIMITS: Limits = Limits { time: Duration::from_secs(3), memory_mb: 256 };

/// What the child runs: one solver's answer to standard input
#[derive(clap::Args)]
#[command(hide = true)]
pub(crate) struct Answer {
    #[arg(value_parser = crate::suspect::puzzle_named)]
    puzzle: &'static Builtin,
    solver: String,
}

impl Answer {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        // If its parent is killed, nothing else stops a solver that loops.
        let seconds = Some(3 * LIMITS.time.as_secs());
        _ = setrlimit(Resource::Cpu, Rlimit { current: seconds, ..getrlimit(Resource::Cpu) });
        let (lineup, mut text) = (store.lineup(self.puzzle)?, String::new());
        std::io::stdin().read_to_string(&mut text)?;
        match lineup.solver(&self.solver).context("no such solver")?.run(&text) {
            Outcome::Printed(answer) => println!("{answer}"),
            Outcome::Failed(failure) => anyhow::bail!("{}", failure.detail),
            Outcome::Aborted(cause) => anyhow::bail!("{cause}"),
        }
        Ok(Status::Clean)
    }
}

/// The exit status with which the child reports a failure that it survived, such as a panic.
pub(crate) const SURVIVED: i32 = 2;

impl Store {
    /// The same solvers as [`lineup`](Self::lineup), each in child processes.
    pub(crate) fn isolated(&self, builtin: &Builtin) -> anyhow::Result<Lineup> {
        let (mut lineup, xtask) =
            (self.lineup(builtin)?, self.xtask.clone().map_or_else(std::env::current_exe, Ok)?);
        let plant = format!("--plant={}", self.plant.as_deref().unwrap_or_default());
        for (name, solver) in &mut lineup.solvers {
            *solver = Box::new(Program::from_file(&xtask, &Options::new(LIMITS, None))?.with_args(&[
                "answer",
                builtin.name,
                name,
                &plant,
            ]));
        }
        Ok(lineup)
    }
}
