//! How gridiff talks to a server. The servers themselves are in `shims/`.
//!
//! A server is started with `GRIDIFF_SERVE` set, and writes `ready` to descriptor 199. For each byte on
//! descriptor 198 it runs the program on the standard streams that it has, and then writes one line:
//! the wait status, CPU microseconds and peak kilobytes, with 0 for what it cannot measure.
//!
//! The byte `r` asks for a run in a new fork or class loader. The byte `p` allows the persistent mode, in which
//! one of these serves many runs and resets the program between them. A server that has that mode then ends its
//! line with `kept` and a fork's process id, or with `spent` if the next run needs a new one.
//!
//! If `GRIDIFF_ARGUMENT` is set too, each run has the contents of the file of that name as its last argument.

use std::os::fd::RawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

use super::launch::Launch;
use super::run::{Exit, Persistence};

pub(super) const SERVE_VARIABLE: &str = "GRIDIFF_SERVE";
pub(super) const REQUESTS: RawFd = 198;
pub(super) const REPLIES: RawFd = 199;

pub(crate) const ARGUMENT_FILE: &str = "gridiff-argument";

/// A server whose runs each take a number of 32 bits from the [`ARGUMENT_FILE`].
pub(crate) fn with_changing_argument(server: Launch) -> Launch {
    // A native program has no more room for it than this one takes.
    server.args([u32::MAX.to_string()]).env("GRIDIFF_ARGUMENT", ARGUMENT_FILE)
}

pub(super) fn request(may_persist: bool) -> &'static [u8] {
    if may_persist { b"p" } else { b"r" }
}

/// Reads a reply. `elapsed` stands in for a CPU time that was not measured.
/// The greeting is read as a run that succeeded, so that it can be awaited like any reply.
pub(super) fn parse_reply(reply: &[u8], elapsed: Duration) -> Option<Exit> {
    let line = if reply == b"ready\n" { "0 0 0" } else { str::from_utf8(reply).ok()?.strip_suffix('\n')? };
    let mut words = line.split(' ');
    let status: u64 = words.next()?.parse().ok()?;
    let micros: u64 = words.next()?.parse().ok()?;
    let kilobytes: u64 = words.next()?.parse().ok()?;
    let persistence = match words.next() {
        Some("kept") => Some(Persistence::Kept(words.next().and_then(parse_pid))),
        Some(_) => Some(Persistence::Spent),
        None => None,
    };
    let cpu = if micros == 0 { elapsed } else { Duration::from_micros(micros) };
    Some(Exit {
        status: ExitStatus::from_raw(status as i32),
        cpu,
        peak_bytes: kilobytes << 10,
        peak_bytes_at_most: kilobytes << 10,
        persistence,
    })
}

fn parse_pid(word: &str) -> Option<Pid> {
    let number: i32 = word.parse().ok()?;
    if number > 0 { Pid::from_raw(number) } else { None }
}
