//! The state of one shrink of a history, and its steps.

use std::ops::Range;

use super::history_fault::{HistoryFault, Replay};
use crate::histories::history::{Feed, History};
use crate::histories::solver_set::SolverSet;
use gridiff_harness::check::InProcess;
use gridiff_harness::check::{Fault, Outcome, Puzzle, Tester};
use gridiff_harness::input::Grid;
use gridiff_harness::search::{Effort, Kinds, Minimal, halving_bands};

impl SolverSet {
    /// The total order of "simpler": fewer inputs, fewer that are not valid, fewer that are cut, fewer bytes,
    /// fewer cuts, plainer tiles.
    pub fn complexity(&self, history: &History) -> impl Ord + use<> {
        let count = |is_so: &dyn Fn(&Feed) -> bool| history.feeds.iter().filter(|feed| is_so(feed)).count();
        let kinds = (
            history.feeds.len(),
            count(&|feed| !self.is_clean(feed)),
            count(&|feed| !feed.cuts().is_empty()),
        );
        let cuts: usize = history.feeds.iter().map(|feed| feed.cuts().len()).sum();
        let bytes = history.feeds.iter().flat_map(Feed::text);
        let tiles: i64 = bytes.filter_map(|&byte| self.grammar.cell(byte)).sum();
        (kinds, history.bytes(), cuts, tiles)
    }
}

pub(super) struct Shrinker<'a> {
    pub(super) set: &'a SolverSet,
    pub(super) replay: Replay<'a>,
    pub(super) effort: Effort<'a>,
    pub(super) jobs: usize,
    pub(super) best: HistoryFault,
}

impl History {
    pub(super) fn with_feed(&self, index: usize, feed: Feed) -> Self {
        Self::new(
            self.feeds[..index].iter().cloned().chain([feed]).chain(self.feeds[index + 1..].iter().cloned()),
        )
    }
}

pub(super) fn without<T: Clone>(items: &[T], band: Range<usize>) -> Vec<T> {
    [&items[..band.start], &items[band.end..]].concat()
}

impl Shrinker<'_> {
    /// Makes the history the best if it is simpler and fails in the same way.
    pub(super) fn offer(&mut self, history: History) -> bool {
        let is_worth_running = !self.effort.deadline.has_passed()
            && self.set.complexity(&history) < self.set.complexity(&self.best.history);
        let failure = is_worth_running.then(|| (self.replay)(&history)).flatten();
        let Some(failure) = failure.filter(|failure| failure.may_shrink_to(&self.best.failure)) else {
            return false;
        };
        self.best = HistoryFault::new(history, failure);
        true
    }

    /// Tries an edit on every band of `len` items, the widest first. An edit may remove its band. Widths are
    /// powers of two, so that what is left keeps its place in a vector.
    pub(super) fn on_bands(
        &mut self,
        len: impl Fn(&History) -> usize,
        edit: impl Fn(&History, Range<usize>) -> Option<History>,
    ) {
        for band in halving_bands(len(&self.best.history).next_power_of_two()) {
            while band.start < len(&self.best.history) && !self.effort.deadline.has_passed() {
                let band = band.start..band.end.min(len(&self.best.history));
                if !edit(&self.best.history, band).is_some_and(|edited| self.offer(edited)) {
                    break;
                }
            }
        }
    }

    pub(super) fn isolate(&mut self) {
        self.on_bands(
            |history| history.feeds.len(),
            |history, band| {
                (band.len() < history.feeds.len()).then(|| History::new(without(&history.feeds, band)))
            },
        );
        for index in 0..self.best.history.feeds.len() {
            let feed = self.best.history.feeds[index].clone();
            let good_lines = self.set.grammar.read(feed.text()).good_lines(feed.text());
            for plainer in [Feed::whole(good_lines).repeated(feed.times()), feed.clone().cut_at([])] {
                self.offer(self.best.history.with_feed(index, plainer));
            }
            self.on_bands(
                |history| history.feeds[index].times() - 1,
                |history, band| {
                    let feed = history.feeds[index].clone();
                    let times = feed.times() - band.len();
                    (band.start == 0).then(|| history.with_feed(index, feed.repeated(times)))
                },
            );
        }
    }

    /// To the grid shrinker, the whole history is a subject that fails or not on that one input.
    pub(super) fn shrink_grid(&mut self, index: usize, grid: Grid, effort: Effort) -> Minimal {
        let (history, replay) = (self.best.history.clone(), self.replay);
        let with_text =
            |text: &str| history.with_feed(index, Feed::whole(text).repeated(history.feeds[index].times()));
        let passed = || Outcome::answer(0);
        let puzzle = Puzzle {
            reference: Box::new(InProcess(move |_: &str| passed())),
            stored: self.set.puzzle.stored.clone(),
            ..self.set.builtin.to_puzzle()
        };
        let Some(case) = puzzle.case_with(&grid) else { return Minimal::Unfinished };
        let subject = InProcess(|text: &str| replay(&with_text(text)).map_or_else(passed, Outcome::Failed));
        let fault = Fault { case, expected: String::new(), failure: self.best.failure.clone() };
        let tester = Tester { jobs: self.jobs, ..Tester::new(&puzzle, &subject) };
        let shrunk = tester.shrink_fault(fault, effort, Kinds::Same, &|_| true);
        self.best = HistoryFault::new(with_text(&shrunk.fault.case.text), shrunk.fault.failure);
        shrunk.minimal
    }
}
