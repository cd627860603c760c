//! The `gridiff` command.

mod commands;
mod locate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Finds the smallest grid on which a solution to a grid problem is wrong.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  gridiff list
  gridiff gen gravity --seed 7 | gridiff solve gravity --route

Exit status: 0 done, 2 bad usage or bad input."
)]
enum Command {
    List(commands::list::List),
    Solve(commands::solve::Solve),
    Gen(commands::generate::Gen),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::List(list) => list.run(),
        Command::Solve(solve) => solve.run(),
        Command::Gen(generate) => generate.run(),
    };
    result.map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {error:#}");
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
