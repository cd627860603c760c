//! The `gridiff` command.

mod blame;
mod commands;
mod locate;
mod pasteable;
mod progress;
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Finds the smallest input on which a contest solution is wrong.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  gridiff hunt statement.md my.py --reference brute.py
  gridiff hunt dream my.cpp
  gridiff gen gravity --seed 7 | gridiff solve gravity --route

Exit status: 0 done or no fault found, 1 a fault found, 2 it could not run, 3 undecided."
)]
enum Command {
    Hunt(commands::hunt::HuntCommand),
    List(commands::list::List),
    Solve(commands::solve::Solve),
    Gen(commands::generate::Gen),
    New(commands::new::New),
    Pack(commands::pack::Pack),
    Completions(commands::completions::Completions),
}

/// The exit status of a command that ended without an error.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    FaultFound = 1,
    Undecided = 3,
}

fn main() -> ExitCode {
    let result = match commands::solve::Solve::plain().map_or_else(Command::parse, Command::Solve) {
        Command::Hunt(hunt) => hunt.run(),
        Command::New(new) => signals::stoppable(|| new.run()).map(|()| Status::Done),
        Command::Pack(pack) => pack.run(),
        Command::Completions(completions) => completions.run().map(|()| Status::Done),
        Command::List(list) => list.run().map(|()| Status::Done),
        Command::Solve(solve) => solve.run().map(|()| Status::Done),
        Command::Gen(generate) => signals::stoppable(|| generate.run()).map(|()| Status::Done),
    };
    result.map(|status| ExitCode::from(status as u8)).unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {}", blame::printable(&format!("{error:#}")));
        ExitCode::from(2)
    })
}

/// Writes a result, in colour only on a terminal. A reader that has gone away is no error.
fn print(text: &str) -> anyhow::Result<()> {
    let written = match text.contains('\x1b') {
        true => anstream::stdout().write_all(text.as_bytes()),
        false => io::stdout().write_all(text.as_bytes()),
    };
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write the output: {error}")
        }
        _ => Ok(()),
    }
}

/// One for each core, but no more than the usual limit on open files has room for.
fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(24)
}
