//! How long a search waits for the reference before it leaves a case out.

use std::time::Duration;

use super::stage::Stage;

/// Longer than a program's start takes on an idle machine.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

/// How many times as long as the reference was seen to need it is waited for.
const START_MARGIN: u32 = 2;
const USUAL_MARGIN: u32 = 10;

// Shares of the search's time.
const RETRY_SHARE: f64 = 0.3;
const STORED_SHARE: f64 = 0.5;
const LEAST_SHARE: f64 = 0.02;
const MOST_SHARE: f64 = 0.25;

/// A generated input's share grows with the root of its length, and is the most from this length on.
const BYTES_FOR_MOST_SHARE: f64 = 160_000.0;

/// A second try gets at least this many times the floor of the first.
const RETRY_GROWTH: u32 = 4;

/// What the reference needs to start. It grows until the reference first answers.
pub(super) struct StartAllowance {
    time: Duration,
    has_answer: bool,
}

impl StartAllowance {
    pub(super) fn new() -> Self {
        Self { time: LEAST_PATIENCE, has_answer: false }
    }

    /// For a lane whose cases the reference usually answers in that time.
    pub(super) fn patience(&self, usual: Duration) -> Patience {
        Patience { floor: self.time.max(USUAL_MARGIN * usual) }
    }

    pub(super) fn note_silence(&mut self, patience: Patience, waited: Duration) {
        if !self.has_answer {
            self.time = self.time.max(START_MARGIN * patience.floor.min(waited));
        }
    }

    pub(super) fn note_answer(&mut self, took: Duration) {
        if !self.has_answer {
            self.has_answer = true;
            self.time = LEAST_PATIENCE.max(START_MARGIN * took);
        }
    }
}

/// The wait for one case: a share of the search's time, but no less than a floor.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    floor: Duration,
}

impl Patience {
    pub(super) fn on_first_try(self, search_time: Duration, stage: Stage, bytes: usize) -> Duration {
        let share = if stage == Stage::Stored {
            STORED_SHARE
        } else {
            let growing = MOST_SHARE * (bytes as f64 / BYTES_FOR_MOST_SHARE).sqrt();
            growing.clamp(LEAST_SHARE, MOST_SHARE)
        };
        search_time.mul_f64(share).max(self.floor)
    }

    pub(super) fn on_retry(self, search_time: Duration) -> Duration {
        search_time.mul_f64(RETRY_SHARE).max(RETRY_GROWTH * self.floor)
    }
}
