//! Dream's rules for 64 cells at once.

use super::word::Tiles;
use crate::bits::flood_right;
use crate::layers::{DOWN, LEFT, RIGHT, Site, Sweep, UP, from_left, from_right};

impl Sweep for Tiles {
    fn start(&mut self) {
        self.exits[RIGHT] = 1;
    }

    #[inline(always)]
    fn advance(site: &mut Site<Self>) -> u32 {
        let with_smell = site.entered_with_charge();
        let Site { word, above, left, right, below } = site;
        let old = **word;
        let purple = old.open & !old.keeps_smell;

        let going_right = old.exits[RIGHT] | (left.exits[RIGHT] >> 63);
        let going_down = above.exits[DOWN];
        let going_left = from_right(old.exits[LEFT], right.exits[LEFT]);
        let going_up = below.exits[UP];

        let blocked = (going_down & !below.open)
            | (going_left & !from_left(old.open, left.open))
            | (going_up & !above.open);
        let turning = ((going_down | going_left | going_up) & !purple) | blocked;
        let (passed, smelly) = run_right(&old, going_right | turning, with_smell | old.smelly);
        let free = passed & (!purple | blocked | !from_right(old.open, right.open));

        let [down, left, up] = [going_down, going_left, going_up].map(|going| free | (going & purple));
        word.exits = [passed, down, left, up];
        word.smelly = smelly;
        steps_between(&old, word)
    }
}

/// Roughly those that a walk would take from one state of a word to the next.
#[inline(always)]
fn steps_between(old: &Tiles, new: &Tiles) -> u32 {
    let gained = |way: usize| new.exits[way] ^ old.exits[way];
    let entered = gained(RIGHT) | gained(UP) | (new.smelly ^ old.smelly);
    let other_slides = (gained(DOWN) | gained(LEFT)) & old.open & !old.keeps_smell;
    entered.count_ones() + other_slides.count_ones()
}

/// Enters the given cells and runs right. Returns the cells passed, and those passed with the smell.
///
/// The smell can come and go many times in a word, yet this needs no loop. Once Bessie has had it, she
/// can only have lost it on purple, so she has it again just where an orange tile lies between her and
/// the last purple one. That depends on the tiles alone.
#[inline(always)]
fn run_right(word: &Tiles, entered: u64, with_smell: u64) -> (u64, u64) {
    let before_blue = flood_right(entered, word.open);
    let first_smell = flood_right(with_smell | (before_blue & word.orange), word.keeps_smell);
    let after_orange = flood_right(word.orange, word.keeps_smell);
    let beyond = flood_right(first_smell, word.open | first_smell | after_orange);
    (before_blue | beyond, first_smell | (beyond & after_orange))
}
