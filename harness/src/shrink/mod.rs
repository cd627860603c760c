//! The one shrinker: from a failing input to the simplest that fails in the same way.
//!
//! Greedy edits come first. They stall where two cells must change together, so a search among
//! smaller inputs follows: through all of them where that fits, which is a proof, and at random
//! otherwise.

mod edit;
mod greedy;
mod search;

use std::collections::HashSet;
use std::time::{Duration, Instant};

pub(crate) use self::edit::halving_bands;
use self::edit::{BIG_CUTS, LARGE};
use crate::check::{Check, Checker, Deadline, Fault, Rigor};
use crate::enumerate::MOST_ENUMERATED_CELLS;
use crate::grid::Input;
use crate::puzzle::Case;
use crate::random::Random;
use crate::shape::Shape;
use crate::subject::{Failure, Verdict};
use crate::sweep::Sweep;

/// How sure it is that nothing smaller fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimal {
    /// Every input with fewer cells was run, and none fails in this way.
    Proved,
    /// No shrinking step helps.
    Local,
    /// Time ran out, or the input has no known shape.
    Unfinished,
}

impl Minimal {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Local => "local",
            Self::Unfinished => "unfinished",
        }
    }
}

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    /// Seeds the random search.
    pub seed: u64,
    /// The runs that the search among smaller inputs may take.
    pub search_runs: u64,
    /// The time that it may take, unless a proof is within reach.
    pub search_time: Option<Duration>,
    /// The end of all shrinking.
    pub deadline: Deadline<'a>,
    /// Every input with fewer cells than this is known to pass.
    pub cleared_below: usize,
}

impl Effort<'_> {
    /// Bounded by runs alone, so that the result is the same on every machine.
    pub fn of_runs(search_runs: u64) -> Self {
        Self { seed: 0, search_runs, search_time: None, deadline: Deadline::default(), cleared_below: 0 }
    }
}

/// Which faults shrinking may end on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kinds {
    /// Only those of the first one's kind.
    Same,
    /// Edits keep the kind, but the enumeration takes the first input that fails in any way.
    Any,
}

/// A fault after shrinking.
#[derive(Clone, Debug)]
pub struct Shrunk {
    /// The simplest fault found.
    pub fault: Fault,
    /// How sure it is that none is smaller.
    pub minimal: Minimal,
}

impl Checker<'_> {
    /// Shrinks the case, or returns `None` if it does not fail.
    pub fn shrink(&self, case: Case, effort: Effort) -> Option<Shrunk> {
        match self.check(case) {
            Check::Fault(fault) => Some(self.shrink_fault(fault, effort, Kinds::Same, &|_| true)),
            Check::Pass | Check::Unusable(_) => None,
        }
    }

    /// Shrinks a fault that was just seen, through faults that are wanted.
    pub(crate) fn shrink_fault(
        &self,
        fault: Fault,
        effort: Effort,
        kinds: Kinds,
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Shrunk {
        if fault.case.input.is_none() {
            return Shrunk { fault, minimal: Minimal::Unfinished };
        }
        // Each job holds an input or two.
        let jobs = self.jobs.min(Shape::MOST_VALUES / input_of(&fault).values()).max(1);
        let mut shrinker = Shrinker {
            checker: Checker { jobs, ..*self },
            kind: fault.failure.clone(),
            kinds,
            is_wanted,
            effort,
            random: Random::new(effort.seed),
            best: fault,
            passed: HashSet::new(),
            runs: 0,
            cleared_below: effort.cleared_below.max(self.puzzle.shape.min_cells()),
            has_gaps: self.puzzle.hint.is_some(),
            has_skipped: false,
        };
        let minimal = shrinker.run();
        Shrunk { fault: shrinker.best, minimal }
    }
}

struct Shrinker<'a> {
    checker: Checker<'a>,
    /// A failure of the kind that edits must keep.
    kind: Failure,
    kinds: Kinds,
    is_wanted: &'a (dyn Fn(&Fault) -> bool + Sync),
    effort: Effort<'a>,
    random: Random,
    best: Fault,
    /// Hashes of edited inputs that did not fail, which several passes would otherwise try again.
    passed: HashSet<u64>,
    runs: u64,
    /// The enumeration has been through every input with fewer cells than this.
    cleared_below: usize,
    /// Whether the enumeration missed any of them.
    has_gaps: bool,
    /// Whether it ran one without learning the result, which running it again would not change.
    has_skipped: bool,
}

fn input_of(fault: &Fault) -> &Input {
    fault.case.input.as_ref().expect("only cases with a known shape are shrunk")
}

impl Shrinker<'_> {
    fn run(&mut self) -> Minimal {
        /// Enumerating this many inputs is cheaper than a round of greedy edits.
        const CHEAP_PROOF: u64 = 300;

        let deadline = self.effort.deadline;
        let is_large = self.cells() > LARGE;
        if is_large {
            self.settle_best(&BIG_CUTS, deadline.share(0.3));
        }
        self.enumerate(CHEAP_PROOF, deadline.share(0.2));
        if is_large && self.may_have_smaller() {
            self.jump(deadline.share(0.2));
        }
        if self.cells() > LARGE {
            self.restyle(deadline.share(0.3));
        }
        let mut is_local = self.descend(deadline);
        if self.may_have_smaller() && !deadline.has_passed() {
            let before = self.cells();
            self.try_stored(deadline);
            self.search();
            if self.cells() < before {
                is_local = self.descend(deadline);
            }
        }
        match self.is_proved() {
            true => Minimal::Proved,
            false if is_local => Minimal::Local,
            false => Minimal::Unfinished,
        }
    }

    fn is_proved(&self) -> bool {
        let (best, lists) = (input_of(&self.best), &self.checker.puzzle.shape.lists);
        // The enumeration goes by cells, and would miss an input that differs by a shorter list.
        let has_shortest_lists = best.grids.iter().all(|grid| {
            lists.iter().zip(&grid.lists).all(|(list, entries)| list.records(entries) == *list.lens.start())
        });
        let is_cleared = best.cells() <= self.cleared_below && !self.has_gaps && !self.has_skipped;
        has_shortest_lists && (best.cells() == 1 || is_cleared)
    }

    /// Looks for smaller inputs than greedy edits reach.
    fn search(&mut self) {
        const AFTER_ENUMERATION: u64 = 1500;
        let (started, runs_before) = (Instant::now(), self.runs);
        let Effort { search_runs, search_time, deadline, .. } = self.effort;
        let soon = deadline.within(search_time);
        let mut walker = search::Walker::at(self.best.clone());
        let mut planned_for = usize::MAX;
        while self.may_have_smaller() && !soon.has_passed() {
            let spent = self.runs - runs_before;
            // An enumeration with gaps leaves little for chance to find.
            if spent >= search_runs || self.cells() <= self.cleared_below && spent >= AFTER_ENUMERATION {
                break;
            }
            self.wander(&mut walker, soon);
            if self.cells() < planned_for {
                planned_for = self.cells();
                // The rate of the walk so far tells how many runs a proof may take.
                let rate = (self.runs - runs_before) as f64 / started.elapsed().as_secs_f64();
                let affordable = search_time
                    .map_or(u64::MAX, |time| (1.5 * rate * time.as_secs_f64()) as u64)
                    .min(search_runs);
                let is_in_reach = self.count_smaller(affordable) < affordable;
                self.enumerate(if is_in_reach { affordable } else { affordable / 16 }, deadline);
            }
        }
    }

    fn may_have_smaller(&self) -> bool {
        self.cells() > if self.has_gaps { self.checker.puzzle.shape.min_cells() } else { self.cleared_below }
    }

    fn cells(&self) -> usize {
        input_of(&self.best).cells()
    }

    /// Runs the inputs until one fails as wanted, and in the same way.
    fn sweep(&mut self, inputs: impl Iterator<Item = Input> + Send, deadline: Deadline) -> Sweep {
        self.sweep_for(Kinds::Same, inputs, deadline)
    }

    fn sweep_for(
        &mut self,
        kinds: Kinds,
        inputs: impl Iterator<Item = Input> + Send,
        deadline: Deadline,
    ) -> Sweep {
        let (puzzle, mut issued) = (self.checker.puzzle, 0);
        let cases = inputs.inspect(|_| issued += 1).map(|input| puzzle.case(input));
        let is_taken = |fault: &Fault| {
            let is_doubtful = fault.failure.verdict == Verdict::Timeout && self.checker.rigor == Rigor::Quick;
            let fits = fault.failure.is_same_kind(&self.kind) || kinds == Kinds::Any && !is_doubtful;
            fits && (self.is_wanted)(fault)
        };
        let sweep = self.checker.sweep(cases, deadline, &is_taken);
        // Threads may have run past the fault; counting those runs would make the result depend on timing.
        self.runs += sweep.position.map_or(issued, |position| position as u64 + 1);
        sweep
    }

    fn offer(&mut self, fault: Fault) {
        if input_of(&fault).cmp_complexity(input_of(&self.best)).is_lt() {
            self.kind = fault.failure.clone();
            self.best = fault;
        }
    }

    /// The number of smaller inputs that are not yet cleared, counted up to `most`.
    fn count_smaller(&self, most: u64) -> u64 {
        if self.cells() > MOST_ENUMERATED_CELLS {
            return most;
        }
        let inputs =
            (self.cleared_below..self.cells()).flat_map(|cells| self.checker.puzzle.shape.inputs_with(cells));
        inputs.take(most as usize).count() as u64
    }

    /// Goes through the smaller inputs, smallest first, for as many whole sizes as fit in `most` runs.
    fn enumerate(&mut self, mut most: u64, deadline: Deadline) {
        let shape = &self.checker.puzzle.shape;
        while self.cleared_below < self.cells().min(MOST_ENUMERATED_CELLS) {
            let count = shape.inputs_with(self.cleared_below).take(most as usize + 1).count() as u64;
            let Some(left) = most.checked_sub(count) else { return };
            most = left;
            let sweep = self.sweep_for(self.kinds, shape.inputs_with(self.cleared_below), deadline);
            if let Some(fault) = sweep.fault {
                return self.offer(fault);
            }
            if !sweep.is_complete || deadline.has_passed() {
                return;
            }
            // A quick run that was cut short might have gone on to fail in the wanted way.
            self.has_skipped |=
                self.checker.rigor == Rigor::Quick && sweep.unwanted.contains(&Verdict::Timeout);
            self.has_skipped |= sweep.has_skipped;
            self.has_gaps |= count > 0 && !shape.is_enumerable();
            self.cleared_below += 1;
        }
    }
}
