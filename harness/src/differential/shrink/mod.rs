//! Shrinks a history: drops inputs, and then shrinks each that is left.
//!
//! A valid grid in one chunk goes to the grid shrinker. Any other text is edited line by line.

mod text;

use std::ops::Range;
use std::time::Duration;

use super::history::{Feed, History};
use super::solver_set::SolverSet;
use crate::check::{Checker, Deadline, Fault};
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::shrink::{Effort, Kinds, Minimal, halving_bands};
use crate::subject::{Failure, InProcess, Outcome};

/// Gives a history to the solvers, wherever they run, and returns its failure.
pub type Replay<'a> = &'a (dyn Fn(&History) -> Option<Failure> + Sync);

/// A history that fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failing {
    /// The history.
    pub history: History,
    /// How it fails.
    pub failure: Failure,
    /// How sure it is that nothing smaller fails in this way.
    pub minimal: Minimal,
}

impl Failing {
    /// A failure that has not been shrunk.
    pub fn new(history: History, failure: Failure) -> Self {
        Self { history, failure, minimal: Minimal::Unfinished }
    }
}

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
        let tiles: i64 = bytes.filter_map(|&byte| self.grammar.cell(byte)).map(i64::from).sum();
        (kinds, history.bytes(), cuts, tiles)
    }

    /// Drops the inputs, and the cuts and bad lines of whole inputs, that the failure does not need.
    pub fn isolate(&self, failing: Failing, replay: Replay, deadline: Deadline) -> Failing {
        let effort = Effort { deadline, ..Effort::of_runs(0) };
        let mut shrinker = Shrinker { set: self, replay, effort, jobs: 1, best: failing };
        shrinker.isolate();
        shrinker.best
    }

    /// The simplest history that is found to fail in the same way, on up to `jobs` threads.
    pub fn shrink(&self, failing: Failing, replay: Replay, effort: Effort, jobs: usize) -> Failing {
        let mut shrinker = Shrinker { set: self, replay, effort, jobs, best: failing };
        loop {
            let before = shrinker.best.history.clone();
            shrinker.isolate();
            if let Some(grid) = self.as_grid(&shrinker.best.history) {
                shrinker.best.minimal = shrinker.shrink_grid(0, grid, effort);
                return shrinker.best;
            }
            shrinker.shrink_each();
            if shrinker.best.history == before {
                shrinker.best.minimal =
                    if effort.deadline.has_passed() { Minimal::Unfinished } else { Minimal::Local };
                return shrinker.best;
            }
        }
    }
}

struct Shrinker<'a> {
    set: &'a SolverSet,
    replay: Replay<'a>,
    effort: Effort<'a>,
    jobs: usize,
    best: Failing,
}

impl History {
    fn with_feed(&self, index: usize, feed: Feed) -> Self {
        Self::new(
            self.feeds[..index].iter().cloned().chain([feed]).chain(self.feeds[index + 1..].iter().cloned()),
        )
    }
}

fn without<T: Clone>(items: &[T], band: Range<usize>) -> Vec<T> {
    [&items[..band.start], &items[band.end..]].concat()
}

impl Shrinker<'_> {
    /// Makes the history the best if it is simpler and fails in the same way.
    fn offer(&mut self, history: History) -> bool {
        let is_worth_running = !self.effort.deadline.has_passed()
            && self.set.complexity(&history) < self.set.complexity(&self.best.history);
        let failure = is_worth_running.then(|| (self.replay)(&history)).flatten();
        let Some(failure) = failure.filter(|failure| failure.is_same_kind(&self.best.failure)) else {
            return false;
        };
        self.best = Failing::new(history, failure);
        true
    }

    /// Tries an edit on every band of `len` items, the widest first. An edit may remove its band. Widths are
    /// powers of two, so that what is left keeps its place in a vector.
    fn on_bands(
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

    fn isolate(&mut self) {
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

    fn shrink_each(&mut self) {
        /// The random search seldom pays while the other inputs stay as they are.
        const SEARCH_RUNS: u64 = 3000;
        let count = self.best.history.feeds.len();
        if count > 1 {
            self.drop_lines_of_all();
        }
        for index in (0..count).rev() {
            match self.set.whole_grid(&self.best.history.feeds[index]) {
                Some(grid) => {
                    let search_time = Some(Duration::from_millis(500));
                    let deadline = self.effort.deadline.share(1.0 / (index + 2) as f64);
                    let search_runs = SEARCH_RUNS.min(self.effort.search_runs);
                    self.shrink_grid(
                        index,
                        grid,
                        Effort { search_runs, search_time, deadline, ..self.effort },
                    );
                }
                None => self.shrink_text(index),
            }
        }
    }

    /// To the grid shrinker, the whole history is a subject that fails or not on that one input.
    fn shrink_grid(&mut self, index: usize, grid: Grid, effort: Effort) -> Minimal {
        let (history, replay) = (self.best.history.clone(), self.replay);
        let with_text =
            |text: &str| history.with_feed(index, Feed::whole(text).repeated(history.feeds[index].times()));
        let passed = || Outcome::answer(0);
        let puzzle =
            Puzzle { oracle: Box::new(InProcess(move |_: &str| passed())), ..self.set.builtin.puzzle() };
        let subject = InProcess(|text: &str| replay(&with_text(text)).map_or_else(passed, Outcome::Failed));
        let fault = Fault {
            case: puzzle.case(grid.into()),
            expected: String::new(),
            failure: self.best.failure.clone(),
        };
        let checker = Checker { jobs: self.jobs, ..Checker::new(&puzzle, &subject) };
        let shrunk = checker.shrink_fault(fault, effort, Kinds::Same, &|_| true);
        self.best = Failing::new(with_text(&shrunk.fault.case.text), shrunk.fault.failure);
        shrunk.minimal
    }
}
