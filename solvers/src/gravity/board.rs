//! The grid as rows of [`Word`]s, with a border that spares the search every test for the edge.
//!
//! Each row ends in at least one block, which is also the left border of the next row. Above the
//! first row and below the last lies a row that bears no weight and cannot be entered, so a fall off
//! the grid just ends.

use super::Place;
use crate::arch::Isa;
use crate::bits::ones;
use crate::error::Cause;
use crate::header::Shape;

/// The integer in which a plane is stored. Arithmetic is always done in `u64`.
pub(super) trait Lane: Copy + Default + Into<u64> {
    const CELLS: usize = 8 * size_of::<Self>();

    /// Keeps the first [`CELLS`](Self::CELLS) bits.
    fn truncate(cells: u64) -> Self;
}

impl Lane for u64 {
    fn truncate(cells: u64) -> Self {
        cells
    }
}

impl Lane for u8 {
    fn truncate(cells: u64) -> Self {
        cells as u8
    }
}

/// Neighbouring cells of one row. Bit 0 is the leftmost.
#[derive(Clone, Copy)]
pub(super) struct Word<L> {
    pub(super) blocks: L,
    /// For gravity down and up, the cells that are empty and have not been reached.
    pub(super) unvisited: [L; 2],
}

impl<L: Lane> Word<L> {
    fn new(blocks: u64) -> Self {
        Self { blocks: L::truncate(blocks), unvisited: [L::truncate(!blocks); 2] }
    }

    fn outside() -> Self {
        Self { blocks: L::default(), unvisited: [L::default(); 2] }
    }
}

#[derive(Default)]
pub(super) struct Board<L> {
    /// Words in a row.
    pub(super) stride: usize,
    words: Vec<Word<L>>,
}

impl<L: Lane> Board<L> {
    pub(super) fn begin(&mut self, shape: Shape) {
        /// Enough for the judge's largest grid, and little enough to risk on a header's word.
        const TRUSTED_WORDS: usize = 4096;

        self.stride = shape.cols / L::CELLS + 1;
        self.words.clear();
        self.words.reserve(((shape.rows + 2) * self.stride).min(TRUSTED_WORDS));
    }

    /// Stores a row, in place of any earlier attempt at it. The column of each byte that is neither
    /// `.` nor `#` goes to `other`, which accepts it as an empty cell or refuses the row.
    pub(super) fn parse_row(
        &mut self,
        isa: Isa,
        row: usize,
        text: &[u8],
        mut other: impl FnMut(usize) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        let start = (row + 1) * self.stride;
        self.words.resize(start + self.stride, Word::outside());
        let groups = self.words[start..].chunks_mut(64 / L::CELLS);

        let (chunks, rest) = text.as_chunks();
        let mut last = [b'#'; 64];
        last[..rest.len()].copy_from_slice(rest);
        isa.run(
            #[inline(always)]
            || {
                for (index, (group, chunk)) in groups.zip(chunks.iter().chain([&last])).enumerate() {
                    let blocks = isa.matches(chunk, b'#');
                    for col in ones(!blocks & !isa.matches(chunk, b'.')) {
                        other(64 * index + col)?;
                    }
                    for (lane, word) in group.iter_mut().enumerate() {
                        *word = Word::new(blocks >> (lane * L::CELLS));
                    }
                }
                Ok(())
            },
        )
    }

    pub(super) fn is_block(&self, place: Place) -> bool {
        let (index, cell) = self.locate(place);
        self.words[index].blocks.into() & cell != 0
    }

    /// A cell's word, and its bit in that word.
    pub(super) fn locate(&self, Place { row, col }: Place) -> (usize, u64) {
        ((row + 1) * self.stride + col / L::CELLS, 1 << (col % L::CELLS))
    }

    /// Adds the border below a complete grid, and returns all its words.
    pub(super) fn enclose(&mut self) -> &mut [Word<L>] {
        self.words.resize(self.words.len() + self.stride, Word::outside());
        &mut self.words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stride<L: Lane>(cols: usize) -> usize {
        let mut board = Board::<L>::default();
        board.begin(Shape { rows: 1, cols });
        board.stride
    }

    #[test]
    fn a_row_takes_the_fewest_words_that_hold_it_and_a_block() {
        assert_eq!([1, 63, 64, 500].map(stride::<u64>), [1, 1, 2, 8]);
        assert_eq!([1, 7, 8, 31].map(stride::<u8>), [1, 1, 2, 4]);
    }
}
