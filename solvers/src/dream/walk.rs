//! Dream's rules for one cell, and for a straight lane of cells.

use super::word::Tiles;
use crate::layers::{
    Entry, GAINS, Lane, Pattern, Run, Stretch, UNCHARGED, UNSEEN, Walk, opposite, tile_bit, unseen,
};

const OPEN: u8 = tile_bit(0);
const KEEPS_SMELL: u8 = tile_bit(1);
const ORANGE: u8 = tile_bit(2);

impl Walk for Tiles {
    #[inline(always)]
    fn enter(cell: u8, smells: bool, ahead: impl FnOnce() -> u8) -> Entry {
        if cell & KEEPS_SMELL == 0 {
            if ahead() & OPEN == 0 { Entry::Uncharged(UNSEEN) } else { Entry::Slide }
        } else if smells || cell & ORANGE != 0 {
            Entry::Charged(GAINS)
        } else {
            Entry::Uncharged(UNSEEN)
        }
    }
}

impl Run for Tiles {
    /// A slide, or a corridor with nothing to gain on its sides.
    ///
    /// In a corridor Bessie could also turn back, perhaps with a new smell. That matters only if the
    /// tile behind her has something to gain from it.
    #[inline(always)]
    fn stretches(lane: Lane, smells: bool, cells: &[u8]) -> impl IntoIterator<Item = Option<Stretch>> {
        let ahead = unseen(lane.way);
        let behind = cells[lane.back_from(0).cell(0)];
        let slide = Pattern { with: ahead, without: KEEPS_SMELL, ..Pattern::default() };
        let corridor = |with, without| Pattern { with, without, beside: GAINS, beyond: 0 };
        let new_smell = if behind & UNCHARGED == 0 { 0 } else { ORANGE };
        let may_turn_back = behind & unseen(opposite(lane.way)) != 0;
        let first_pass = Stretch { pattern: corridor(ahead, new_smell), lost: UNSEEN };
        let with_smell = Stretch { pattern: corridor(UNCHARGED, 0), lost: GAINS };
        [
            Some(Stretch { pattern: slide, lost: ahead }),
            if may_turn_back { None } else { Some(first_pass) },
            if smells { Some(with_smell) } else { None },
        ]
    }

    /// Records a smell only after the last purple tile: before that, there is nowhere to take it.
    #[inline(always)]
    fn leave(lane: Lane, smells: bool, len: usize, cells: &mut [u8]) -> bool {
        let back = lane.back_from(len);
        if cells[back.cell(0)] & UNCHARGED == 0 {
            // The last tile is purple, or has its smell already.
            return cells[back.cell(0)] & KEEPS_SMELL != 0;
        }
        let not_purple = Pattern { with: KEEPS_SMELL, ..Pattern::default() };
        let pink = back.end_of(Pattern { without: ORANGE, ..not_purple }, 0..len, cells);
        let smells = if pink == len { smells } else { cells[back.cell(pink)] & ORANGE != 0 };
        if smells {
            back.clear(UNCHARGED, back.end_of(not_purple, pink..len, cells), cells);
        }
        smells
    }
}
