//! When to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::cutoff;

/// When to stop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline<'a> {
    /// A point in time.
    pub at: Option<Instant>,
    /// A flag that a signal handler sets.
    pub interrupted: Option<&'a AtomicBool>,
}

impl Deadline<'_> {
    /// That long from now.
    pub fn after(time: Duration) -> Self {
        Self::default().within(Some(time))
    }

    pub(crate) fn is_interrupted(self) -> bool {
        self.interrupted.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn has_passed(self) -> bool {
        self.is_interrupted() || self.at.is_some_and(|at| Instant::now() >= at)
    }

    /// Does the work, which is cut off when this deadline passes.
    pub(crate) fn cut_off<T>(self, work: impl FnOnce() -> T) -> T {
        cutoff::until(|| self.has_passed(), work)
    }

    /// This deadline, or an earlier one that leaves that time.
    pub(crate) fn within(self, time: Option<Duration>) -> Self {
        let Some(soon) = time.and_then(|time| Instant::now().checked_add(time)) else { return self };
        if self.at.is_some_and(|at| at <= soon) { self } else { Self { at: Some(soon), ..self } }
    }

    /// The deadline that leaves this share of the time that is left.
    pub fn share(self, share: f64) -> Self {
        let now = Instant::now();
        Self { at: self.at.map(|at| now + at.saturating_duration_since(now).mul_f64(share)), ..self }
    }
}
