//! Runs a tool such as a compiler, without limits.

use std::io::{self, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::child::Child;
use super::interrupt::is_interrupted;
use super::scratch::blame_temp_dir;
use crate::files::read_start;

const MOST_BYTES: u64 = 16 << 10;
const TICK: Duration = Duration::from_millis(2);

/// How a tool ended.
pub(crate) struct Captured {
    has_succeeded: bool,
    /// The start of what it printed on both streams.
    printed: String,
}

impl Captured {
    /// What it printed. If it failed, that is the error, on lines of its own.
    pub(crate) fn into_output(self) -> anyhow::Result<String> {
        anyhow::ensure!(self.has_succeeded, "\n{}", self.printed);
        Ok(self.printed)
    }
}

pub(crate) fn capture(command: &mut Command) -> io::Result<Captured> {
    let mut log = tempfile::tempfile().map_err(blame_temp_dir)?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let mut child = Child::spawn(command)?;
    let exit = loop {
        if let Some(exit) = child.try_wait() {
            break exit;
        }
        if is_interrupted() {
            return Err(io::Error::other("interrupted"));
        }
        std::thread::sleep(TICK);
    };
    log.rewind()?;
    let printed = String::from_utf8_lossy(&read_start(log, MOST_BYTES)?).trim_end().into();
    Ok(Captured { has_succeeded: exit.status.success(), printed })
}
