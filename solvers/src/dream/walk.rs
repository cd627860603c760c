//! Layers of the search by cells, for frontiers too thin to fill words.
//!
//! In a maze a sweep does the work of 64 cells to gain one, and must finish each word before it knows
//! the next. The steps here are cheaper, and may be taken in any order, so the processor overlaps them.

use super::word::{DOWN, LEFT, RIGHT, UP, Word};

/// A step into a cell: the cell's number (64 to a word), then two bits of direction and one of smell.
///
/// The board with the most border, one row of 10^8, has 3 * 10^8 cells, so 32 bits are enough.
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
    /// The first `len` are the steps. Further slots let a step be written before it is known to count.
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
        let mut free = Queue { slots: &mut self.spare, back: self.len };
        let mut paid = Queue { slots: &mut self.steps, back: 0 };
        let mut front = 0;
        while front < free.back {
            if free.is_full() || paid.is_full() {
                let (free_len, paid_len) = (free.back - front, paid.back);
                self.spare.copy_within(front..front + free_len, 0);
                front = 0;
                free = Queue { slots: with_room(&mut self.spare, free_len), back: free_len };
                paid = Queue { slots: with_room(&mut self.steps, paid_len), back: paid_len };
            }
            take(free.slots[front], words, 64 * stride, &mut free, &mut paid);
            front += 1;
        }
        self.len = paid.back;
    }
}

/// Enters a cell, and queues the steps out of it that would gain something.
#[inline(always)]
fn take(step: Step, words: &mut [Word], row: usize, free: &mut Queue, paid: &mut Queue) {
    let (cell, way) = (step.cell(), step.way());
    let (at, bit) = (cell / 64, cell % 64);
    let has = |plane: u64| (plane >> bit) & 1 == 1;
    let word = &words[at];
    let purple = !has(word.keeps_smell);
    let smells = !purple && (step.with_smell() || has(word.orange));
    // Another step may have come first since this one was queued.
    if has(if smells { word.smelly } else { word.exits[way] }) {
        return;
    }

    let stop = match way {
        _ if !purple => Some(cell),
        RIGHT => slide::<RIGHT>(cell, 1, words, free),
        DOWN => slide::<DOWN>(cell, row.cast_signed(), words, free),
        LEFT => slide::<LEFT>(cell, -1, words, paid),
        _ => slide::<UP>(cell, -row.cast_signed(), words, paid),
    };
    let Some(cell) = stop else { return };
    if smells {
        leave::<true>(cell, words, row, free, paid);
    } else {
        leave::<false>(cell, words, row, free, paid);
    }
}

/// Slides on from a purple cell as far as this layer goes. Returns where Bessie stops, if she does.
#[inline(always)]
fn slide<const WAY: usize>(
    mut cell: usize,
    offset: isize,
    words: &mut [Word],
    queue: &mut Queue,
) -> Option<usize> {
    loop {
        let ahead = cell.wrapping_add_signed(offset);
        let (next, bit) = (&words[ahead / 64], 1 << (ahead % 64));
        if next.open & bit == 0 {
            return Some(cell);
        }
        let (unseen, purple) = (next.exits[WAY] & bit == 0, next.keeps_smell & bit == 0);
        words[cell / 64].exits[WAY] |= 1 << (cell % 64);
        if matches!(WAY, LEFT | UP) || !(unseen && purple) {
            queue.offer((Step::new(ahead, WAY, false), unseen));
            return None;
        }
        cell = ahead;
    }
}

/// Queues the steps out of a cell in which Bessie is free to choose.
#[inline(always)]
fn leave<const SMELLS: bool>(
    cell: usize,
    words: &mut [Word],
    row: usize,
    free: &mut Queue,
    paid: &mut Queue,
) {
    let right = onward(words, cell + 1, RIGHT, SMELLS);
    let down = onward(words, cell + row, DOWN, SMELLS);
    let left = onward(words, cell - 1, LEFT, SMELLS);
    let up = onward(words, cell - row, UP, SMELLS);
    let bit = 1 << (cell % 64);
    words[cell / 64].free(bit, if SMELLS { bit } else { 0 });
    free.offer(right);
    paid.offer(left);
    free.offer(down);
    paid.offer(up);
}

/// The step into `cell`, and whether it would gain something.
#[inline(always)]
fn onward(words: &[Word], cell: usize, way: usize, smells: bool) -> (Step, bool) {
    let news = words[cell / 64].news(way, u64::MAX, if smells { u64::MAX } else { 0 });
    (Step::new(cell, way, smells), (news >> (cell % 64)) & 1 == 1)
}

struct Queue<'a> {
    slots: &'a mut [Step],
    back: usize,
}

impl Queue<'_> {
    /// Whether one more cell, with its two steps for each queue, might not fit.
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.back + 2 > self.slots.len()
    }

    /// Queues a step if it is wanted, without a branch: in a maze it could not be predicted.
    #[inline(always)]
    fn offer(&mut self, (step, wanted): (Step, bool)) {
        self.slots[self.back] = step;
        self.back += usize::from(wanted);
    }
}

/// Makes sure that it will be long before `slots`, with `len` in use, is full again.
#[cold]
fn with_room(slots: &mut Vec<Step>, len: usize) -> &mut [Step] {
    slots.resize(slots.len().max(2 * len + 256), Step::default());
    slots
}
