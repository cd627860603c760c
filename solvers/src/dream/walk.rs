//! A layer of the search by cells, for frontiers too thin to fill words.
//!
//! In a maze a sweep does the work of 64 cells to gain one, and must finish each word before it knows
//! the next. The steps here are cheaper, and are taken in any order, so the processor overlaps them.

use super::word::{DOWN, LEFT, RIGHT, UP, Word};

/// A step into a cell: the cell's number (64 to a word), then two bits of direction and one of smell.
///
/// The most lavishly bordered board, one row of 10^8, has 3 * 10^8 cells, so 32 bits are enough.
#[derive(Clone, Copy, Default)]
pub(super) struct Step(u32);

impl Step {
    #[inline(always)]
    pub(super) fn new(cell: usize, way: usize, with_smell: bool) -> Self {
        Self((cell * 8 + way * 2 + usize::from(with_smell)) as u32)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        self.0 as usize / 8
    }

    #[inline(always)]
    pub(super) fn way(self) -> usize {
        self.0 as usize / 2 % 4
    }

    #[inline(always)]
    fn with_smell(self) -> bool {
        self.0 % 2 == 1
    }
}

/// The steps that begin the next layer, and room for the walk.
#[derive(Default)]
pub(super) struct Walk {
    /// The first `len` are the steps. Spare slots let a step be written before it is known to count.
    steps: Vec<Step>,
    len: usize,
    spare: Vec<Step>,
}

impl Walk {
    pub(super) fn steps(&self) -> &[Step] {
        &self.steps[..self.len]
    }

    pub(super) fn restart(&mut self, steps: impl Iterator<Item = Step>) {
        self.steps.clear();
        self.steps.extend(steps);
        self.len = self.steps.len();
    }

    /// Takes the pending steps and all free ones after them, and keeps the paid ones that follow.
    #[inline(always)]
    pub(super) fn layer(&mut self, words: &mut [Word], stride: usize) {
        std::mem::swap(&mut self.steps, &mut self.spare);
        let (mut free, mut paid) = (&mut self.spare[..], &mut self.steps[..]);
        let (mut front, mut back, mut paid_len) = (0, self.len, 0);
        let offsets = [1, 64 * stride, usize::MAX, (64 * stride).wrapping_neg()];
        while front < back {
            if back + 2 > free.len() || paid_len + 2 > paid.len() {
                self.spare.copy_within(front..back, 0);
                (front, back) = (0, back - front);
                free = with_room(&mut self.spare, back);
                paid = with_room(&mut self.steps, paid_len);
            }
            let step = free[front];
            front += 1;

            let (cell, way) = (step.cell(), step.way());
            let (word, bit) = (&words[cell / 64], 1 << (cell % 64));
            // Two steps may lead to the same place.
            if word.news(way, bit, if step.with_smell() { bit } else { 0 }) == 0 {
                continue;
            }
            let smells = word.keeps_smell & bit != 0 && (step.with_smell() || word.orange & bit != 0);
            let ahead = cell.wrapping_add(offsets[way]);
            let slides = word.keeps_smell & bit == 0 && (words[ahead / 64].open >> (ahead % 64)) & 1 == 1;

            let mut leave = |words: &[Word], way: usize, smells: bool| {
                let to = cell.wrapping_add(offsets[way]);
                let news = words[to / 64].news(way, u64::MAX, if smells { u64::MAX } else { 0 });
                let (slots, len) =
                    if way < LEFT { (&mut *free, &mut back) } else { (&mut *paid, &mut paid_len) };
                slots[*len] = Step::new(to, way, smells);
                *len += (news >> (to % 64)) as usize & 1;
            };
            if slides {
                words[cell / 64].exits[way] |= bit;
                match way {
                    RIGHT => leave(words, RIGHT, false),
                    DOWN => leave(words, DOWN, false),
                    LEFT => leave(words, LEFT, false),
                    _ => leave(words, UP, false),
                }
            } else if smells {
                for way in [RIGHT, DOWN, LEFT, UP] {
                    leave(words, way, true);
                }
                words[cell / 64].free(bit, bit);
            } else {
                for way in [RIGHT, DOWN, LEFT, UP] {
                    leave(words, way, false);
                }
                words[cell / 64].free(bit, 0);
            }
        }
        self.len = paid_len;
    }
}

/// Makes sure that it will be long before `slots`, with `len` in use, is full again.
#[cold]
fn with_room(slots: &mut Vec<Step>, len: usize) -> &mut [Step] {
    slots.resize(slots.len().max(2 * len + 256), Step::default());
    slots
}
