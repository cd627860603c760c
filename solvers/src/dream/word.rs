//! The rules of Dream, for 64 neighbouring cells of a row at once.
//!
//! What the search knows about a cell is the set of directions in which Bessie can leave it, and
//! whether she can be there with the smell. She can leave an ordinary tile, or a purple one on which
//! she has stopped, in all four; a purple tile that she slides over, only in the one she came in.
//! The smell never closes a path, so being somewhere with it includes being there without.

use bytemuck::{Pod, Zeroable};

use crate::arch::DigitPlanes;
use crate::bits::{flood_left, flood_right};

/// Eight bit planes, which fill a cache line. The default is all red.
///
/// | Tile | `open` | `keeps_smell` | `orange` |
/// |---|---|---|---|
/// | red | | | |
/// | pink | x | x | |
/// | orange | x | x | x |
/// | blue | | x | |
/// | purple | x | | |
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Word {
    /// May be entered without the smell. Any other tile stops a slide.
    pub(super) open: u64,
    pub(super) keeps_smell: u64,
    pub(super) orange: u64,
    pub(super) smelly: u64,
    pub(super) exit_right: u64,
    pub(super) exit_down: u64,
    pub(super) exit_left: u64,
    pub(super) exit_up: u64,
}

/// The four words around one.
pub(super) struct Neighbours<'a> {
    pub(super) above: &'a Word,
    pub(super) left: &'a Word,
    pub(super) right: &'a Word,
    pub(super) below: &'a Word,
}

/// The words that would learn something from a word's exits.
pub(super) struct Pending {
    pub(super) above: bool,
    pub(super) left: bool,
    pub(super) itself: bool,
    pub(super) right: bool,
    pub(super) below: bool,
}

impl Word {
    #[inline(always)]
    pub(super) fn new([ones, twos, fours]: DigitPlanes) -> Self {
        Self { open: ones ^ twos ^ fours, keeps_smell: ones | twos, orange: twos & !ones, ..Self::default() }
    }

    pub(super) fn digit(&self, cell: u64) -> u8 {
        match [self.open, self.keeps_smell, self.orange].map(|plane| plane & cell != 0) {
            [false, false, _] => b'0',
            [true, true, false] => b'1',
            [true, true, true] => b'2',
            [false, true, _] => b'3',
            [true, false, _] => b'4',
        }
    }

    /// Takes one step into this word from every known exit, then any number of steps to the right.
    #[inline(always)]
    pub(super) fn advance(&mut self, near: &Neighbours) -> Pending {
        let Neighbours { above, left, right, below } = near;
        let smell_nearby = above.smelly | below.smelly | self.smelly | left.smelly | right.smelly;
        if (self.open ^ self.keeps_smell) | self.orange | smell_nearby == 0 {
            let entered = above.exit_down
                | below.exit_up
                | from_right(self.exit_left, right.exit_left)
                | left.exit_right >> 63
                | self.exit_right;
            let free = flood_right(entered, self.open);
            [self.exit_right, self.exit_down, self.exit_left, self.exit_up] = [free; 4];
            return self.pending(near, 0);
        }
        let purple = self.open & !self.keeps_smell;

        let going_down = above.exit_down;
        let going_up = below.exit_up;
        let going_left = from_right(self.exit_left, right.exit_left);
        let going_right = left.exit_right >> 63 | self.exit_right;
        let with_smell =
            above.smelly | below.smelly | from_right(self.smelly, right.smelly) | left.smelly >> 63;

        let entered = going_down | going_up | going_left;
        let blocked = (going_down & !below.open)
            | (going_up & !above.open)
            | (going_left & !from_left(self.open, left.open));
        let (exit_right, smelly) = self.run_right((entered & !purple) | blocked | going_right, with_smell);

        let stopped = blocked | !from_right(self.open, right.open);
        let free = exit_right & (self.keeps_smell | stopped);
        self.smelly = smelly;
        self.exit_right = exit_right;
        self.exit_down = free | (going_down & purple);
        self.exit_left = free | (going_left & purple);
        self.exit_up = free | (going_up & purple);
        self.pending(near, smelly)
    }

    /// Takes at once the steps left along a corridor, which would cost a sweep each, and counts them.
    ///
    /// This word must be the whole frontier, with nothing pending but steps to the left.
    #[inline(always)]
    pub(super) fn skip_corridor(&mut self, near: &Neighbours) -> u32 {
        let Neighbours { above, right, below, .. } = near;
        let with_smell = from_right(self.smelly, right.smelly);
        let heads = self.news(from_right(self.exit_left, right.exit_left), self.exit_left, with_smell);
        // Behind a slide there would be something to gain by turning back.
        if !heads.is_power_of_two() || heads & self.exit_right >> 1 == 0 {
            return 0;
        }
        let smell = if heads & with_smell == 0 { 0 } else { u64::MAX };
        let openings =
            above.news(u64::MAX, above.exit_up, smell) | below.news(u64::MAX, below.exit_down, smell);
        let pink = self.open & self.keeps_smell & !self.orange;
        // The first cell is left to a sweep, which tells the next word.
        let corridor = pink & self.news(u64::MAX, self.exit_left, smell) & !openings & !1;
        let passed = flood_left(heads, corridor);
        self.smelly |= passed & smell;
        for exits in [&mut self.exit_right, &mut self.exit_down, &mut self.exit_left, &mut self.exit_up] {
            *exits |= passed;
        }
        passed.count_ones()
    }

    /// Enters the given cells and runs right. Returns the cells passed, and those passed with the smell.
    ///
    /// The smell can come and go many times in a word, yet this needs no loop. Once Bessie has had it,
    /// she can only have lost it on purple, so she has it again just where an orange tile lies between
    /// her and the last purple one. That depends on the tiles alone.
    #[inline(always)]
    fn run_right(&self, entered: u64, with_smell: u64) -> (u64, u64) {
        let before_blue = flood_right(entered, self.open);
        let first_smell = flood_right(with_smell | (before_blue & self.orange), self.keeps_smell);
        let after_orange = flood_right(self.orange, self.keeps_smell);
        let beyond = flood_right(first_smell, self.open | first_smell | after_orange);
        (before_blue | beyond, first_smell | (beyond & after_orange))
    }

    #[inline(always)]
    fn pending(&self, near: &Neighbours, smelly: u64) -> Pending {
        let Neighbours { above, left, right, below } = near;
        Pending {
            above: above.news(self.exit_up, above.exit_up, smelly) != 0,
            below: below.news(self.exit_down, below.exit_down, smelly) != 0,
            itself: self.news(self.exit_left >> 1, self.exit_left, smelly >> 1) != 0,
            left: left.news(self.exit_left << 63, left.exit_left, smelly << 63) != 0,
            right: right.news(self.exit_right >> 63, right.exit_right, smelly >> 63) != 0,
        }
    }

    /// The cells that gain from being entered in a direction in which `exits` can already be left.
    #[inline(always)]
    fn news(&self, entered: u64, exits: u64, with_smell: u64) -> u64 {
        (entered & self.open & !exits) | (with_smell & self.keeps_smell & !self.smelly)
    }
}

/// For each cell, the bit of its left neighbour.
#[inline(always)]
fn from_left(plane: u64, left_plane: u64) -> u64 {
    plane << 1 | left_plane >> 63
}

/// For each cell, the bit of its right neighbour.
#[inline(always)]
fn from_right(plane: u64, right_plane: u64) -> u64 {
    plane >> 1 | right_plane << 63
}
