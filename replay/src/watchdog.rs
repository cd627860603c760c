//! Ends the worker, with a last reply, when a solver runs away.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use gridiff_harness::check::{Failure, Verdict};
use rustix::time::{ClockId, clock_gettime};

use crate::Reply;

const TICK: Duration = Duration::from_millis(4);

/// The limit is on processor time, which a busy machine does not stretch. A solver that only sleeps gets this
/// much wall time on top.
const MOST_SLEEP: Duration = Duration::from_secs(30);

/// Far more than any solver needs for a full-size grid.
const SOLVER_MEGABYTES: usize = 256;

/// The reference takes seconds for a full-size grid.
const ORACLE_TIME: Duration = Duration::from_secs(3);
const ORACLE_MICROS_PER_BYTE: u64 = 50;
const ORACLE_MEGABYTES: usize = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    processor: Duration,
    megabytes: usize,
}

impl Limits {
    pub(crate) fn of_solver(processor: Duration) -> Self {
        Self { processor, megabytes: SOLVER_MEGABYTES }
    }

    /// For working out the right results of that many bytes.
    pub(crate) fn of_oracle(bytes: usize) -> Self {
        let processor = ORACLE_TIME + Duration::from_micros(ORACLE_MICROS_PER_BYTE * bytes as u64);
        Self { processor, megabytes: ORACLE_MEGABYTES }
    }
}

struct WatchedRun {
    solver: usize,
    name: String,
    limits: Limits,
    /// What the process had used when the watchdog first saw this run.
    start: Option<Consumption>,
}

/// What the process has used up to a moment.
#[derive(Clone, Copy)]
struct Consumption {
    at: Instant,
    processor: Duration,
    megabytes: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Watchdog {
    current: Arc<Mutex<Option<WatchedRun>>>,
}

impl Watchdog {
    pub(crate) fn start() -> Self {
        let watchdog = Self::default();
        let for_thread = watchdog.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(TICK);
                for_thread.exit_on_overrun();
            }
        });
        watchdog
    }

    pub(crate) fn watch<T>(&self, solver: usize, name: &str, limits: Limits, work: impl FnOnce() -> T) -> T {
        *self.current() = Some(WatchedRun { solver, name: name.into(), limits, start: None });
        let result = work();
        *self.current() = None;
        result
    }

    fn current(&self) -> MutexGuard<'_, Option<WatchedRun>> {
        self.current.lock().expect("no panic while locked")
    }

    fn exit_on_overrun(&self) {
        // The lock is held to the end, so that a solver which just finishes sends no second reply.
        let mut current = self.current();
        let Some(run) = &mut *current else { return };
        let now = Consumption::now();
        let start = *run.start.get_or_insert(now);
        let Some(failure) = run.overrun(start, now) else { return };
        match crate::send(&Reply::Failed(run.solver, failure)) {
            Ok(()) => std::process::exit(0),
            Err(_) => std::process::exit(1),
        }
    }
}

impl WatchedRun {
    fn overrun(&self, start: Consumption, now: Consumption) -> Option<Failure> {
        let name = &self.name;
        let Limits { processor: limit, megabytes } = self.limits;
        if now.megabytes > start.megabytes + megabytes {
            return Some(Failure::new(Verdict::Memory, format!("{name} uses more than {megabytes} MB")));
        }
        if now.processor - start.processor > limit || now.at - start.at > limit + MOST_SLEEP {
            let detail = format!("{name} is still running after {:.1} s", limit.as_secs_f64());
            return Some(Failure::new(Verdict::Timeout, detail));
        }
        None
    }
}

impl Consumption {
    fn now() -> Self {
        // Without Linux's /proc, only the time limit stops a solver that eats memory.
        let resident_bytes = resident_pages().unwrap_or(0) * rustix::param::page_size();
        let processor = clock_gettime(ClockId::ProcessCPUTime);
        Self {
            at: Instant::now(),
            processor: processor.try_into().expect("processor time is not negative"),
            megabytes: resident_bytes >> 20,
        }
    }
}

/// Reads the file by hand, since `procfs` would add seconds to each of the worker's three builds.
fn resident_pages() -> Option<usize> {
    let statm = std::fs::read_to_string("/proc/self/statm").ok()?;
    statm.split(' ').nth(1)?.parse().ok()
}
