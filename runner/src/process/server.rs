//! A warm process that runs a program again and again, each time from fresh program state.
//!
//! `protocol.rs` describes what the two sides say.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::Duration;

use rustix::process::Pid;

use super::affinity::{current_cpu, pin};
use super::child::{Child, ServerPipes};
use super::launch::Launch;
use super::protocol::{SERVE_VARIABLE, request};
use super::run::{Ending, Persistence, Run, RunBounds};
use super::watch::watch;
use super::work_dir::WorkDir;

const START_UP: Duration = Duration::from_secs(3);

pub(crate) struct Server {
    child: Child,
    requests: PipeWriter,
    replies: PipeReader,
    fork: Option<PersistentFork>,
}

struct PersistentFork {
    pid: Pid,
    /// The CPU to which it is pinned.
    cpu: Option<usize>,
}

impl PersistentFork {
    fn pin_to_current_cpu(&mut self) {
        let Some(cpu) = current_cpu() else { return };
        if self.cpu != Some(cpu) {
            pin(self.pid, cpu);
            self.cpu = Some(cpu);
        }
    }
}

impl Server {
    /// `None` if the program does not come up as a server.
    pub(crate) fn start(launch: &Launch, work_dir: &WorkDir, bounds: &RunBounds) -> io::Result<Option<Self>> {
        let (their_requests, requests) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let their_pipes = ServerPipes::new(their_requests, their_replies)?;
        let launch = launch.clone().env(SERVE_VARIABLE, "1");
        let mut child = Child::start(&launch, work_dir, bounds, Some(their_pipes))?;
        let start_up = RunBounds { time: START_UP, sleep: START_UP, ..*bounds };
        let greeting = watch(&mut child, Some(&replies), &start_up)?;
        match greeting.ending {
            Ending::Exited(_) => Ok(Some(Self { child, requests, replies, fork: None })),
            Ending::Interrupted => Err(io::Error::other("interrupted")),
            _ => Ok(None),
        }
    }

    /// Runs on the input in its work folder. If the run is stopped at a bound, the server must not be used again.
    pub(crate) fn run(&mut self, may_persist: bool, bounds: &RunBounds) -> io::Result<Run> {
        if may_persist && let Some(fork) = &mut self.fork {
            fork.pin_to_current_cpu();
        }
        // If the server has ended, `watch` notices that its replies are closed.
        _ = self.requests.write_all(request(may_persist));
        let run = watch(&mut self.child, Some(&self.replies), bounds)?;
        match run.persistence() {
            Some(Persistence::Kept(Some(pid))) if self.fork.is_none() => {
                self.fork = Some(PersistentFork { pid, cpu: None });
            }
            Some(Persistence::Kept(None) | Persistence::Spent) => self.fork = None,
            Some(Persistence::Kept(Some(_))) | None => {}
        }
        Ok(run)
    }

    /// The CPU whose caches hold its persistent fork.
    pub(crate) fn cpu(&self) -> Option<usize> {
        self.fork.as_ref()?.cpu
    }
}
