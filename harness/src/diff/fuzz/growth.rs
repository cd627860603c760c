//! How large a fuzzer's inputs are. It climbs as a test does, but sees only the time from one mutation to the next.

use std::time::{Duration, Instant};

use crate::diff::climb::{Climb, USUAL_SIZE};
use crate::diff::inputs::Inputs;
use crate::input::Random;

const INPUTS_PER_STEP: usize = 4;

/// Usual inputs get this many times as long as large ones: while these climb, and after that.
const SHARE_WHILE_CLIMBING: u32 = 3;
const SHARE_AFTERWARDS: u32 = 19;

pub(in crate::diff) struct Growth {
    climb: Climb,
    /// When the input that is being run was begun.
    timed_since: Option<Instant>,
    /// Those of the present step.
    times: Vec<Duration>,
    largest: usize,
    /// No large input comes before this.
    rest_until: Instant,
}

impl Growth {
    pub(super) fn new(climb: Climb) -> Self {
        Self { climb, timed_since: None, times: Vec::new(), largest: 0, rest_until: Instant::now() }
    }

    pub(super) fn usual_size(&self) -> usize {
        self.climb.usual_size.min(self.climb.top)
    }

    /// The next input, if it is the turn of one that may be larger than usual.
    pub(super) fn larger(&mut self, inputs: &dyn Inputs, random: &mut Random) -> Option<Vec<u8>> {
        /// So seldom is the clock read.
        const ONE_IN: usize = 16;
        if let Some(since) = self.timed_since.take() {
            self.note(since.elapsed());
        }
        if !self.climb.is_among_usual_sizes()
            && (random.below(ONE_IN) != 0 || Instant::now() < self.rest_until)
        {
            return None;
        }
        let length = match self.climb.next_length() {
            Some(length) => length,
            None if self.climb.reached > USUAL_SIZE => large_length(self.climb.reached, random),
            None => return None,
        };
        self.timed_since = Some(Instant::now());
        let sample = inputs.of_length(length, random)?;
        self.largest = self.largest.max(sample.size);
        Some(sample.bytes)
    }

    fn note(&mut self, time: Duration) {
        let Some(length) = self.climb.next_length() else {
            self.rest_until = Instant::now() + time * SHARE_AFTERWARDS;
            return;
        };
        self.rest_until = Instant::now() + time * SHARE_WHILE_CLIMBING;
        self.times.push(time);
        if self.times.len() == INPUTS_PER_STEP {
            // The slowest may have waited for the machine.
            self.times.sort_unstable();
            self.climb.leave(length, self.largest.max(length), self.times[INPUTS_PER_STEP - 2]);
            self.times.clear();
        }
    }
}

/// A length from [`USUAL_SIZE`] to `most`, the less often the larger it is.
fn large_length(most: usize, random: &mut Random) -> usize {
    const DOUBLES_PERCENT: usize = 25;
    let mut length = random.between(USUAL_SIZE, 2 * USUAL_SIZE);
    while length < most && random.percent(DOUBLES_PERCENT) {
        length *= 2;
    }
    length.min(most)
}
