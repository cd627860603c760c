//! One worker, as its parent sees it.

use std::io::{self, ErrorKind, PipeReader, Read};
use std::net::Shutdown;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::death;
use super::launch::Launch;
use super::line::Line;
use super::messages::{PROTOCOL, Question, READY, Reply};
use super::os::{self, Socket};
use super::watchdog::Overrun;
use super::wire::Wire;
use crate::check::{Failure, RunMode};
use crate::history::{Actor, Feed, History};

/// A test may have much to do before it gets to its `Diff`. It may also wait for a lock that its parent holds.
const MOST_WAIT: Duration = Duration::from_secs(60);

/// Enough for a sanitizer's report.
const LOG_BYTES: usize = 64 << 10;

pub struct Worker {
    /// That of its `Diff`.
    pub name: String,
    child: Child,
    /// Once it has ended.
    status: Option<ExitStatus>,
    socket: Socket,
    line: Line,
    log: Log,
}

/// What came of a question.
pub enum Asked<T> {
    Answered(T),
    Ended(End),
}

/// How a worker ended in the middle of a question.
pub struct End {
    /// `None` if the worker was not asked to announce its calls.
    pub actor: Option<Actor>,
    /// The inputs so far, as far as they are known.
    pub journal: History,
    cause: Cause,
}

enum Cause {
    Overrun(Overrun),
    Death(ExitStatus, String),
}

impl End {
    /// The failure of the actor with that name.
    pub fn failure(&self, name: &str) -> Failure {
        match &self.cause {
            Cause::Overrun(overrun) => overrun.failure(name),
            Cause::Death(status, log) => death::failure(name, *status, log),
        }
    }
}

/// The end of what a worker has printed. A solver in an endless loop may print more than a disk holds.
struct Log {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Log {
    fn of(mut pipe: PipeReader) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let kept = bytes.clone();
        let reader = std::thread::spawn(move || {
            let mut chunk = [0; 8 << 10];
            while let Ok(len @ 1..) = pipe.read(&mut chunk) {
                let mut kept = kept.lock().expect("no panic while locked");
                kept.extend_from_slice(&chunk[..len]);
                if kept.len() > 2 * LOG_BYTES {
                    kept.drain(..LOG_BYTES);
                }
            }
        });
        Self { bytes, reader }
    }

    /// For a worker that has ended. A process that it started may hold the pipe for ever.
    fn text(&self) -> String {
        const MOST_DELAY: Duration = Duration::from_secs(1);
        let started = Instant::now();
        while !self.reader.is_finished() && started.elapsed() < MOST_DELAY {
            std::thread::yield_now();
        }
        let bytes = self.bytes.lock().expect("no panic while locked");
        let text = String::from_utf8_lossy(&bytes);
        text.split_once(READY).map_or(&*text, |(_, after)| after).into()
    }
}

impl Worker {
    /// Starts one, and waits until it is ready.
    pub fn start(launch: &Launch, mode: RunMode) -> Result<Self, String> {
        let program = launch.program.display();
        let mut worker =
            Self::spawn(launch, mode).map_err(|error| format!("cannot start {program}: {error}"))?;
        match worker.greet(launch) {
            Ok(Some((PROTOCOL, name))) => worker.name = name,
            Ok(Some(_)) => return Err(format!("{program} is built with another release of gridiff")),
            Ok(None) => {
                worker.wait()?;
                return Err(format!(
                    "{program} ended before it was ready:\n{}",
                    worker.log.text().trim_end()
                ));
            }
            Err(error) => {
                worker.child.kill().map_err(|error| format!("cannot end {program}: {error}"))?;
                return Err(format!("{program} does not answer: {error}"));
            }
        }
        Ok(worker)
    }

    fn spawn(launch: &Launch, mode: RunMode) -> io::Result<Self> {
        let mut command = launch.command(mode);
        let socket = os::connect(&mut command)?;
        let line = Line::new(socket.try_clone()?)?;
        let (pipe, output) = io::pipe()?;
        let child = command.stdout(output.try_clone()?).stderr(output).spawn()?;
        Ok(Self { name: String::new(), child, status: None, socket, line, log: Log::of(pipe) })
    }

    fn greet(&self, launch: &Launch) -> io::Result<Option<(u32, String)>> {
        self.send(&launch.earlier)?;
        // A sanitized test is started through Cargo, which may have to build it.
        self.socket.set_read_timeout((!launch.is_sanitized).then_some(MOST_WAIT))?;
        let greeting = self.line.receive()?;
        self.socket.set_read_timeout(None)?;
        Ok(greeting)
    }

    fn send(&self, message: &impl Wire) -> io::Result<()> {
        match self.line.send(message) {
            // The reply that does not come tells why.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            sent => sent,
        }
    }

    fn wait(&mut self) -> Result<ExitStatus, String> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        let status = self.child.wait().map_err(|error| format!("cannot wait for a worker: {error}"))?;
        os::end_group(self.child.id());
        Ok(*self.status.insert(status))
    }

    /// For a question that runs solvers. After [`Asked::Ended`], the worker is of no more use.
    pub fn dare<Q: Question>(&mut self, question: &Q) -> Result<Asked<Q::Answer>, String> {
        match self.exchange(Q::NAME, question.to_bytes())? {
            Asked::Answered(bytes) => match Wire::take(&mut &bytes[..]) {
                Some(answer) => Ok(Asked::Answered(answer)),
                None => Err("a worker's answer is not understood".into()),
            },
            Asked::Ended(end) => Ok(Asked::Ended(end)),
        }
    }

    /// For any other question.
    pub fn ask<Q: Question>(&mut self, question: &Q) -> Result<Q::Answer, String> {
        match self.dare(question)? {
            Asked::Answered(answer) => Ok(answer),
            Asked::Ended(end) => Err(end.failure(&format!("the program of {}", self.name)).detail),
        }
    }

    fn exchange(&mut self, name: &str, question: Box<[u8]>) -> Result<Asked<Box<[u8]>>, String> {
        let unreachable = |error| format!("cannot reach a worker: {error}");
        self.send(&(name.to_string(), question)).map_err(unreachable)?;
        let mut actor = None;
        let mut journal = History::default();
        loop {
            match self.line.receive().map_err(unreachable)? {
                Some(Reply::Starting(next, input)) => {
                    actor = Some(next);
                    journal.feeds.extend(input.map(Feed::whole));
                }
                Some(Reply::Answer(answer)) => return answer.map(Asked::Answered),
                Some(Reply::GaveUp(overrun, journal)) => {
                    let actor = Some(overrun.actor);
                    return Ok(Asked::Ended(End { actor, journal, cause: Cause::Overrun(overrun) }));
                }
                None => {
                    let cause = Cause::Death(self.wait()?, self.log.text());
                    return Ok(Asked::Ended(End { actor, journal, cause }));
                }
            }
        }
    }

    /// Ends it, and returns the end of what it printed.
    pub fn finish(mut self) -> String {
        self.hang_up();
        self.log.text()
    }

    /// Waits for the worker's end, at which a build for line coverage writes its counts.
    fn hang_up(&mut self) {
        // Either fails only if the worker is gone already.
        self.socket.shutdown(Shutdown::Both).ok();
        self.wait().ok();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.hang_up();
    }
}
