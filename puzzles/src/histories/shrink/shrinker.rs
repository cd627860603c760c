//! The state of one shrink of a history, and its steps.

use gridiff_harness::check::{Case, Check, Fault};
use gridiff_harness::history::{Feed, History, HistoryFault, HistoryShrinker};
use gridiff_harness::input::Grid;
use gridiff_harness::search::{Effort, Minimal, Predicate, shrink};

use crate::histories::solver_set::SolverSet;

impl SolverSet {
    /// The total order of "simpler": fewer inputs, fewer that are not valid, fewer that are cut, fewer bytes,
    /// fewer cuts, plainer tiles.
    pub(crate) fn complexity(&self, history: &History) -> Vec<i64> {
        let sum = |count: &dyn Fn(&Feed) -> i64| history.feeds.iter().map(count).sum();
        vec![
            history.feeds.len() as i64,
            sum(&|feed| i64::from(!self.is_clean(feed))),
            sum(&|feed| i64::from(!feed.cuts().is_empty())),
            history.bytes() as i64,
            sum(&|feed| feed.cuts().len() as i64),
            sum(&|feed| feed.text().iter().filter_map(|&byte| self.grammar.cell(byte)).sum()),
        ]
    }
}

pub(super) struct GridsShrinker<'a> {
    pub(super) set: &'a SolverSet,
    pub(super) jobs: usize,
    pub(super) steps: HistoryShrinker<'a>,
}

impl GridsShrinker<'_> {
    pub(super) fn best(&self) -> &History {
        &self.steps.best.history
    }

    pub(super) fn isolate(&mut self) {
        self.steps.drop_feeds();
        for index in 0..self.best().feeds.len() {
            self.clean_feed(index);
            self.steps.drop_repeats(index);
        }
    }

    /// Tries the input without its bad lines, and without its cuts.
    fn clean_feed(&mut self, index: usize) {
        let feed = self.best().feeds[index].clone();
        let good_lines = self.set.grammar.read(feed.text()).good_lines(feed.text());
        self.steps.offer(self.best().with_feed(index, Feed::whole(good_lines).repeated(feed.times())));
        self.steps.offer(self.best().with_feed(index, feed.cut_at([])));
    }

    /// Shrinks one input as a grid. A grid fails if the history does with it in that place.
    pub(super) fn shrink_grid(&mut self, index: usize, grid: &Grid, effort: Effort) -> Minimal {
        let puzzle = &self.set.puzzle;
        let Some(case) = puzzle.case_with(grid) else { return Minimal::Unfinished };
        let history = self.best();
        let replay = self.steps.replay;
        let with_text =
            |text: &str| history.with_feed(index, Feed::whole(text).repeated(history.feeds[index].times()));
        // A history's failure says what was expected.
        let fault = |case, failure| Fault { case, expected: None, failure };
        let check = |case: Case| match replay(&with_text(&case.text)) {
            Some(failure) => Check::Fault(fault(case, failure)),
            None => Check::Pass,
        };
        let predicate = Predicate { jobs: self.jobs, ..Predicate::new(&check) };
        let start = fault(case, self.steps.best.failure.clone());
        let shrunk = shrink(puzzle.input_space(), predicate, start, effort);
        self.steps.best = HistoryFault::new(with_text(&shrunk.fault.case.text), shrunk.fault.failure);
        shrunk.minimal
    }
}
