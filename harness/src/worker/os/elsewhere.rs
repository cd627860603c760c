//! A system without workers.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
/// None is ever made.
pub(crate) use std::net::TcpStream as Socket;
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub(crate) fn string_of(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub(crate) fn connect(_: &mut Command) -> io::Result<Socket> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) fn socket_to_parent() -> Option<Socket> {
    None
}

pub(crate) fn end_group(_: u32) {}

pub(crate) fn parent_id() -> u32 {
    0
}

pub(crate) fn ending_signal(_: ExitStatus) -> Option<i32> {
    None
}

/// Unknown, so wall time decides.
pub(crate) fn processor_time() -> Duration {
    Duration::ZERO
}

pub(crate) fn restart(command: &mut Command) -> io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}

pub(crate) fn give_signals_a_stack() {}

pub(crate) fn cancel_alarm() {}

pub(crate) fn exit_at_once(cause: &str) -> ! {
    eprintln!("\nerror: {cause}");
    std::process::exit(2)
}
