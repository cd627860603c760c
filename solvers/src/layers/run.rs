//! Runs: many steps along a straight lane at once, where nothing but going on can come of them.
//!
//! A run right or down is free, and so ends in the layer in which it begins. A run left or up takes a
//! layer for each cell, and is made only when the whole frontier can run equally far.

use super::cells::{UNCHARGED, unseen};
use super::frontier::Step;
use super::lane::{Lane, Pattern, offset};
use super::walk::{Entry, Ground, Walk};
use crate::arch::Isa;

/// The cells over which a lane's stretches are compared, to choose one.
const TRIAL: usize = 8;

/// A kind of stretch along which the only step that matters is the one ahead.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stretch {
    pub(crate) pattern: Pattern,
    /// The bits that its cells lose.
    pub(crate) lost: u8,
}

/// A puzzle's rules, for a straight lane that is entered with or without the charge.
pub(crate) trait Run: Walk {
    fn stretches(lane: Lane, is_charged: bool, cells: &[u8]) -> impl IntoIterator<Item = Option<Stretch>>;

    /// Whether the route has the charge after the first `len` cells, which it has just passed.
    fn leave(lane: Lane, is_charged: bool, len: usize, cells: &mut [u8]) -> bool;
}

/// How far a run has moved its steps, and how many of them along each axis.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) len: usize,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Passage {
    pub(super) const NONE: Self = Self { len: 0, rows: 0, columns: 0 };
}

/// Room for the lanes of one run, each with the index of its step.
#[derive(Default)]
pub(super) struct Runner {
    lanes: Vec<(usize, Lane, Stretch)>,
}

impl Runner {
    /// Moves the steps ahead by the same number of cells, as many as can be.
    #[inline(always)]
    pub(super) fn run<W: Run>(&mut self, isa: Isa, steps: &mut [Step], ground: &mut Ground) -> Passage {
        let &mut Ground { ref mut cells, row, .. } = ground;
        self.lanes.clear();
        let mut end = TRIAL;
        for (index, &step) in steps.iter().enumerate() {
            if is_dead_end::<W>(step, cells, row) {
                continue;
            }
            let lane = Lane { isa, row, first: step.cell(), way: step.way() };
            let (own_end, stretch) = longest_stretch::<W>(lane, step.is_charged(), cells);
            end = end.min(own_end);
            if end < 2 {
                return Passage::NONE;
            }
            self.lanes.push((index, lane, stretch));
        }
        if self.lanes.is_empty() {
            return Passage::NONE;
        }
        // The limit grows by a factor, so that no lane is read much further than the shortest.
        let mut limit = TRIAL;
        while end == limit {
            let known = limit;
            limit *= 16;
            end = limit;
            for &(_, lane, stretch) in &self.lanes {
                end = lane.end_of(stretch.pattern, known..end, cells);
            }
        }
        // The last cell that matches is left to the walk, since what lies ahead of it is not known.
        let len = end - 1;
        for &(index, lane, stretch) in &self.lanes {
            lane.clear(stretch.lost, len, cells);
            let is_charged = W::leave(lane, steps[index].is_charged(), len, cells);
            steps[index] = Step::new(lane.cell(len), lane.way, is_charged);
        }
        let columns = self.lanes.iter().filter(|(_, lane, _)| lane.is_column()).count();
        Passage { len, rows: self.lanes.len() - columns, columns }
    }
}

/// The one that goes furthest within the trial, with its end.
#[inline(always)]
fn longest_stretch<W: Run>(lane: Lane, is_charged: bool, cells: &[u8]) -> (usize, Stretch) {
    let mut longest = (0, Stretch::default());
    for stretch in W::stretches(lane, is_charged, cells).into_iter().flatten() {
        let end = lane.end_of(stretch.pattern, 0..TRIAL, cells);
        if end > longest.0 {
            longest = (end, stretch);
        }
    }
    longest
}

/// Whether no further step can follow this one, so that it does not matter when it is taken.
#[inline(always)]
fn is_dead_end<W: Walk>(step: Step, cells: &[u8], row: usize) -> bool {
    let cell = cells[step.cell()];
    let neighbour = |way| cells[step.cell().wrapping_add(offset(way, row))];
    let leads_nowhere = |charge| (0..4).all(|way| neighbour(way) & (unseen(way) | charge) == 0);
    cell & step.gains() == 0
        || match W::enter(cell, step.is_charged(), || neighbour(step.way())) {
            Entry::Slide => neighbour(step.way()) & unseen(step.way()) == 0,
            Entry::Charged(_) => leads_nowhere(UNCHARGED),
            Entry::Uncharged(_) => leads_nowhere(0),
        }
}
