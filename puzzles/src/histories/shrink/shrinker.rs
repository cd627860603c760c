//! The state of one shrink of a history, and its steps.

use std::ops::Range;

use gridiff_harness::check::{Case, Check, Fault};
use gridiff_harness::input::Grid;
use gridiff_harness::search::{Effort, Minimal, Predicate, halving_bands, shrink};

use super::history_fault::{HistoryFault, Replay};
use crate::histories::history::{Feed, History};
use crate::histories::solver_set::SolverSet;

/// An earlier field counts before all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord, Default)]
struct Complexity {
    inputs: usize,
    invalid_inputs: usize,
    cut_inputs: usize,
    bytes: usize,
    cuts: usize,
    tiles: i64,
}

impl SolverSet {
    /// The total order of "simpler": fewer inputs, fewer that are not valid, fewer that are cut, fewer bytes,
    /// fewer cuts, plainer tiles.
    pub fn complexity(&self, history: &History) -> impl Ord + use<> {
        let mut complexity =
            Complexity { inputs: history.feeds.len(), bytes: history.bytes(), ..Complexity::default() };
        for feed in &history.feeds {
            if !self.is_clean(feed) {
                complexity.invalid_inputs += 1;
            }
            if !feed.cuts().is_empty() {
                complexity.cut_inputs += 1;
            }
            complexity.cuts += feed.cuts().len();
            complexity.tiles += feed.text().iter().filter_map(|&byte| self.grammar.cell(byte)).sum::<i64>();
        }
        complexity
    }
}

pub(super) struct HistoryShrinker<'a> {
    pub(super) set: &'a SolverSet,
    pub(super) replay: Replay<'a>,
    pub(super) effort: Effort<'a>,
    pub(super) jobs: usize,
    pub(super) best: HistoryFault,
}

impl History {
    pub(super) fn with_feed(&self, index: usize, feed: Feed) -> Self {
        let mut feeds = self.feeds[..index].to_vec();
        feeds.push(feed);
        feeds.extend_from_slice(&self.feeds[index + 1..]);
        Self::new(feeds)
    }
}

pub(super) fn without<T: Clone>(items: &[T], band: Range<usize>) -> Vec<T> {
    [&items[..band.start], &items[band.end..]].concat()
}

impl HistoryShrinker<'_> {
    /// Makes the history the best if it is simpler and fails in the same way.
    fn offer(&mut self, history: History) -> bool {
        if self.effort.deadline.has_passed()
            || self.set.complexity(&history) >= self.set.complexity(&self.best.history)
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
    pub(super) fn on_bands(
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

    pub(super) fn isolate(&mut self) {
        self.drop_feeds();
        for index in 0..self.best.history.feeds.len() {
            self.clean_feed(index);
            self.drop_repeats(index);
        }
    }

    fn drop_feeds(&mut self) {
        self.on_bands(&|history| history.feeds.len(), &|history, band| {
            if band.len() == history.feeds.len() {
                return None;
            }
            Some(History::new(without(&history.feeds, band)))
        });
    }

    /// Tries the input without its bad lines, and without its cuts.
    fn clean_feed(&mut self, index: usize) {
        let feed = self.best.history.feeds[index].clone();
        let good_lines = self.set.grammar.read(feed.text()).good_lines(feed.text());
        self.offer(self.best.history.with_feed(index, Feed::whole(good_lines).repeated(feed.times())));
        self.offer(self.best.history.with_feed(index, feed.cut_at([])));
    }

    fn drop_repeats(&mut self, index: usize) {
        self.on_bands(&|history| history.feeds[index].times() - 1, &|history, band| {
            // Repeats are all alike, so one band of each width is enough.
            if band.start > 0 {
                return None;
            }
            let feed = &history.feeds[index];
            Some(history.with_feed(index, feed.clone().repeated(feed.times() - band.len())))
        });
    }

    /// Shrinks one input as a grid. A grid fails if the history does with it in that place.
    pub(super) fn shrink_grid(&mut self, index: usize, grid: &Grid, effort: Effort) -> Minimal {
        let puzzle = &self.set.puzzle;
        let Some(case) = puzzle.case_with(grid) else { return Minimal::Unfinished };
        let history = &self.best.history;
        let with_text =
            |text: &str| history.with_feed(index, Feed::whole(text).repeated(history.feeds[index].times()));
        // A history's failure says what was expected.
        let fault = |case, failure| Fault { case, expected: String::new(), failure };
        let check = |case: Case| match (self.replay)(&with_text(&case.text)) {
            Some(failure) => Check::Fault(fault(case, failure)),
            None => Check::Pass,
        };
        let predicate = Predicate { jobs: self.jobs, ..Predicate::new(&check) };
        let shrunk = shrink(puzzle.input_space(), predicate, fault(case, self.best.failure.clone()), effort);
        self.best = HistoryFault::new(with_text(&shrunk.fault.case.text), shrunk.fault.failure);
        shrunk.minimal
    }
}
