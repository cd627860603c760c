//! Ends the worker, with a last reply, when a solver runs away.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use gridiff_harness::check::{Failure, Verdict};
use rustix::time::{ClockId, clock_gettime};

use crate::Reply;

const TICK: Duration = Duration::from_millis(4);

/// The limit is on processor time, which a busy machine does not stretch. A solver that only sleeps gets this
/// much wall time on top.
const MOST_SLEEP: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    processor: Duration,
    megabytes: usize,
}

impl Limits {
    /// The memory is far more than any solver needs for a full-size grid.
    pub(crate) fn of_solver(processor: Duration) -> Self {
        Self { processor, megabytes: 256 }
    }

    /// For working out the right results of that many bytes. The reference takes seconds for a full-size grid.
    pub(crate) fn of_oracle(bytes: usize) -> Self {
        Self { processor: Duration::from_secs(3) + Duration::from_micros(50 * bytes as u64), megabytes: 4096 }
    }
}

struct Run {
    solver: usize,
    name: String,
    limits: Limits,
    /// What the process had used when the watchdog first saw this run.
    start: Option<Usage>,
}

#[derive(Clone, Copy)]
struct Usage {
    at: Instant,
    processor: Duration,
    megabytes: usize,
}

pub(crate) struct Watchdog(Arc<Mutex<Option<Run>>>);

impl Watchdog {
    pub(crate) fn start() -> Self {
        let current = Arc::new(Mutex::new(None::<Run>));
        let watched = Arc::clone(&current);
        thread::spawn(move || {
            loop {
                thread::sleep(TICK);
                // The lock is held to the end, so that a solver which just finishes sends no second reply.
                if let Some(run) = &mut *watched.lock().expect("no panic while locked")
                    && let Some(failure) = run.overrun()
                {
                    let sent = crate::send(&Reply::Failed(run.solver, failure));
                    std::process::exit(i32::from(sent.is_err()));
                }
            }
        });
        Self(current)
    }

    pub(crate) fn watch<T>(&self, solver: usize, name: &str, limits: Limits, work: impl FnOnce() -> T) -> T {
        let current = || self.0.lock().expect("no panic while locked");
        *current() = Some(Run { solver, name: name.into(), limits, start: None });
        let result = work();
        *current() = None;
        result
    }
}

impl Run {
    fn overrun(&mut self) -> Option<Failure> {
        let (name, Limits { processor: limit, megabytes }, now) = (&self.name, self.limits, Usage::now());
        let start = self.start.get_or_insert(now);
        if now.megabytes > start.megabytes + megabytes {
            Some(Failure::new(Verdict::Memory, format!("{name} uses more than {megabytes} MB")))
        } else if now.processor - start.processor > limit || now.at - start.at > limit + MOST_SLEEP {
            Some(Failure::new(
                Verdict::Timeout,
                format!("{name} is still running after {:.1} s", limit.as_secs_f64()),
            ))
        } else {
            None
        }
    }
}

impl Usage {
    fn now() -> Self {
        // Without Linux's /proc, only the time limit stops a solver that eats memory.
        let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
        let resident_pages =
            statm.split(' ').nth(1).and_then(|pages| pages.parse::<usize>().ok()).unwrap_or(0);
        Self {
            at: Instant::now(),
            processor: clock_gettime(ClockId::ProcessCPUTime)
                .try_into()
                .expect("processor time is not negative"),
            megabytes: (resident_pages * rustix::param::page_size()) >> 20,
        }
    }
}
