//! When the search changes its method, tries a run, or turns the board. Each is right at any time, so nothing here
//! bears on the answer. Each change is made once going on without it has cost about as much as the change will.

use super::run::Passage;
use crate::backend::Method;

/// A frontier is wide once it has doubled since the last sweep, and has grown by this many steps more.
const SLACK: usize = 64;

/// The budgets of a walk between two tries of a run: after a long run, and after many tries in vain.
const LEAST_BUDGET: usize = 2;
const MOST_BUDGET: usize = 256;
const LONG_RUN: usize = 32;

/// Each hand-over turns the whole board into cells and back, so alternating for ever would take quadratic time.
const MOST_ALTERNATED_WORDS: usize = 1 << 16;

pub(super) struct Pace {
    method: Method,
    words: usize,
    /// The words that have been turned into cells.
    alternated_words: usize,
    /// The steps in wide layers after which sweeps take over. They may turn out no better, so it doubles each time.
    walk_patience: usize,
    /// The same for the cells that runs pass in columns, before the board is turned.
    column_patience: usize,
}

impl Pace {
    /// For a board of that many words.
    pub(super) fn new(method: Method, words: usize) -> Self {
        let column_patience = match method {
            Method::Adaptive => SLACK + words,
            // The others turn the board at once, so that small grids reach that too. A large flat one would then
            // have too many cells of border for a step.
            _ if words <= MOST_ALTERNATED_WORDS => 0,
            _ => usize::MAX,
        };
        Self { method, words, alternated_words: 0, walk_patience: SLACK + words, column_patience }
    }

    pub(super) fn of_sweeps(&self) -> SweepPace {
        let patience = match self.method {
            Method::Adaptive => (SLACK + self.words / 4) as i64,
            Method::Words => i64::MAX,
            Method::Cells | Method::Alternating => 0,
        };
        SweepPace { waste: 0, patience }
    }

    /// For a walk that begins with that many steps.
    pub(super) fn of_walk(&mut self, width: usize) -> WalkPace<'_> {
        self.alternated_words += self.words;
        if self.method == Method::Alternating && self.alternated_words > MOST_ALTERNATED_WORDS {
            self.method = Method::Adaptive;
        }
        let (most_budget, long_run, patience) = match self.method {
            Method::Adaptive => (MOST_BUDGET, LONG_RUN, self.walk_patience),
            Method::Cells => (1, 1, usize::MAX),
            Method::Words | Method::Alternating => (0, 1, 0),
        };
        self.walk_patience = self.walk_patience.saturating_mul(2);
        WalkPace {
            budget: 0,
            most_budget,
            long_run,
            wide: 2 * width + SLACK,
            wide_steps: 0,
            patience,
            column_cells: 0,
            column_patience: &mut self.column_patience,
        }
    }
}

pub(super) struct SweepPace {
    /// In steps of a walk.
    waste: i64,
    patience: i64,
}

impl SweepPace {
    /// Returns whether a walk is to take over.
    #[inline(always)]
    pub(super) fn after_layer(&mut self, waste: i64) -> bool {
        self.waste = (self.waste + waste).max(0);
        self.waste >= self.patience
    }
}

pub(super) struct WalkPace<'a> {
    budget: usize,
    most_budget: usize,
    long_run: usize,
    wide: usize,
    /// The steps since the frontier was last thin.
    wide_steps: usize,
    patience: usize,
    /// How many more cells long runs have lately passed in columns than in rows.
    column_cells: usize,
    column_patience: &'a mut usize,
}

impl WalkPace<'_> {
    /// How long to walk before the next try of a run.
    #[inline(always)]
    pub(super) fn budget(&self) -> usize {
        self.budget
    }

    /// Returns whether sweeps are to take over.
    #[inline(always)]
    pub(super) fn after_layers(&mut self, layers: usize, width: usize) -> bool {
        self.wide_steps = if width < self.wide { 0 } else { self.wide_steps + layers * width };
        self.wide_steps >= self.patience
    }

    /// Returns whether the board is to be turned. In a column, each cell is in a cache line of its own.
    #[inline(always)]
    pub(super) fn after_run(&mut self, Passage { len, rows, columns }: Passage) -> bool {
        if len < self.long_run {
            self.budget = (2 * self.budget + 1).min(self.most_budget);
            return false;
        }
        self.budget = LEAST_BUDGET.min(self.most_budget);
        self.column_cells = (self.column_cells + len * columns).saturating_sub(len * rows);
        if self.column_cells <= *self.column_patience {
            return false;
        }
        *self.column_patience = 2 * self.column_cells;
        self.column_cells = 0;
        true
    }
}
