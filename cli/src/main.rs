//! The `gridiff` command.

mod blame;
mod commands;
mod locate;
mod pasteable;
mod progress;
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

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
    List(commands::list::ListCommand),
    Solve(commands::solve::SolveCommand),
    Gen(commands::generate::GenCommand),
    New(commands::new::NewCommand),
    Pack(commands::pack::PackCommand),
    Completions(commands::completions::CompletionsCommand),
}

/// The exit status.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    FaultFound = 1,
    CouldNotRun = 2,
    Undecided = 3,
}

fn main() -> ExitCode {
    let command = match commands::solve::SolveCommand::plain() {
        Some(solve) => Command::Solve(solve),
        None => Command::parse(),
    };
    let result = match command {
        Command::Hunt(hunt) => hunt.run(),
        Command::New(new) => signals::stoppable(|| new.run()).map(|()| Status::Done),
        Command::Pack(pack) => pack.run(),
        Command::Completions(completions) => completions.run(Command::command()).map(|()| Status::Done),
        Command::List(list) => list.run().map(|()| Status::Done),
        Command::Solve(solve) => solve.run().map(|()| Status::Done),
        Command::Gen(generate) => signals::stoppable(|| generate.run()).map(|()| Status::Done),
    };
    let status = match result {
        Ok(status) => status,
        Err(error) => {
            // If standard error is closed too, only the status is left to tell.
            _ = writeln!(io::stderr(), "error: {}", blame::printable(&format!("{error:#}")));
            Status::CouldNotRun
        }
    };
    ExitCode::from(status as u8)
}

/// Writes a result, in colour only on a terminal. A reader that has gone away is no error.
fn print(text: &str) -> anyhow::Result<()> {
    let mut written = if text.contains('\x1b') {
        anstream::stdout().write_all(text.as_bytes())
    } else {
        io::stdout().write_all(text.as_bytes())
    };
    if written.is_ok() {
        written = io::stdout().flush();
    }
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write the output: {error}")
        }
        _ => Ok(()),
    }
}
