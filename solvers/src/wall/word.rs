//! Wall's tiles as bit planes, and as text.

use bytemuck::{Pod, Zeroable};

use crate::arch::Isa;
use crate::error::Cause;
use crate::layers::{Text, Word};

const FREE: u8 = b'0';
const WALL: u8 = b'1';

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tiles {
    pub(super) free: u64,
    pub(super) wall: u64,
    /// Reached by any path. A wall is reached by breaking it.
    pub(super) reached: u64,
    /// Reached by a path that has broken no wall.
    pub(super) intact: u64,
    /// Room for the word to turn into cells.
    unused: [u64; 4],
}

impl Word for Tiles {
    #[inline(always)]
    fn exits(&self, _: usize) -> u64 {
        self.reached
    }

    #[inline(always)]
    fn charged(&self) -> u64 {
        self.intact
    }

    #[inline(always)]
    fn unseen(&self, _: usize) -> u64 {
        self.free & !self.reached
    }

    #[inline(always)]
    fn uncharged(&self) -> u64 {
        (self.free & !self.intact) | (self.wall & !self.reached)
    }

    /// The third plane tells a free cell that has something to gain from a wall that has, in one bit.
    #[inline(always)]
    fn tiles(&self) -> [u64; 3] {
        [self.free, self.wall, self.free & !self.intact]
    }

    #[inline(always)]
    fn from_parts([unseen, ..]: [u64; 4], uncharged: u64, [free, wall, _]: [u64; 3]) -> Self {
        let reached = (free & !unseen) | (wall & !uncharged);
        Self { free, wall, reached, intact: free & !uncharged, ..Self::default() }
    }
}

impl Text for Tiles {
    const GAP: &[u8] = b"";
    const TILES: &[u8] = &[FREE, WALL];
    const BAD_TILES: Cause = Cause::Tiles { expected: "only the tiles `0` and `1`" };
    const CORNER: u8 = FREE;
    const BAD_CORNER: Cause = Cause::Tiles { expected: "`0` in the top-left and bottom-right corners" };
    const LEAST_ANSWER: u32 = 1;

    fn parse(isa: Isa, text: &[u8], words: &mut [Self]) -> bool {
        let (blocks, rest) = text.as_chunks();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        words[blocks.len()..].fill(Self::default());
        isa.run(
            #[inline(always)]
            || {
                let mut tiles = 0;
                for (word, block) in words.iter_mut().zip(blocks.iter().chain([&last])) {
                    let free = isa.matches(block, FREE);
                    let wall = isa.matches(block, WALL);
                    tiles += (free | wall).count_ones() as usize;
                    *word = Self { free, wall, ..Self::default() };
                }
                tiles == text.len()
            },
        )
    }

    fn tile(&self, cell: u64) -> u8 {
        if self.wall & cell == 0 { FREE } else { WALL }
    }
}
