//! The words that the sweeps have yet to visit, handed out in reading order.
//!
//! A sweep goes through words in increasing order, so the words below them come up in increasing
//! order too, and so do those above and those beside. Three plain queues, merged, therefore do the
//! work of a priority queue. On a maze no processor can predict which of them is next or which will
//! grow, so both are decided without a branch.

/// Which words would gain from the exits of the one just visited.
pub(super) struct Pending {
    pub(super) above: bool,
    pub(super) left: bool,
    pub(super) itself: bool,
    pub(super) right: bool,
    pub(super) below: bool,
}

/// Ends each queue, and is larger than any word's index.
const END: u32 = u32::MAX;

/// Queues are ranges of one buffer, since five separate ones would not fit in the registers.
pub(super) struct Agenda<'a> {
    slots: &'a mut [u32],
    stride: u32,
    /// The fronts of this sweep's queues.
    above: usize,
    beside: usize,
    below: usize,
    /// The backs of the queues that are being filled. Only `below` is for this same sweep.
    next_above: usize,
    next_beside: usize,
    next_below: usize,
    /// Where the `above` and `beside` queues of the next sweep start, and those of this one.
    starts: [[usize; 2]; 2],
}

impl<'a> Agenda<'a> {
    /// An agenda for a board of `words` words, with the given [`upcoming`](Self::upcoming) queues.
    #[inline(always)]
    pub(super) fn new(
        buffer: &'a mut Vec<u32>,
        words: usize,
        stride: usize,
        [up, left]: &[Vec<u32>; 2],
    ) -> Self {
        // The border is never queued, which leaves room for `END`.
        if buffer.len() < 5 * words {
            // Unlike `resize`, this leaves the pages untouched, and most stay so.
            *buffer = vec![0; 5 * words];
        }
        let starts = [[words, 2 * words], [3 * words, 4 * words]];
        let [above, beside] = starts[0];
        let next_above = above + up.len();
        let next_beside = beside + left.len();
        buffer[above..next_above].copy_from_slice(up);
        buffer[beside..next_beside].copy_from_slice(left);
        Self {
            slots: buffer,
            stride: stride as u32,
            above: 0,
            beside: 0,
            below: 0,
            next_above,
            next_beside,
            next_below: 0,
            starts,
        }
    }

    /// The words that the next sweep starts from: those entered going up, and those going left.
    /// Each queue is strictly increasing.
    #[inline(always)]
    pub(super) fn upcoming(&self) -> [&[u32]; 2] {
        let [above, beside] = self.starts[0];
        [&self.slots[above..self.next_above], &self.slots[beside..self.next_beside]]
    }

    /// Begins the next sweep, and returns its first word.
    #[inline(always)]
    pub(super) fn begin_sweep(&mut self) -> Option<usize> {
        self.slots[self.next_above] = END;
        self.slots[self.next_beside] = END;
        self.slots[0] = END;
        [self.above, self.beside] = self.starts[0];
        self.starts = [self.starts[1], self.starts[0]];
        [self.next_above, self.next_beside] = self.starts[0];
        self.below = 0;
        self.next_below = 0;
        self.pop()
    }

    /// Notes what the visit to word `at` has left pending, and returns the sweep's next word.
    #[inline(always)]
    pub(super) fn after(&mut self, at: usize, pending: Pending) -> Option<usize> {
        let at = at as u32;
        push_if(pending.below, self.slots, &mut self.next_below, at + self.stride);
        self.slots[self.next_below] = END;
        push_if(pending.above, self.slots, &mut self.next_above, at - self.stride);
        // A second visit in one sweep would take a second step left for the price of one.
        if pending.left && self.upcoming()[1].last() != Some(&(at - 1)) {
            push_if(true, self.slots, &mut self.next_beside, at - 1);
        }
        push_if(pending.itself, self.slots, &mut self.next_beside, at);
        if pending.right {
            // Nothing queued can come before it, so a run of words does not wait for the merge.
            return self.take(at + 1);
        }
        self.pop()
    }

    #[inline(always)]
    fn fronts(&self) -> [u32; 3] {
        [self.slots[self.above], self.slots[self.beside], self.slots[self.below]]
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let [above, beside, below] = self.fronts();
        self.take(above.min(beside).min(below))
    }

    /// Takes the least word out of every queue that holds it.
    #[inline(always)]
    fn take(&mut self, least: u32) -> Option<usize> {
        let [above, beside, below] = self.fronts();
        self.above += usize::from(above == least);
        self.beside += usize::from(beside == least);
        self.below += usize::from(below == least);
        if least == END { None } else { Some(least as usize) }
    }
}

#[inline(always)]
fn push_if(wanted: bool, slots: &mut [u32], back: &mut usize, word: u32) {
    slots[*back] = word;
    *back += usize::from(wanted);
}
