//! How a run of a validator or a checker ended.

use std::process::ExitStatus;

use gridiff_harness::check::{Outcome, RunMode};

use crate::process::{Ending, Run};
use crate::program::Program;
use crate::program::verdict::last_line;

pub(super) fn last_words(run: &Run) -> String {
    last_line(&String::from_utf8_lossy(if run.stderr.is_empty() { &run.stdout } else { &run.stderr }))
}

/// Runs a helper until it has an exit status. An error says why it has none.
pub(super) fn run_to_exit(
    program: &Program,
    input: &str,
    files: &[(&str, &str)],
) -> Result<(Run, ExitStatus), String> {
    let run = program
        .execute(input, files, RunMode::Quick)
        .map_err(|error| format!("cannot run {}: {error}", program.name()))?;
    match run.ending {
        Ending::Exited(exit) => Ok((run, exit.status)),
        _ => Err(cause(program, &run)),
    }
}

pub(super) fn cause(program: &Program, run: &Run) -> String {
    match program.judge(run) {
        Outcome::Failed(failure) => failure.detail,
        Outcome::Aborted(cause) | Outcome::Printed(cause) => cause,
    }
}
