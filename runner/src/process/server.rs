//! A warm process that runs a program again and again, each time from fresh program state.
//!
//! `protocol.rs` describes what the two sides say.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::Duration;

use super::child::Child;
use super::launch::Launch;
use super::protocol::{SERVE_VARIABLE, request};
use super::run::{Bounds, Ending, Run};
use super::watch::watch;
use super::work_dir::WorkDir;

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
        let launch = launch.clone().env(SERVE_VARIABLE, "1");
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

    /// Runs on the input in its work folder. If the run is stopped at a bound, the server must not be used again.
    pub(crate) fn run(&mut self, may_persist: bool, bounds: &Bounds) -> io::Result<Run> {
        // If the server has ended, `watch` notices that its replies are closed.
        _ = self.requests.write_all(request(may_persist));
        watch(&mut self.child, Some(&self.replies), bounds)
    }
}
