//! The grid as rows of [`Word`]s, with blank cells all round.
//!
//! There is a blank row above the first and one below the last. Each row ends in at least one blank
//! cell, which also serves as the left border of the next row. So every word of the grid has four
//! neighbours, and no move needs a test for the edge.

use super::word::Word;
use crate::buffer::Buffer;
use crate::header::Shape;

pub(super) struct Board<W> {
    pub(super) shape: Shape,
    /// Words in a row.
    pub(super) stride: usize,
    words: Buffer<W>,
}

impl<W: Word> Board<W> {
    pub(super) fn new() -> Self {
        Self { shape: Shape::default(), stride: 0, words: Buffer::default() }
    }

    pub(super) fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        // With an even stride, the words of a column would compete for a few sets of the cache.
        self.stride = (shape.cols / 64 + 1) | 1;
    }

    /// The words of a row, to be overwritten. Memory is taken up to this row only.
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [W] {
        self.words.grow((row + 3) * self.stride, (self.shape.rows + 2) * self.stride);
        &mut self.words[(row + 1) * self.stride..][..self.stride]
    }

    /// A cell's number. Its word is at `cell / 64`, and its bit in that word is `cell % 64`.
    pub(super) fn locate(&self, row: usize, col: usize) -> usize {
        64 * (row + 1) * self.stride + col
    }

    pub(super) fn word_of(&self, cell: usize) -> &W {
        &self.words[cell / 64]
    }

    /// Clears the two border rows of a complete grid, and returns all its words.
    pub(super) fn enclose(&mut self) -> &mut [W] {
        let bottom = (self.shape.rows + 1) * self.stride;
        let words = &mut self.words[..bottom + self.stride];
        for border in [0, bottom] {
            // Fresh memory is blank already, and costs nothing as long as it is only read.
            for word in words[border..][..self.stride].iter_mut().filter(|word| !word.is_blank()) {
                *word = W::zeroed();
            }
        }
        words
    }
}
