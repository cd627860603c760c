//! The grid as rows of [`Word`]s, with red all round.
//!
//! There is a red row above the first and one below the last. Each row ends in at least one red
//! cell, which also serves as the left border of the next row. So every word of the grid has four
//! neighbours, and no move needs a test for the edge.

use super::word::Word;
use crate::arch::Isa;
use crate::buffer::Buffer;
use crate::header::Shape;

const RED_TEXT: [[u8; 2]; 64] = [*b"0 "; 64];

#[derive(Default)]
pub(super) struct Board {
    pub(super) shape: Shape,
    /// Words in a row.
    pub(super) stride: usize,
    words: Buffer<Word>,
}

impl Board {
    pub(super) fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        // With an even stride, the words of a column would compete for a few sets of the cache.
        self.stride = (shape.cols / 64 + 1) | 1;
    }

    /// The words of a row, for [`parse`] to overwrite. Memory is taken up to this row only.
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [Word] {
        self.words.grow((row + 3) * self.stride, (self.shape.rows + 2) * self.stride);
        &mut self.words[(row + 1) * self.stride..][..self.stride]
    }

    pub(super) fn digit(&self, row: usize, col: usize) -> u8 {
        let (index, cell) = self.locate(row, col);
        self.words[index].digit(cell)
    }

    /// A cell's word, and its bit in that word.
    pub(super) fn locate(&self, row: usize, col: usize) -> (usize, u64) {
        ((row + 1) * self.stride + col / 64, 1 << (col % 64))
    }

    /// Paints the two border rows of a complete grid, and returns all its words.
    pub(super) fn enclose(&mut self) -> &mut [Word] {
        let bottom = (self.shape.rows + 1) * self.stride;
        let words = &mut self.words[..bottom + self.stride];
        for border in [0, bottom] {
            // Fresh memory is red already, and costs nothing as long as it is only read.
            for word in words[border..][..self.stride].iter_mut().filter(|word| !word.is_red()) {
                *word = Word::default();
            }
        }
        words
    }
}

/// Fills `words` with the tiles of `text` and then with red. Returns whether the text was valid.
pub(super) fn parse(isa: Isa, text: &[u8], words: &mut [Word]) -> bool {
    let (blocks, rest) = text.as_chunks();
    let mut last: [u8; 128] = bytemuck::cast(RED_TEXT);
    last[..rest.len()].copy_from_slice(rest);
    words[blocks.len()..].fill(Word::default());
    isa.run(
        #[inline(always)]
        || {
            for (word, block) in words.iter_mut().zip(blocks.iter().chain([&last])) {
                let Some(planes) = isa.spaced_digits(block) else { return false };
                *word = Word::new(planes);
            }
            true
        },
    )
}
