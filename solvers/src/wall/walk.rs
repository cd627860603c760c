//! Wall's rules for one cell, and for a straight lane of cells.

use super::word::Tiles;
use crate::layers::{Entry, GAINS, Lane, Pattern, Run, Stretch, UNSEEN, Walk, tile_bit};

const FREE: u8 = tile_bit(0);
/// A free cell that no path has reached without breaking a wall.
const NOT_YET_INTACT: u8 = tile_bit(2);

impl Walk for Tiles {
    #[inline(always)]
    fn enter(cell: u8, is_intact: bool, _: impl FnOnce() -> u8) -> Entry {
        if !is_intact {
            Entry::Uncharged(UNSEEN)
        } else if cell & FREE == 0 {
            Entry::Uncharged(GAINS)
        } else {
            Entry::Charged(GAINS | NOT_YET_INTACT)
        }
    }
}

impl Run for Tiles {
    /// A corridor with nothing to gain on its sides, nor behind its walls while one may be broken.
    #[inline(always)]
    fn stretches(_: Lane, is_intact: bool, _: &[u8]) -> impl IntoIterator<Item = Option<Stretch>> {
        let corridor = |gain, beyond| Pattern { with: gain, without: 0, beside: gain, beyond };
        [Some(if is_intact {
            Stretch { pattern: corridor(NOT_YET_INTACT, UNSEEN), lost: GAINS | NOT_YET_INTACT }
        } else {
            Stretch { pattern: corridor(UNSEEN, 0), lost: UNSEEN }
        })]
    }

    #[inline(always)]
    fn leave(_: Lane, is_intact: bool, _: usize, _: &mut [u8]) -> bool {
        is_intact
    }
}
