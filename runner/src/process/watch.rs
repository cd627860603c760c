//! Watches one run: collects its output, and stops it at a limit.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use gridiff_harness::check::is_cut_off;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::child::Child;
use super::interrupt::is_interrupted;
use super::launch::Launch;
use super::run::{Bounds, Ending, Exit, Run};
use super::usage::usage;
use super::work_dir::WorkDir;
use super::{process_tree, protocol};

/// How often a run is measured.
const TICK: Duration = Duration::from_millis(10);

/// The end of standard error that is kept. A crash's report is the last thing on it, and can be long.
const STDERR_BYTES: usize = 256 << 10;

/// Runs in a process of its own, on the input in the work folder.
pub(crate) fn run_fresh(launch: &Launch, work_dir: &WorkDir, bounds: &Bounds) -> io::Result<Run> {
    watch(&mut Child::start(launch, work_dir, bounds, None)?, None, bounds)
}

/// Waits for a fresh process to exit, or for a server's next reply.
pub(super) fn watch(child: &mut Child, mut replies: Option<&PipeReader>, bounds: &Bounds) -> io::Result<Run> {
    let mut run = Run { ending: Ending::ServerLost, stdout: vec![], stderr: vec![], asleep: Duration::ZERO };
    let mut meter = Meter::new(replies.is_some());
    if let Some(replies) = replies {
        // Most runs are over by then, and so wake us once, and not for each piece of their output.
        poll(&mut [PollFd::new(replies, PollFlags::IN)], TICK / 10)?;
    }
    run.ending = loop {
        let sources = [
            replies.map(AsFd::as_fd),
            child.pipes[0].as_ref().map(AsFd::as_fd),
            child.pipes[1].as_ref().map(AsFd::as_fd),
        ];
        let mut polled: Vec<_> =
            sources.into_iter().flatten().map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        // The pipes close a moment before a process can be waited for, so only a short pause is left then.
        let pause = if polled.is_empty() { TICK.min(meter.started.elapsed() / 50) } else { TICK };
        poll(&mut polled, pause)?;
        let has_reply = replies.is_some() && !polled[0].revents().is_empty();
        let ended = match &mut replies {
            Some(replies) if has_reply => {
                let mut reply = [0; 128];
                let len = replies.read(&mut reply)?;
                process_tree::end_orphans();
                Some(
                    protocol::parse_reply(&reply[..len], meter.started.elapsed())
                        .map_or(Ending::ServerLost, Ending::Exited),
                )
            }
            Some(_) => None,
            None => child.try_wait().inspect(|_| child.end()).map(|exit| {
                Ending::Exited(Exit { peak_bytes: exit.peak_bytes.max(meter.most_resident), ..exit })
            }),
        };
        drain(&mut child.pipes[0], &mut run.stdout)?;
        drain(&mut child.pipes[1], &mut run.stderr)?;
        if run.stderr.len() > 2 * STDERR_BYTES {
            run.stderr.drain(..run.stderr.len() - STDERR_BYTES);
        }
        let too_much_output = (run.stdout.len() > bounds.output_bytes).then_some(Ending::TooMuchOutput);
        if let Some(ending) = too_much_output.or(ended).or_else(|| meter.overrun(child, bounds)) {
            break ending;
        }
    };
    Ok(Run { asleep: meter.asleep, ..run })
}

fn poll(sources: &mut [PollFd], at_most: Duration) -> io::Result<()> {
    match rustix::event::poll(sources, Timespec::try_from(at_most).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Reads what a pipe holds, but at most about 1 MB at a time, since its writer may never stop.
fn drain(pipe: &mut Option<OwnedFd>, into: &mut Vec<u8>) -> io::Result<()> {
    let full = into.len() + (1 << 20);
    while let Some(fd) = pipe.as_ref().filter(|_| into.len() < full) {
        into.reserve(4096);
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
            cpu_before: (!is_server).then_some(Duration::ZERO),
            asleep: Duration::ZERO,
            most_resident: 0,
        }
    }

    /// Takes a sample if one is due, and returns why the run must stop, if it must.
    fn overrun(&mut self, child: &Child, bounds: &Bounds) -> Option<Ending> {
        let (elapsed, gap) = (self.started.elapsed(), self.sampled.elapsed());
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
            return (elapsed > bounds.time + bounds.sleep).then_some(Ending::TooMuchTime);
        };
        // A long gap means that we were not running, and says little about the program.
        self.asleep += if usage.is_busy { Duration::ZERO } else { gap.min(2 * TICK) };
        let cpu = usage.cpu.saturating_sub(*self.cpu_before.get_or_insert(usage.cpu));
        self.most_resident = self.most_resident.max(usage.resident_bytes);
        if usage.resident_bytes > bounds.resident_bytes {
            return Some(Ending::TooMuchMemory);
        }
        (cpu > bounds.time)
            .then_some(Ending::TooMuchTime)
            .or((self.asleep > bounds.sleep).then_some(Ending::TooMuchSleep))
    }
}
