//! A warm process that runs a program again and again, each time from fresh program state.
//!
//! It is started with `GRIDIFF_SERVE` set, and writes `ready` to descriptor 199. For each byte on
//! descriptor 198 it runs the program on the standard streams that it has, and then writes one line:
//! the wait status, CPU microseconds and peak kilobytes, with 0 for what it cannot measure.
//! The servers themselves are in `shims/`.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::child::{Child, Exit};
use super::watch::{Bounds, Ending, Run, watch};
use super::{Launch, WorkDir};

pub(super) const REQUESTS: i32 = 198;
pub(super) const REPLIES: i32 = 199;

const START_UP: Duration = Duration::from_secs(3);

pub(crate) struct Server {
    child: Child,
    requests: PipeWriter,
    replies: PipeReader,
}

impl Server {
    /// `None` if the program does not come up as a server.
    pub(crate) fn start(launch: &Launch, work_dir: &WorkDir, bounds: &Bounds) -> io::Result<Option<Self>> {
        let ((their_requests, requests), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let launch = launch.clone().env("GRIDIFF_SERVE", "1");
        let mut child = Child::start(&launch, work_dir, bounds, Some((&their_requests, &their_replies)))?;
        drop((their_requests, their_replies));
        let greeting =
            watch(&mut child, Some(&replies), &Bounds { time: START_UP, sleep: START_UP, ..*bounds })?;
        match greeting.ending {
            Ending::Exited(_) => Ok(Some(Self { child, requests, replies })),
            Ending::Interrupted => Err(io::Error::other("interrupted")),
            _ => Ok(None),
        }
    }

    /// Runs on the input that lies on the work folder. Unless the run exits, the server is of no more use.
    pub(crate) fn run(&mut self, bounds: &Bounds) -> io::Result<Run> {
        // If it has gone, the watch finds its channel closed.
        _ = self.requests.write_all(b"r");
        watch(&mut self.child, Some(&self.replies), bounds)
    }
}

/// Reads a reply that came after `elapsed`, which stands in for a CPU time that was not measured.
pub(super) fn parse_reply(reply: &[u8], elapsed: Duration) -> Option<Exit> {
    let line = if reply == b"ready\n" { "0 0 0" } else { str::from_utf8(reply).ok()?.strip_suffix('\n')? };
    let mut numbers = line.split(' ').map(|word| word.parse::<u64>().ok());
    let (status, micros, kilobytes) = (numbers.next()??, numbers.next()??, numbers.next()??);
    let cpu = if micros == 0 { elapsed } else { Duration::from_micros(micros) };
    Some(Exit {
        status: ExitStatus::from_raw(status as i32),
        cpu,
        peak_bytes: kilobytes << 10,
        peak_bound: kilobytes << 10,
    })
}
