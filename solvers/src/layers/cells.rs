//! The board as one byte for each cell, which is what a walk reads fastest.
//!
//! Eight planes of 64 bits are as large as 64 bytes of eight bits, so each word turns into its cells in
//! place. A cell's low bits say what it has yet to gain, and a step tests them with one mask.

use super::word::{DOWN, LEFT, RIGHT, UP, Word};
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

/// The word's cells. They mean nothing as a word until [`to_word`] turns them back.
#[inline(always)]
pub(super) fn from_word<W: Word>(isa: Isa, word: W) -> W {
    let [a, b, c, d] = [RIGHT, DOWN, LEFT, UP].map(|way| word.unseen(way));
    let [x, y, z] = word.tiles();
    let planes = [a, b, c, d, word.uncharged(), x, y, z].map(u64::to_le);
    bytemuck::cast(transpose_bits(isa.transpose_bytes(bytemuck::cast(planes))))
}

#[inline(always)]
pub(super) fn to_word<W: Word>(isa: Isa, cells: W) -> W {
    let planes: [u64; 8] = bytemuck::cast(isa.transpose_bytes(transpose_bits(bytemuck::cast(cells))));
    let [a, b, c, d, uncharged, x, y, z] = planes.map(u64::from_le);
    W::from_parts([a, b, c, d], uncharged, [x, y, z])
}

/// Makes the columns of `old` the rows of `new`, in blocks of 8 by 8 cells. Each comes with the length of its rows.
#[inline(always)]
pub(super) fn transpose(isa: Isa, old: &[u8], old_row: usize, new: &mut [u8], new_row: usize) {
    for (band, old_rows) in old.chunks(8 * old_row).enumerate() {
        for (new_band, new_rows) in new.chunks_mut(8 * new_row).enumerate() {
            let mut block = [[0; 8]; 8];
            for (row, eight) in block.iter_mut().enumerate() {
                let start = row * old_row + 8 * new_band;
                if let Some(cells) = old_rows.get(start..start + 8) {
                    eight.copy_from_slice(cells);
                }
            }
            let mut turned = isa.transpose_bytes(bytemuck::cast(block));
            for cell in &mut turned {
                *cell = with_ways_turned(*cell);
            }
            for (row, eight) in turned.as_chunks::<8>().0.iter().enumerate() {
                let start = row * new_row + 8 * band;
                if let Some(cells) = new_rows.get_mut(start..start + 8) {
                    cells.copy_from_slice(eight);
                }
            }
        }
    }
}

#[inline(always)]
fn with_ways_turned(cell: u8) -> u8 {
    const ALONG_ROWS: u8 = unseen(RIGHT) + unseen(LEFT);
    (cell & !UNSEEN) + ((cell & ALONG_ROWS) << 1) + ((cell >> 1) & ALONG_ROWS)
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
