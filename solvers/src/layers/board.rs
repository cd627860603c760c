//! The grid as rows of [`Word`]s, with blank cells all round.
//!
//! There is a blank row above the first and one below the last. Each row ends in at least one blank
//! cell, which also serves as the left border of the next row. So every word of the grid has four
//! neighbours, and no move needs a test for the edge.

use super::cells;
use super::word::Word;
use crate::arch::Isa;
use crate::buffer::Buffer;
use crate::header::Shape;

pub(super) struct Board<W> {
    pub(super) shape: Shape,
    /// Words in a row.
    pub(super) stride: usize,
    words: Buffer<W>,
    /// Room to turn the board.
    spare: Buffer<W>,
    is_turned: bool,
    /// Whether the words stand for [`cells`].
    holds_cells: bool,
}

impl<W: Word> Board<W> {
    pub(super) fn new() -> Self {
        Self {
            shape: Shape::default(),
            stride: 0,
            words: Buffer::default(),
            spare: Buffer::default(),
            is_turned: false,
            holds_cells: false,
        }
    }

    pub(super) fn begin(&mut self, shape: Shape) {
        self.reshape(shape);
        self.is_turned = false;
        self.holds_cells = false;
    }

    fn reshape(&mut self, shape: Shape) {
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
        (row + 1) * self.cells_in_row() + col
    }

    pub(super) fn cells_in_row(&self) -> usize {
        64 * self.stride
    }

    pub(super) fn goal(&self) -> usize {
        self.locate(self.shape.rows - 1, self.shape.cols - 1)
    }

    /// The word and the bit of a cell of the grid as it was given, whatever a search has made of the board.
    pub(super) fn find(&self, row: usize, col: usize) -> (W, u64) {
        let cell = if self.is_turned { self.locate(col, row) } else { self.locate(row, col) };
        let word = self.words[cell / 64];
        (if self.holds_cells { cells::to_word(Isa::Portable, word) } else { word }, 1 << (cell % 64))
    }

    /// All words of a complete grid, with its border.
    #[inline(always)]
    pub(super) fn words(&mut self) -> &mut [W] {
        &mut self.words[..(self.shape.rows + 2) * self.stride]
    }

    /// Clears the two border rows of a complete grid.
    pub(super) fn enclose(&mut self) {
        for row in [0, self.shape.rows + 1] {
            // Fresh memory is blank already, and costs nothing as long as it is only read.
            for border in &mut self.words[row * self.stride..][..self.stride] {
                if !border.is_blank() {
                    *border = W::zeroed();
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn change_to_cells(&mut self, isa: Isa) {
        self.change_words(
            #[inline(always)]
            |word| cells::from_word(isa, word),
        );
        self.holds_cells = true;
    }

    #[inline(always)]
    pub(super) fn change_to_words(&mut self, isa: Isa) {
        self.change_words(
            #[inline(always)]
            |word| cells::to_word(isa, word),
        );
        self.holds_cells = false;
    }

    /// A blank word is the same in both forms. It is not written, and so the border takes no memory.
    #[inline(always)]
    fn change_words(&mut self, change: impl Fn(W) -> W) {
        for word in self.words() {
            if !word.is_blank() {
                *word = change(*word);
            }
        }
    }

    /// Transposes a board that is in the form of cells. The rules do not tell rows from columns.
    #[inline(always)]
    pub(super) fn turn(&mut self, isa: Isa) {
        let Shape { rows, cols } = self.shape;
        let old_row = self.cells_in_row();
        std::mem::swap(&mut self.words, &mut self.spare);
        self.reshape(Shape { rows: cols, cols: rows });
        self.is_turned = !self.is_turned;
        let new_row = self.cells_in_row();
        let len = (cols + 2) * self.stride;
        self.words.grow(len, len);
        self.words().fill(W::zeroed());
        let old = &bytemuck::cast_slice(&self.spare)[old_row..][..rows * old_row];
        let new = &mut bytemuck::cast_slice_mut(&mut self.words)[new_row..][..cols * new_row];
        cells::transpose(isa, old, old_row, new, new_row);
    }
}
