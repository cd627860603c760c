//! A layer of the search by words: the rules, applied to 64 cells at once.
//!
//! A sweep advances words in reading order. Each word then sees its upper and left neighbours as this
//! sweep left them, but itself and its lower and right neighbours as the previous layer did. So a
//! sweep adds exactly one step left or up, and after it any number of steps right or down.

use super::agenda::{Agenda, Pending};
use super::word::{DOWN, LEFT, RIGHT, UP, Word, from_left, from_right};
use crate::bits::{flood_left, flood_right};

/// How many steps of a walk a visit to one word must replace in order to pay, on regular grids.
const BREAK_EVEN: i64 = 4;

/// Sweeps one layer, and returns whether it was so thin that a walk would have been faster.
#[inline(always)]
pub(super) fn sweep(words: &mut [Word], stride: usize, agenda: &mut Agenda) -> bool {
    let mut surplus = 0;
    let mut next = agenda.begin_sweep();
    while let Some(at) = next {
        let mut site = Site::new(words, stride, at);
        surplus += i64::from(site.advance()) - BREAK_EVEN;
        next = agenda.after(at, site.pending());
    }
    surplus < 0
}

/// A word with the four around it.
pub(super) struct Site<'a> {
    word: &'a mut Word,
    above: &'a Word,
    left: &'a Word,
    right: &'a Word,
    below: &'a Word,
}

impl<'a> Site<'a> {
    #[inline(always)]
    pub(super) fn new(words: &'a mut [Word], stride: usize, at: usize) -> Self {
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

    /// The cells that gain from a step `LEFT` or `UP`, and those where such a step brings the smell.
    #[inline(always)]
    pub(super) fn arrivals(&self, way: usize) -> (u64, u64) {
        let Self { word, right, below, .. } = self;
        let (entered, with_smell) = match way {
            LEFT => (from_right(word.exits[LEFT], right.exits[LEFT]), from_right(word.smelly, right.smelly)),
            _ => (below.exits[UP], below.smelly),
        };
        (word.news(way, entered, with_smell), with_smell)
    }

    /// Takes at once the steps left along a pink corridor, which would cost a sweep each, and counts
    /// them. All that is pending on the board must be steps left into this word.
    #[inline(always)]
    pub(super) fn skip_corridor(&mut self) -> u32 {
        let (head, with_smell) = self.arrivals(LEFT);
        let Self { word, above, below, .. } = self;
        // If Bessie comes out of a slide, the corridor has an opening behind her.
        if !head.is_power_of_two() || head & (word.exits[RIGHT] >> 1) == 0 {
            return 0;
        }
        let smell = if head & with_smell == 0 { 0 } else { u64::MAX };
        let openings = above.news(UP, u64::MAX, smell) | below.news(DOWN, u64::MAX, smell);
        let pink = word.open & word.keeps_smell & !word.orange;
        // The leftmost cell is left to a sweep, which tells the next word.
        let corridor = pink & word.news(LEFT, u64::MAX, smell) & !openings & !1;
        let passed = flood_left(head, corridor);
        word.free(passed, passed & smell);
        passed.count_ones()
    }

    /// Steps into the word from every known exit, then runs right.
    ///
    /// Returns roughly how many steps a walk would have taken to do the same.
    #[inline(always)]
    fn advance(&mut self) -> u32 {
        let Self { above, left, right, below, .. } = self;
        let old = *self.word;
        let purple = old.open & !old.keeps_smell;

        let going_right = old.exits[RIGHT] | (left.exits[RIGHT] >> 63);
        let going_down = above.exits[DOWN];
        let going_left = from_right(old.exits[LEFT], right.exits[LEFT]);
        let going_up = below.exits[UP];
        let with_smell =
            above.smelly | below.smelly | from_right(old.smelly, right.smelly) | (left.smelly >> 63);

        let blocked = (going_down & !below.open)
            | (going_left & !from_left(old.open, left.open))
            | (going_up & !above.open);
        let turning = ((going_down | going_left | going_up) & !purple) | blocked;
        let (passed, smelly) = run_right(&old, going_right | turning, with_smell);
        let free = passed & (!purple | blocked | !from_right(old.open, right.open));

        let [down, left, up] = [going_down, going_left, going_up].map(|going| free | (going & purple));
        self.word.exits = [passed, down, left, up];
        self.word.smelly = smelly;
        let gained = (passed ^ old.exits[RIGHT]) | (up ^ old.exits[UP]) | (smelly ^ old.smelly);
        let other_slides = ((down ^ old.exits[DOWN]) | (left ^ old.exits[LEFT])) & purple;
        gained.count_ones() + other_slides.count_ones()
    }

    #[inline(always)]
    fn pending(&self) -> Pending {
        let Word { exits, smelly, .. } = *self.word;
        Pending {
            above: self.above.news(UP, exits[UP], smelly) != 0,
            left: self.left.news(LEFT, exits[LEFT] << 63, smelly << 63) != 0,
            itself: self.word.news(LEFT, exits[LEFT] >> 1, smelly >> 1) != 0,
            right: self.right.news(RIGHT, exits[RIGHT] >> 63, smelly >> 63) != 0,
            below: self.below.news(DOWN, exits[DOWN], smelly) != 0,
        }
    }
}

/// Enters the given cells and runs right. Returns the cells passed, and those passed with the smell.
///
/// The smell can come and go many times in a word, yet this needs no loop. Once Bessie has had it, she
/// can only have lost it on purple, so she has it again just where an orange tile lies between her and
/// the last purple one. That depends on the tiles alone.
#[inline(always)]
fn run_right(word: &Word, entered: u64, with_smell: u64) -> (u64, u64) {
    let before_blue = flood_right(entered, word.open);
    let first_smell = flood_right(with_smell | (before_blue & word.orange), word.keeps_smell);
    let after_orange = flood_right(word.orange, word.keeps_smell);
    let beyond = flood_right(first_smell, word.open | first_smell | after_orange);
    (before_blue | beyond, first_smell | (beyond & after_orange))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three rows of one word each.
    fn words(rows: [&str; 3]) -> [Word; 3] {
        rows.map(|row| {
            let plane = |bit| {
                row.bytes().enumerate().map(|(col, digit)| u64::from((digit >> bit) & 1u8) << col).sum()
            };
            Word::new([plane(0), plane(1), plane(2)])
        })
    }

    fn skip_corridor([above, word, below]: &mut [Word; 3]) -> u32 {
        let red = &Word::default();
        Site { word, above, left: red, right: red, below }.skip_corridor()
    }

    #[test]
    fn a_corridor_is_skipped_as_far_as_nothing_else_can_happen() {
        // Bessie is in column 5. The numbers are the cells that she passes without the smell, and with it.
        for (rows, passed) in [
            (["000000", "111111", "000000"], [4, 4]),
            (["000000", "110111", "000000"], [2, 2]),
            (["000000", "112111", "000000"], [2, 2]),
            (["000000", "113111", "000000"], [2, 2]),
            (["000000", "114111", "000000"], [2, 2]),
            (["001000", "111111", "000000"], [2, 2]),
            (["000000", "111111", "004000"], [2, 2]),
            (["001000", "111111", "001000"], [2, 2]),
            (["003000", "111111", "000000"], [4, 2]),
            (["000000", "111111", "003000"], [4, 2]),
        ] {
            for (smell, passed) in [0, u64::MAX].into_iter().zip(passed) {
                let mut words = words(rows);
                words[1].free(1 << 5, 1 << 5 & smell);
                assert_eq!(skip_corridor(&mut words), passed, "{rows:?}");
                let visited = (1 << 6) - (1 << (5 - passed));
                assert_eq!((words[1].exits, words[1].smelly), ([visited; 4], visited & smell), "{rows:?}");
            }
        }
    }

    #[test]
    fn no_corridor_is_skipped_beside_another_or_after_a_slide() {
        let mut two = words(["0", "1110111", "0"]);
        two[1].free(1 << 2 | 1 << 6, 0);
        assert_eq!(skip_corridor(&mut two), 0);

        let mut slide = words(["0", "11114", "0"]);
        slide[1].exits[LEFT] = 1 << 4;
        assert_eq!(skip_corridor(&mut slide), 0);
    }
}
