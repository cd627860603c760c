//! Dream's tiles as bit planes, and as text.
//!
//! The search records for each cell the directions in which Bessie can leave it, and whether she can
//! be there with the smell. She can leave an ordinary tile, or a purple one on which she has stopped,
//! in all four directions; a purple tile that she slides over, only in the one in which she came.

use bytemuck::{Pod, Zeroable};

use crate::arch::Isa;
use crate::error::Cause;
use crate::layers::{Text, Word};

const RED_TEXT: [[u8; 2]; 64] = [*b"0 "; 64];

/// | Tile   | `open` | `keeps_smell` | `orange` |
/// |--------|--------|---------------|----------|
/// | red    |        |               |          |
/// | pink   | x      | x             |          |
/// | orange | x      | x             | x        |
/// | blue   |        | x             |          |
/// | purple | x      |               |          |
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tiles {
    /// May be entered without the smell. Any other tile stops a slide.
    pub(super) open: u64,
    pub(super) keeps_smell: u64,
    pub(super) orange: u64,
    pub(super) smelly: u64,
    pub(super) exits: [u64; 4],
}

impl Word for Tiles {
    #[inline(always)]
    fn exits(&self, way: usize) -> u64 {
        self.exits[way]
    }

    #[inline(always)]
    fn charged(&self) -> u64 {
        self.smelly
    }

    #[inline(always)]
    fn unseen(&self, way: usize) -> u64 {
        self.open & !self.exits[way]
    }

    #[inline(always)]
    fn uncharged(&self) -> u64 {
        self.keeps_smell & !self.smelly
    }

    #[inline(always)]
    fn tiles(&self) -> [u64; 3] {
        [self.open, self.keeps_smell, self.orange]
    }

    #[inline(always)]
    fn from_parts(unseen: [u64; 4], uncharged: u64, [open, keeps_smell, orange]: [u64; 3]) -> Self {
        let smelly = keeps_smell & !uncharged;
        Self { open, keeps_smell, orange, smelly, exits: unseen.map(|unseen| (open & !unseen) | smelly) }
    }
}

impl Text for Tiles {
    const GAP: &[u8] = b" ";
    const TILES: &[u8] = b"01234";
    const BAD_TILES: Cause = Cause::Tiles { expected: "tiles 0 to 4 with one space between them" };
    const CORNER: u8 = b'1';
    const BAD_CORNER: Cause = Cause::Corner;
    const LEAST_ANSWER: u32 = 0;

    fn parse(isa: Isa, text: &[u8], words: &mut [Self]) -> bool {
        let (blocks, rest) = text.as_chunks();
        let mut last: [u8; 128] = bytemuck::cast(RED_TEXT);
        last[..rest.len()].copy_from_slice(rest);
        words[blocks.len()..].fill(Self::default());
        isa.run(
            #[inline(always)]
            || {
                for (word, block) in words.iter_mut().zip(blocks.iter().chain([&last])) {
                    let Some([ones, twos, fours]) = isa.spaced_digits(block) else { return false };
                    let open = ones ^ twos ^ fours;
                    let keeps_smell = ones | twos;
                    let orange = twos & !ones;
                    *word = Self { open, keeps_smell, orange, ..Self::default() };
                }
                true
            },
        )
    }

    fn tile(&self, cell: u64) -> u8 {
        match self.tiles().map(|plane| plane & cell != 0) {
            [false, false, _] => b'0',
            [true, true, false] => b'1',
            [true, true, true] => b'2',
            [false, true, _] => b'3',
            [true, false, _] => b'4',
        }
    }
}
