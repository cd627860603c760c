//! The steps that a walk has yet to take.

use super::cells::{UNCHARGED, unseen};
use super::word::turned;

/// A step into a cell: the cell's number, then one bit of charge and two of direction.
///
/// The board with the most border, one row of 10^8, has 3 * 10^8 cells, so 32 bits are enough.
#[derive(Clone, Copy, Default)]
pub(super) struct Step(u32);

impl Step {
    #[inline(always)]
    pub(super) fn new(cell: usize, way: usize, is_charged: bool) -> Self {
        Self((cell * 8 + usize::from(is_charged) * 4 + way) as u32)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        self.0 as usize / 8
    }

    #[inline(always)]
    pub(super) fn way(self) -> usize {
        self.0 as usize % 4
    }

    #[inline(always)]
    pub(super) fn is_charged(self) -> bool {
        self.0 & 4 != 0
    }

    /// The bits of which a cell must have one, to gain from this step.
    #[inline(always)]
    pub(super) fn gains(self) -> u8 {
        // One look into a table is cheaper than the shifts.
        static GAINS: [[u8; 4]; 2] = [for_each_way(0), for_each_way(UNCHARGED)];
        const fn for_each_way(charge: u8) -> [u8; 4] {
            [unseen(0) | charge, unseen(1) | charge, unseen(2) | charge, unseen(3) | charge]
        }
        GAINS.as_flattened()[self.0 as usize % 8]
    }
}

/// Steps, with free slots after them so that one can be added without growing a vector.
#[derive(Default)]
pub(super) struct Queue {
    pub(super) slots: Vec<Step>,
    pub(super) front: usize,
    pub(super) back: usize,
}

impl Queue {
    pub(super) fn steps(&mut self) -> &mut [Step] {
        &mut self.slots[self.front..self.back]
    }

    pub(super) fn len(&self) -> usize {
        self.back - self.front
    }

    pub(super) fn clear(&mut self) {
        self.front = 0;
        self.back = 0;
    }

    pub(super) fn push(&mut self, step: Step) {
        let back = self.back;
        self.first_slots(back + 1)[back] = step;
        self.back += 1;
    }

    /// Gives up the slots of the steps that are taken, once they are the greater part.
    pub(super) fn compact(&mut self) {
        if self.front > self.len() {
            self.slots.copy_within(self.front..self.back, 0);
            self.back = self.len();
            self.front = 0;
        }
    }

    pub(super) fn first_slots(&mut self, count: usize) -> &mut [Step] {
        if self.slots.len() < count {
            self.slots.resize(count, Step::default());
        }
        &mut self.slots[..count]
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    /// The steps of the layer in hand.
    pub(super) now: Queue,
    /// The steps left and up, which begin the next layer.
    pub(super) next: Queue,
}

impl Frontier {
    pub(super) fn begin_layer(&mut self) {
        std::mem::swap(&mut self.now, &mut self.next);
        self.next.clear();
    }

    /// Moves each step onto the transposed board, given the cells in a row before and after. Both have a border row
    /// on top.
    pub(super) fn turn(&mut self, old_row: usize, new_row: usize) {
        for step in self.now.steps().iter_mut().chain(self.next.steps()) {
            let row = step.cell() / old_row - 1;
            let col = step.cell() % old_row;
            *step = Step::new((col + 1) * new_row + row, turned(step.way()), step.is_charged());
        }
    }
}
