//! Layers of the search by cells, for frontiers too thin to fill words.
//!
//! In a maze a sweep does the work of 64 cells to gain one. A step here takes a quarter of its instructions.

use std::cell::Cell;

use super::board::Board;
use super::cells::{UNSEEN, unseen};
use super::frontier::{Frontier, Step};
use super::lane::offset;
use super::word::{DOWN, LEFT, RIGHT, UP, Word};

/// Up to this many steps wait for each other, and go faster where the processor may guess their branches.
/// More can overlap, and are queued without a branch, since in a maze it could not be guessed.
const FEW_STEPS: usize = 3;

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
pub(super) fn walk<W: Walk>(frontier: &mut Frontier, ground: &mut Ground, budget: usize) -> usize {
    if frontier.now.len() + frontier.next.len() <= FEW_STEPS {
        walk_with::<W, false>(frontier, ground, budget)
    } else {
        walk_with::<W, true>(frontier, ground, budget)
    }
}

// On its own, the loop has all the registers to itself.
#[inline(never)]
fn walk_with<W: Walk, const BRANCHLESS: bool>(
    Frontier { now, next }: &mut Frontier,
    ground: &mut Ground,
    budget: usize,
) -> usize {
    now.compact();
    // One step may queue two.
    let room = now.back.max(next.back) + budget + 2;
    let mut front = now.front;
    let cells = Cell::from_mut(ground.cells).as_slice_of_cells();
    let row = ground.row;
    let goal = &cells[ground.goal];
    let inner = cells.len() - 2 * row;
    let mut walker = Walker::<BRANCHLESS> {
        cells,
        above: &cells[..inner],
        level: &cells[row - 1..][..inner + 2],
        below: &cells[2 * row..][..inner],
        row,
        offsets: &[RIGHT, DOWN, LEFT, UP].map(|way| offset(way, row)),
        now: Slots { back: now.back, slots: now.first_slots(room) },
        next: Slots { back: next.back, slots: next.first_slots(room) },
    };
    let mut layers_left = budget;
    'layers: loop {
        while front < walker.now.back {
            let Some(()) = walker.take::<W>(walker.now.slots[front]) else { break 'layers };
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

struct Walker<'a, const BRANCHLESS: bool> {
    cells: &'a [Cell<u8>],
    /// Three views of `cells`, shifted so that one bounds check serves a cell and its four neighbours.
    above: &'a [Cell<u8>],
    level: &'a [Cell<u8>],
    below: &'a [Cell<u8>],
    row: usize,
    offsets: &'a [usize; 4],
    now: Slots<'a>,
    next: Slots<'a>,
}

impl<const BRANCHLESS: bool> Walker<'_, BRANCHLESS> {
    /// Enters a cell, and queues the steps out of it that would gain something.
    ///
    /// `None` if a queue is full. The cell is marked last, so the step can then be taken again.
    #[inline(always)]
    fn take<W: Walk>(&mut self, step: Step) -> Option<()> {
        let at = step.cell().wrapping_sub(self.row);
        assert!(at < self.above.len(), "no step leads into the border");
        let cell = &self.level[at + 1];
        // Another step may have come first since this one was queued.
        if cell.get() & step.gains() == 0 {
            return Some(());
        }
        let Self { cells, offsets, .. } = *self;
        let ahead = || step.cell().wrapping_add(offsets[step.way()]);
        let lost = match W::enter(cell.get(), step.is_charged(), || cells[ahead()].get()) {
            Entry::Charged(lost) => self.branch(at, true).map(|()| lost)?,
            Entry::Uncharged(lost) => self.branch(at, false).map(|()| lost)?,
            Entry::Slide => {
                self.offer(&cells[ahead()], ahead(), step.way(), false)?;
                unseen(step.way())
            }
        };
        cell.update(|bits| bits & !lost);
        Some(())
    }

    #[inline(always)]
    fn branch(&mut self, at: usize, is_charged: bool) -> Option<()> {
        let Self { above, level, below, row, .. } = *self;
        self.offer(&above[at], at, UP, is_charged)?;
        self.offer(&level[at], at + row - 1, LEFT, is_charged)?;
        self.offer(&level[at + 2], at + row + 1, RIGHT, is_charged)?;
        self.offer(&below[at], at + 2 * row, DOWN, is_charged)
    }

    #[inline(always)]
    fn offer(&mut self, cell: &Cell<u8>, number: usize, way: usize, is_charged: bool) -> Option<()> {
        let gains = cell.get() & Step::new(0, way, is_charged).gains() != 0;
        let push = |queue: &mut Slots| {
            *queue.slots.get_mut(queue.back)? = Step::new(number, way, is_charged);
            queue.back += usize::from(gains);
            Some(())
        };
        match way {
            _ if !BRANCHLESS && !gains => Some(()),
            RIGHT | DOWN => push(&mut self.now),
            _ => push(&mut self.next),
        }
    }
}
