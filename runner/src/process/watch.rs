//! Watches one run: collects its output, and stops it at a limit.

use std::io::{self, PipeReader, Read};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::child::Child;
use super::launch::Launch;
use super::meter::{Meter, TICK};
use super::run::{Ending, Exit, Run, RunBounds};
use super::work_dir::WorkDir;
use super::{process_tree, protocol};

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
/// It is cut down to that only at this length, since each cut moves all that is kept.
const MOST_UNCUT_STDERR_BYTES: usize = 2 * STDERR_BYTES;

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
        if stderr.len() > MOST_UNCUT_STDERR_BYTES {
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
    /// The replies, and the two output streams.
    const MOST_SOURCES: usize = 3;
    let mut sources = Vec::with_capacity(MOST_SOURCES);
    sources.push(PollFd::new(replies, PollFlags::IN));
    sources.extend(output_sources(child));
    poll(&mut sources, TICK)?;
    let has_replied = !sources[0].revents().is_empty();
    if !has_replied {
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
