//! The steps that shrink any history, whatever its inputs are.

use std::ops::Range;

use super::fault::{HistoryFault, Replay};
use super::feed::History;
use crate::search::{Effort, halving_bands};

/// The state of one shrink.
pub struct HistoryShrinker<'a> {
    /// The order of "simpler".
    pub complexity: &'a dyn Fn(&History) -> Vec<i64>,
    pub replay: Replay<'a>,
    pub effort: Effort<'a>,
    pub best: HistoryFault,
}

/// The items outside the band.
pub fn without<T: Clone>(items: &[T], band: Range<usize>) -> Vec<T> {
    [&items[..band.start], &items[band.end..]].concat()
}

impl HistoryShrinker<'_> {
    /// Makes the history the best if it is simpler and fails in the same way.
    pub fn offer(&mut self, history: History) -> bool {
        if self.effort.deadline.has_passed()
            || (self.complexity)(&history) >= (self.complexity)(&self.best.history)
        {
            return false;
        }
        let Some(failure) = (self.replay)(&history) else { return false };
        if !failure.may_shrink_to(&self.best.failure) {
            return false;
        }
        self.best = HistoryFault::new(history, failure);
        true
    }

    /// Tries an edit on every band of `len` items, the widest first. An edit may remove its band. Widths are
    /// powers of two, so that what is left keeps its place in a vector.
    pub fn on_bands(
        &mut self,
        len: &dyn Fn(&History) -> usize,
        edit: &dyn Fn(&History, Range<usize>) -> Option<History>,
    ) {
        for band in halving_bands(len(&self.best.history).next_power_of_two()) {
            while band.start < len(&self.best.history) && !self.effort.deadline.has_passed() {
                let band = band.start..band.end.min(len(&self.best.history));
                let Some(edited) = edit(&self.best.history, band) else { break };
                if !self.offer(edited) {
                    break;
                }
            }
        }
    }

    pub fn drop_feeds(&mut self) {
        self.on_bands(&|history| history.feeds.len(), &|history, band| {
            if band.len() == history.feeds.len() {
                return None;
            }
            Some(History::new(without(&history.feeds, band)))
        });
    }

    pub fn drop_repeats(&mut self, index: usize) {
        self.on_bands(&|history| history.feeds[index].times() - 1, &|history, band| {
            // Repeats are all alike, so one band of each width is enough.
            if band.start > 0 {
                return None;
            }
            let feed = &history.feeds[index];
            Some(history.with_feed(index, feed.clone().repeated(feed.times() - band.len())))
        });
    }
}
