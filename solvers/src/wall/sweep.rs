//! Wall's rules for 64 cells at once.

use super::word::Tiles;
use crate::bits::flood_right;
use crate::layers::{Site, Sweep, from_right};

impl Sweep for Tiles {
    fn start(&mut self) {
        self.reached = 1;
        self.intact = 1;
    }

    #[inline(always)]
    fn advance(site: &mut Site<Self>) -> u32 {
        let entered_intact = site.entered_with_charge();
        let Site { word, above, left, right, below } = site;
        let old = **word;
        let entered =
            above.reached | below.reached | from_right(old.reached, right.reached) | (left.reached >> 63);

        word.intact = flood_right(entered_intact | old.intact, old.free);
        let broken = old.wall & (entered_intact | (word.intact << 1));
        word.reached |= broken | flood_right(entered | word.intact | (broken << 1), old.free);
        steps_between(&old, word)
    }
}

/// Those that a walk would take from one state of a word to the next.
#[inline(always)]
fn steps_between(old: &Tiles, new: &Tiles) -> u32 {
    ((new.reached ^ old.reached) | (new.intact ^ old.intact)).count_ones()
}
