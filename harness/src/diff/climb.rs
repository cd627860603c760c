//! Ever larger inputs, up to their limits, for as long as the reference stays quick.

use std::time::Duration;

/// The bulk of the inputs have at most this many cells and elements, and fewer if the reference needs more
/// than [`USUAL_TIME`] for them.
pub(super) const USUAL_SIZE: usize = 500;
pub(super) const USUAL_TIME: Duration = Duration::from_millis(20);
/// The climb ends at the first length for which the reference needs more than this.
pub(super) const MOST_TIME: Duration = Duration::from_millis(500);

/// How long lists get where nothing limits them.
const DEFAULT_TOP: usize = 4096;

pub(super) struct Climb {
    /// The length of the next inputs' arrays, or the cells of their grids. `None` once it is over.
    next: Option<usize>,
    /// The greatest length that is allowed.
    pub(super) top: usize,
    /// The greatest length so far.
    pub(super) reached: usize,
    /// The most cells and elements for the bulk of the inputs.
    pub(super) usual_size: usize,
    has_been_slow: bool,
}

impl Climb {
    /// `most` is the greatest length that an input can have, if that is known.
    pub(super) fn up_to(most: Option<usize>, max_size: Option<usize>) -> Self {
        let top = most.into_iter().chain(max_size).min().unwrap_or(DEFAULT_TOP).max(1);
        Self { next: Some(1), top, reached: 0, usual_size: 1, has_been_slow: false }
    }

    pub(super) fn next_length(&self) -> Option<usize> {
        self.next
    }

    /// Whether [`usual_size`](Self::usual_size) may still grow.
    pub(super) fn is_among_usual_sizes(&self) -> bool {
        self.next.is_some() && !self.has_been_slow && self.usual_size < USUAL_SIZE
    }

    /// Moves on from a length whose largest input had that size, and took the reference at most that time.
    pub(super) fn leave(&mut self, length: usize, size: usize, time: Duration) {
        /// A reference that takes exponential time is slow before this length, so the steps up to it are small.
        const DOUBLES_FROM: usize = 64;
        self.reached = length;
        if time > USUAL_TIME {
            self.has_been_slow = true;
        }
        if !self.has_been_slow {
            self.usual_size =
                if length == self.top { USUAL_SIZE } else { size.clamp(self.usual_size, USUAL_SIZE) };
        }
        if time > MOST_TIME || length >= self.top {
            self.next = None;
            return;
        }
        let next = if length < DOUBLES_FROM { length + 1 + length / 16 } else { 2 * length };
        self.next = Some(next.min(self.top));
    }
}
