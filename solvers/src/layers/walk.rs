//! Layers of the search by cells, for frontiers too thin to fill words.
//!
//! In a maze a sweep does the work of 64 cells to gain one. A step here takes a quarter of its instructions.

use std::cell::Cell;

use super::board::Board;
use super::cells::{UNSEEN, unseen};
use super::frontier::{Frontier, Step};
use super::lane::offset;
use super::word::{DOWN, LEFT, RIGHT, UP, Word};

/// What one step may add to each queue.
const MOST_QUEUED: usize = 2;

/// A puzzle's rules, for a cell.
pub(crate) trait Walk: Word {
    /// What comes of a step into `cell`, which has something to gain from it.
    fn enter(cell: u8, is_charged: bool, ahead: impl FnOnce() -> u8) -> Entry;
}

pub(crate) enum Entry {
    /// The route must go straight on, without the charge.
    Slide,
    /// It may go on in any direction, with the charge. The cell loses these bits.
    Charged(u8),
    /// The same, without the charge.
    Uncharged(u8),
}

/// The board in the form of [`cells`](super::cells).
pub(super) struct Ground<'a> {
    pub(super) cells: &'a mut [u8],
    /// Cells in a row.
    pub(super) row: usize,
    pub(super) goal: usize,
}

impl<'a> Ground<'a> {
    #[inline(always)]
    pub(super) fn of<W: Word>(board: &'a mut Board<W>) -> Self {
        Self { row: board.cells_in_row(), goal: board.goal(), cells: bytemuck::cast_slice_mut(board.words()) }
    }

    pub(super) fn is_goal_reached(&self) -> bool {
        self.cells[self.goal] & UNSEEN == 0
    }
}

/// Walks for a while: until a layer has grown by about `budget` steps, or that many layers have begun.
/// It does not go past the layer that ends the search. Returns how many layers it has begun.
// On its own, the loop has all the registers to itself.
#[inline(never)]
pub(super) fn walk<W: Walk>(
    Frontier { now, next }: &mut Frontier,
    ground: &mut Ground,
    budget: usize,
) -> usize {
    now.compact();
    let room = now.back.max(next.back) + budget + MOST_QUEUED;
    let mut front = now.front;
    let cells = Cell::from_mut(ground.cells).as_slice_of_cells();
    let row = ground.row;
    let goal = &cells[ground.goal];
    let inner = cells.len() - 2 * row;
    let mut walker = Walker {
        cells,
        above: &cells[..inner],
        left: &cells[row - 1..][..inner],
        here: &cells[row..][..inner],
        right: &cells[row + 1..][..inner],
        below: &cells[2 * row..][..inner],
        row,
        offsets: &[RIGHT, DOWN, LEFT, UP].map(|way| offset(way, row)),
        now: Slots { back: now.back, slots: now.first_slots(room) },
        next: Slots { back: next.back, slots: next.first_slots(room) },
    };
    let mut layers_left = budget;
    'layers: loop {
        while front < walker.now.back {
            if walker.now.back.max(walker.next.back) + MOST_QUEUED > room {
                break 'layers;
            }
            walker.take::<W>(walker.now.slots[front]);
            front += 1;
        }
        if layers_left == 0 || walker.next.back == 0 || goal.get() & UNSEEN == 0 {
            break;
        }
        std::mem::swap(&mut walker.now, &mut walker.next);
        front = 0;
        walker.next.back = 0;
        layers_left -= 1;
    }
    let [now_back, next_back] = [walker.now.back, walker.next.back];
    let layers = budget - layers_left;
    if layers % 2 == 1 {
        std::mem::swap(&mut now.slots, &mut next.slots);
    }
    now.front = front;
    now.back = now_back;
    next.back = next_back;
    layers
}

struct Slots<'a> {
    slots: &'a mut [Step],
    back: usize,
}

impl Slots<'_> {
    /// Queues the step if the cell would gain from it. That takes no branch, which in a maze could not be guessed.
    #[inline(always)]
    fn offer(&mut self, cell: &Cell<u8>, number: usize, way: usize, is_charged: bool) {
        let gains = cell.get() & Step::new(0, way, is_charged).gains() != 0;
        self.slots[self.back] = Step::new(number, way, is_charged);
        self.back += usize::from(gains);
    }
}

struct Walker<'a> {
    cells: &'a [Cell<u8>],
    /// Views of `cells`, shifted so that one bounds check serves a cell and its four neighbours.
    above: &'a [Cell<u8>],
    left: &'a [Cell<u8>],
    here: &'a [Cell<u8>],
    right: &'a [Cell<u8>],
    below: &'a [Cell<u8>],
    row: usize,
    offsets: &'a [usize; 4],
    now: Slots<'a>,
    next: Slots<'a>,
}

impl Walker<'_> {
    /// Enters a cell, and queues the steps out of it that would gain something.
    #[inline(always)]
    fn take<W: Walk>(&mut self, step: Step) {
        let at = step.cell().wrapping_sub(self.row);
        let cell = &self.here[at];
        // Another step may have come first since this one was queued.
        if cell.get() & step.gains() == 0 {
            return;
        }
        let Self { cells, offsets, .. } = *self;
        let ahead = || step.cell().wrapping_add(offsets[step.way()]);
        let lost = match W::enter(cell.get(), step.is_charged(), || cells[ahead()].get()) {
            Entry::Charged(lost) => {
                self.branch(at, true);
                lost
            }
            Entry::Uncharged(lost) => {
                self.branch(at, false);
                lost
            }
            Entry::Slide => {
                let queue = if step.way() < LEFT { &mut self.now } else { &mut self.next };
                queue.offer(&cells[ahead()], ahead(), step.way(), false);
                unseen(step.way())
            }
        };
        cell.update(|bits| bits & !lost);
    }

    #[inline(always)]
    fn branch(&mut self, at: usize, is_charged: bool) {
        let Self { above, left, right, below, row, .. } = *self;
        self.next.offer(&above[at], at, UP, is_charged);
        self.next.offer(&left[at], at + row - 1, LEFT, is_charged);
        self.now.offer(&right[at], at + row + 1, RIGHT, is_charged);
        self.now.offer(&below[at], at + 2 * row, DOWN, is_charged);
    }
}
