//! The board as one byte for each cell, which is what a walk reads fastest.
//!
//! Eight planes of 64 bits are as large as 64 bytes of eight bits, so each word turns into its cells in
//! place. A cell's low bits say what it has yet to gain, and a step tests them with one mask.

use super::word::Word;
use crate::arch::Isa;

/// The cell would gain from being entered going `way`.
pub(crate) const fn unseen(way: usize) -> u8 {
    1 << way
}

/// [`unseen`], for all four ways.
pub(crate) const UNSEEN: u8 = 0b1111;

/// The cell would gain from being entered with the charge.
pub(crate) const UNCHARGED: u8 = 1 << 4;

pub(crate) const GAINS: u8 = UNSEEN | UNCHARGED;

/// The cell's bit of one of the planes in [`Word::tiles`].
pub(crate) const fn tile_bit(plane: usize) -> u8 {
    1 << (5 + plane)
}

/// Turns the words into cells. They mean nothing as words until [`to_words`] turns them back.
#[inline(always)]
pub(super) fn to_cells<W: Word>(isa: Isa, words: &mut [W]) -> &mut [u8] {
    // A blank word stays as it is, and so the border takes no memory.
    for word in words.iter_mut().filter(|word| !word.is_blank()) {
        let ([a, b, c, d], [x, y, z]) = ([0, 1, 2, 3].map(|way| word.unseen(way)), word.tiles());
        let planes = [a, b, c, d, word.uncharged(), x, y, z].map(u64::to_le);
        *word = bytemuck::cast(transpose_bits(isa.transpose_bytes(bytemuck::cast(planes))));
    }
    bytemuck::cast_slice_mut(words)
}

#[inline(always)]
pub(super) fn to_words<W: Word>(isa: Isa, words: &mut [W]) {
    for word in words.iter_mut().filter(|word| !word.is_blank()) {
        let planes: [u64; 8] = bytemuck::cast(isa.transpose_bytes(transpose_bits(bytemuck::cast(*word))));
        let [a, b, c, d, uncharged, x, y, z] = planes.map(u64::from_le);
        *word = W::from_parts([a, b, c, d], uncharged, [x, y, z]);
    }
}

/// Transposes each eight bytes as a matrix of 8 by 8 bits, by swapping ever larger blocks.
#[inline(always)]
fn transpose_bits(mut bytes: [u8; 64]) -> [u8; 64] {
    for eight in bytes.as_chunks_mut().0 {
        let mut matrix = u64::from_le_bytes(*eight);
        for (distance, blocks) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
        {
            let differences = (matrix ^ (matrix >> distance)) & blocks;
            matrix ^= differences ^ (differences << distance);
        }
        *eight = matrix.to_le_bytes();
    }
    bytes
}
