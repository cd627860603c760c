//! Storage for puzzles that search one byte a cell: the judge's text itself.
//!
//! A cell is an offset into the rows. The newlines between them are the left and right border, and the
//! bounds check is the top and bottom one, so even a grid one cell thin takes no more room than its text.

use crate::backend::Backend;
use crate::buffer::Buffer;
use crate::error::Cause;
use crate::header::Shape;
use crate::stream::Puzzle;

/// What such a puzzle adds: its tiles and its search. The value holds the search's buffers.
pub(crate) trait Rules: Default {
    /// The most cells that a header may announce.
    const MAX_CELLS: usize;

    /// The tiles that may occur only once.
    const MARKERS: &[u8];

    /// Refuses a row with a tile that may not stand where it does.
    fn check_row(shape: Shape, row: usize, text: &[u8]) -> Result<(), Cause>;

    fn search(&mut self, cells: Cells) -> Result<Option<u32>, Cause>;
}

/// A complete grid.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    /// The rows, with a newline between each two.
    pub(crate) text: &'a [u8],
    stride: usize,
}

impl Cells<'_> {
    /// What leads left, right, up and down in a wrapping addition.
    pub(crate) fn steps(self) -> [usize; 4] {
        [usize::MAX, 1, self.stride.wrapping_neg(), self.stride]
    }

    /// The first cell with a tile that must occur.
    pub(crate) fn find(self, tile: u8) -> Result<usize, Cause> {
        self.text.iter().position(|&other| other == tile).ok_or(Cause::MissingMarker(tile.into()))
    }
}

/// Refuses a row unless every byte is a tile. Without an early exit, the loop is vectorized.
pub(crate) fn expect(text: &[u8], is_tile: impl Fn(u8) -> bool, expected: &'static str) -> Result<(), Cause> {
    let is_clean = text.iter().fold(true, |is_clean, &byte| is_clean & is_tile(byte));
    if is_clean { Ok(()) } else { Err(Cause::Tiles { expected }) }
}

#[derive(Default)]
pub(crate) struct Sheet<R> {
    shape: Shape,
    text: Buffer<u8>,
    /// The markers in the rows so far.
    markers: Vec<u8>,
    rules: R,
}

impl<R> Sheet<R> {
    fn start_of(&self, row: usize) -> usize {
        row * (self.shape.cols + 1)
    }
}

impl<R: Rules> Puzzle for Sheet<R> {
    const MAX_CELLS: usize = R::MAX_CELLS;

    fn new(_: Backend) -> Self {
        Self::default()
    }

    fn row_len(cols: usize) -> usize {
        cols
    }

    fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        self.markers.clear();
    }

    fn push_row(&mut self, row: usize, text: &[u8]) -> Result<(), Cause> {
        R::check_row(self.shape, row, text)?;
        let known = self.markers.len();
        for &marker in text.iter().filter(|tile| R::MARKERS.contains(tile)) {
            if self.markers.contains(&marker) {
                self.markers.truncate(known);
                return Err(Cause::RepeatedMarker(marker.into()));
            }
            self.markers.push(marker);
        }
        let start = self.start_of(row);
        let end = self.start_of(row + 1);
        self.text.grow(end, self.start_of(self.shape.rows));
        self.text[start..end - 1].copy_from_slice(text);
        self.text[end - 1] = b'\n';
        Ok(())
    }

    fn write_row(&self, row: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.text[self.start_of(row)..][..self.shape.cols]);
    }

    fn search(&mut self) -> Result<Option<u32>, Cause> {
        let text = &self.text[..self.start_of(self.shape.rows) - 1];
        self.rules.search(Cells { text, stride: self.start_of(1) })
    }
}
