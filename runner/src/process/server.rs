//! A warm process that runs a program again and again, each time from fresh program state.
//!
//! `protocol.rs` describes what the two sides say.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::Duration;

use rustix::process::Pid;

use super::affinity::{current_cpu, pin};
use super::child::Child;
use super::launch::Launch;
use super::protocol::{SERVE_VARIABLE, request};
use super::run::{Bounds, Ending, Persistence, Run};
use super::watch::watch;
use super::work_dir::WorkDir;

const START_UP: Duration = Duration::from_secs(3);

pub(crate) struct Server {
    child: Child,
    requests: PipeWriter,
    replies: PipeReader,
    /// The persistent fork, and the CPU to which it is pinned.
    fork: Option<(Pid, Option<usize>)>,
}

impl Server {
    /// `None` if the program does not come up as a server.
    pub(crate) fn start(launch: &Launch, work_dir: &WorkDir, bounds: &Bounds) -> io::Result<Option<Self>> {
        let ((their_requests, requests), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let launch = launch.clone().env(SERVE_VARIABLE, "1");
        let mut child = Child::start(&launch, work_dir, bounds, Some((&their_requests, &their_replies)))?;
        drop((their_requests, their_replies));
        let greeting =
            watch(&mut child, Some(&replies), &Bounds { time: START_UP, sleep: START_UP, ..*bounds })?;
        match greeting.ending {
            Ending::Exited(_) => Ok(Some(Self { child, requests, replies, fork: None })),
            Ending::Interrupted => Err(io::Error::other("interrupted")),
            _ => Ok(None),
        }
    }

    /// Runs on the input in its work folder. If the run is stopped at a bound, the server must not be used again.
    pub(crate) fn run(&mut self, may_persist: bool, bounds: &Bounds) -> io::Result<Run> {
        if let Some((fork, pinned_to)) = &mut self.fork
            && let Some(cpu) = current_cpu().filter(|&cpu| may_persist && Some(cpu) != *pinned_to)
        {
            pin(*fork, *pinned_to.insert(cpu));
        }
        // If the server has ended, `watch` notices that its replies are closed.
        _ = self.requests.write_all(request(may_persist));
        let run = watch(&mut self.child, Some(&self.replies), bounds)?;
        match run.exit().and_then(|exit| exit.persistence) {
            Some(Persistence::Kept(Some(fork))) => _ = self.fork.get_or_insert((fork, None)),
            Some(_) => self.fork = None,
            None => {}
        }
        Ok(run)
    }

    /// The CPU whose caches hold its persistent fork.
    pub(crate) fn cpu(&self) -> Option<usize> {
        self.fork?.1
    }
}
