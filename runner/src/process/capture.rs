//! Runs a tool such as a compiler, without limits.

use std::io::{self, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::child::Child;
use super::interrupt::is_interrupted;
use super::scratch::blame_temp_dir;
use crate::files::read_start;

/// Returns whether the command succeeded, and the start of what it printed on both streams.
pub(crate) fn capture(command: &mut Command) -> io::Result<(bool, String)> {
    const MOST_BYTES: u64 = 16 << 10;
    let mut log = tempfile::tempfile().map_err(blame_temp_dir)?;
    let mut child =
        Child::spawn(command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?))?;
    let exit = loop {
        match child.try_wait() {
            Some(exit) => break exit,
            None if is_interrupted() => return Err(io::Error::other("interrupted")),
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    log.rewind()?;
    Ok((exit.status.success(), String::from_utf8_lossy(&read_start(log, MOST_BYTES)?).trim_end().into()))
}
