//! Measures a run while it goes on, and tells when it has passed a bound.

use std::time::{Duration, Instant};

use gridiff_harness::check::is_cut_off;

use super::child::Child;
use super::interrupt::is_interrupted;
use super::run::{Ending, RunBounds};
use super::usage::usage;

/// How often a run is measured.
pub(super) const TICK: Duration = Duration::from_millis(10);

/// A longer gap between two samples means that we were not running, and says little about the program.
const LONGEST_COUNTED_GAP: Duration = TICK.saturating_mul(2);

/// Samples what a run uses. Most runs end before the first sample.
pub(super) struct Meter {
    pub(super) started: Instant,
    sampled: Instant,
    /// The CPU time that a server had used before this run, as of the first sample.
    cpu_before: Option<Duration>,
    pub(super) asleep: Duration,
    pub(super) most_resident: u64,
}

impl Meter {
    pub(super) fn new(is_server: bool) -> Self {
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
    pub(super) fn check(&mut self, child: &Child, bounds: &RunBounds) -> Option<Ending> {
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
            self.asleep += gap.min(LONGEST_COUNTED_GAP);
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
