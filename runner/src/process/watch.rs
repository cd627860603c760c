//! Watches one run: collects its output, and stops it at a limit.

use std::io::{self, PipeReader, Read};
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use gridiff_harness::check::is_cut_off;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::child::Child;
use super::interrupt::is_interrupted;
use super::launch::Launch;
use super::run::{Ending, Exit, Run, RunBounds};
use super::usage::usage;
use super::work_dir::WorkDir;
use super::{process_tree, protocol};

/// How often a run is measured.
const TICK: Duration = Duration::from_millis(10);

/// Most served runs are over within this time, and so wake us once, and not for each piece of their output.
const FIRST_WAIT: Duration = Duration::from_millis(1);

/// With no pipe left to wait on, a pause is at most the run's age divided by this.
const PAUSES_PER_RUN: u32 = 50;

const MOST_REPLY_BYTES: usize = 128;

/// A pipe's writer may never stop, so the bounds are looked at after about this much.
const MOST_DRAINED_BYTES: usize = 1 << 20;
const LEAST_READ_BYTES: usize = 4096;

/// The end of standard error that is kept. A crash's report is the last thing on it, and can be long.
const STDERR_BYTES: usize = 256 << 10;

/// Runs in a process of its own, on the input in the work folder.
pub(crate) fn run_fresh(launch: &Launch, work_dir: &WorkDir, bounds: &RunBounds) -> io::Result<Run> {
    watch(&mut Child::start(launch, work_dir, bounds, None)?, None, bounds)
}

/// Waits for a fresh process to exit, or for a server's next reply.
pub(super) fn watch(child: &mut Child, replies: Option<&PipeReader>, bounds: &RunBounds) -> io::Result<Run> {
    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    let mut meter = Meter::new(replies.is_some());
    if let Some(replies) = replies {
        poll(&mut [PollFd::new(replies, PollFlags::IN)], FIRST_WAIT)?;
    }
    let ending = loop {
        let ended = match replies {
            Some(replies) => wait_for_reply(child, replies, &meter)?,
            None => wait_for_exit(child, &meter)?,
        };
        drain(&mut child.stdout, &mut stdout)?;
        drain(&mut child.stderr, &mut stderr)?;
        if stderr.len() > 2 * STDERR_BYTES {
            stderr.drain(..stderr.len() - STDERR_BYTES);
        }
        if stdout.len() > bounds.output_bytes {
            break Ending::TooMuchOutput;
        }
        if let Some(ending) = ended {
            break ending;
        }
        if let Some(ending) = meter.check(child, bounds) {
            break ending;
        }
    };
    Ok(Run { ending, stdout, stderr, asleep: meter.asleep })
}

/// Waits until a server replies or prints, but at most for a tick. `None` if its run goes on.
fn wait_for_reply(child: &Child, mut replies: &PipeReader, meter: &Meter) -> io::Result<Option<Ending>> {
    let mut sources = Vec::with_capacity(3);
    sources.push(PollFd::new(replies, PollFlags::IN));
    sources.extend(output_sources(child));
    poll(&mut sources, TICK)?;
    if sources[0].revents().is_empty() {
        return Ok(None);
    }
    let mut reply = [0; MOST_REPLY_BYTES];
    let len = replies.read(&mut reply)?;
    process_tree::end_orphans();
    match protocol::parse_reply(&reply[..len], meter.started.elapsed()) {
        Some(exit) => Ok(Some(Ending::Exited(exit))),
        None => Ok(Some(Ending::ServerLost)),
    }
}

/// Waits until a fresh process exits or prints, but at most for a tick. `None` if it goes on.
fn wait_for_exit(child: &mut Child, meter: &Meter) -> io::Result<Option<Ending>> {
    let mut sources: Vec<_> = output_sources(child).collect();
    // The pipes close a moment before a process can be waited for, so only a short pause is left then.
    let pause = if sources.is_empty() { TICK.min(meter.started.elapsed() / PAUSES_PER_RUN) } else { TICK };
    poll(&mut sources, pause)?;
    let Some(exit) = child.try_wait() else { return Ok(None) };
    child.end();
    let peak_bytes = exit.peak_bytes.max(meter.most_resident);
    Ok(Some(Ending::Exited(Exit { peak_bytes, ..exit })))
}

fn output_sources(child: &Child) -> impl Iterator<Item = PollFd<'_>> {
    child.open_pipes().map(|pipe| PollFd::from_borrowed_fd(pipe, PollFlags::IN))
}

fn poll(sources: &mut [PollFd], at_most: Duration) -> io::Result<()> {
    match rustix::event::poll(sources, Timespec::try_from(at_most).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Reads what a pipe holds, and lets go of one that is closed.
fn drain(pipe: &mut Option<OwnedFd>, into: &mut Vec<u8>) -> io::Result<()> {
    let full = into.len() + MOST_DRAINED_BYTES;
    while into.len() < full {
        let Some(fd) = pipe.as_ref() else { break };
        into.reserve(LEAST_READ_BYTES);
        match rustix::io::read(fd, rustix::buffer::spare_capacity(into)) {
            Ok(0) => *pipe = None,
            Ok(_) | Err(Errno::INTR) => {}
            Err(Errno::AGAIN) => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// Samples what a run uses. Most runs end before the first sample.
struct Meter {
    started: Instant,
    sampled: Instant,
    /// The CPU time that a server had used before this run, as of the first sample.
    cpu_before: Option<Duration>,
    asleep: Duration,
    most_resident: u64,
}

impl Meter {
    fn new(is_server: bool) -> Self {
        let now = Instant::now();
        Self {
            started: now,
            sampled: now,
            cpu_before: if is_server { None } else { Some(Duration::ZERO) },
            asleep: Duration::ZERO,
            most_resident: 0,
        }
    }

    /// Takes a sample if one is due, and returns why the run must stop, if it must.
    fn check(&mut self, child: &Child, bounds: &RunBounds) -> Option<Ending> {
        let elapsed = self.started.elapsed();
        let gap = self.sampled.elapsed();
        if is_interrupted() && elapsed >= bounds.grace {
            return Some(Ending::Interrupted);
        }
        if gap < TICK {
            return None;
        }
        if is_cut_off() {
            return Some(Ending::Interrupted);
        }
        self.sampled = Instant::now();
        let Some(usage) = usage(child.pid) else {
            // Without measurements, the time on the wall is all that we know.
            return if elapsed > bounds.time + bounds.sleep { Some(Ending::TooMuchTime) } else { None };
        };
        if !usage.is_busy {
            // A long gap means that we were not running, and says little about the program.
            self.asleep += gap.min(2 * TICK);
        }
        let cpu_before = *self.cpu_before.get_or_insert(usage.cpu);
        self.most_resident = self.most_resident.max(usage.resident_bytes);
        if usage.resident_bytes > bounds.resident_bytes {
            Some(Ending::TooMuchMemory)
        } else if usage.cpu.saturating_sub(cpu_before) > bounds.time {
            Some(Ending::TooMuchTime)
        } else if self.asleep > bounds.sleep {
            Some(Ending::TooMuchSleep)
        } else {
            None
        }
    }
}
