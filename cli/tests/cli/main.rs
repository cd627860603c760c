//! The `gridiff` binary, run as its users run it.

mod basics;
mod readme;

use assert_cmd::Command;

fn gridiff(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridiff"));
    command.args(args).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

/// The standard output of a command that must end with this status.
fn stdout(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stdout.clone()).unwrap()
}

/// The message of a command that must be refused.
fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().code(2).stdout("").get_output().stderr.clone()).unwrap()
}
