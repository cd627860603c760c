//! A layer of the search by words: the rules, applied to 64 cells at once.
//!
//! A sweep advances words in reading order. Each word then sees its upper and left neighbours as this
//! sweep left them, but itself and its lower and right neighbours as the previous layer did. So a
//! sweep adds exactly one step left or up, and after it any number of steps right or down.

use super::agenda::{Agenda, Pending};
use super::word::{DOWN, LEFT, RIGHT, UP, Word, from_right};

/// What a visit to a word costs, in steps of a walk over an equally wide frontier.
const VISIT_COST: i64 = 2;

/// What a sweep costs on top of that. It counts where there are few visits, since those cannot overlap.
const LAYER_COST: i64 = 12;

/// A puzzle's rules, for a word.
pub(crate) trait Sweep: Word {
    /// Puts the route's start on the leftmost cell.
    fn start(&mut self);

    /// Steps into the word from every known exit, then runs right.
    ///
    /// Returns roughly how many steps a walk would have taken to do the same.
    fn advance(site: &mut Site<Self>) -> u32;
}

/// Sweeps one layer. Returns how much less a walk would have cost, in steps. That is negative if it was wide.
#[inline(always)]
pub(super) fn sweep<W: Sweep>(words: &mut [W], stride: usize, agenda: &mut Agenda) -> i64 {
    let mut waste = LAYER_COST;
    let mut next = agenda.begin_sweep();
    while let Some(at) = next {
        let mut site = Site::new(words, stride, at);
        waste += VISIT_COST - i64::from(W::advance(&mut site));
        next = agenda.after(at, site.pending());
    }
    waste
}

/// A word with the four around it.
pub(crate) struct Site<'a, W> {
    pub(crate) word: &'a mut W,
    pub(crate) above: &'a W,
    pub(crate) left: &'a W,
    pub(crate) right: &'a W,
    pub(crate) below: &'a W,
}

impl<'a, W: Word> Site<'a, W> {
    #[inline(always)]
    pub(super) fn new(words: &'a mut [W], stride: usize, at: usize) -> Self {
        let (before, rest) = words.split_at_mut(at);
        let (word, after) = rest.split_at_mut(1);
        Self {
            word: &mut word[0],
            above: &before[at - stride],
            left: &before[at - 1],
            right: &after[0],
            below: &after[stride - 1],
        }
    }

    /// The cells into which a known exit leads with the charge, except from the left within the word.
    #[inline(always)]
    pub(crate) fn entered_with_charge(&self) -> u64 {
        self.above.charged() | self.below.charged() | self.charged_from_right() | (self.left.charged() >> 63)
    }

    #[inline(always)]
    fn charged_from_right(&self) -> u64 {
        from_right(self.word.charged(), self.right.charged())
    }

    /// The cells that gain from a step `LEFT` or `UP`, and those where such a step brings the charge.
    #[inline(always)]
    pub(super) fn arrivals(&self, way: usize) -> (u64, u64) {
        let Self { word, right, below, .. } = self;
        let (entered, charged) = match way {
            LEFT => (from_right(word.exits(LEFT), right.exits(LEFT)), self.charged_from_right()),
            _ => (below.exits(UP), below.charged()),
        };
        (word.gains(way, entered, charged), charged)
    }

    #[inline(always)]
    fn pending(&self) -> Pending {
        let word = &*self.word;
        let charged = self.word.charged();
        Pending {
            above: self.above.gains(UP, word.exits(UP), charged) != 0,
            left: self.left.gains(LEFT, word.exits(LEFT) << 63, charged << 63) != 0,
            itself: word.gains(LEFT, word.exits(LEFT) >> 1, charged >> 1) != 0,
            right: self.right.gains(RIGHT, word.exits(RIGHT) >> 63, charged >> 63) != 0,
            below: self.below.gains(DOWN, word.exits(DOWN), charged) != 0,
        }
    }
}
