//! From a puzzle's rows of text to its answer.

use super::board::Board;
use super::run::Run;
use super::search::Search;
use super::sweep::Sweep;
use crate::arch::Isa;
use crate::backend::{Backend, Method};
use crate::error::Cause;
use crate::header::Shape;
use crate::stream::Puzzle;

/// How a puzzle's tiles and its answer are written.
pub(crate) trait Text: Sized {
    /// What stands between two tiles of a row.
    const GAP: &[u8];
    const TILES: &[u8];
    const BAD_TILES: Cause;
    /// The tile on which a route begins and ends.
    const CORNER: u8;
    const BAD_CORNER: Cause;
    /// The answer for a grid of one cell. Each move adds 1.
    const LEAST_ANSWER: u32;

    /// Fills `words` with the tiles of a row, and then with blank cells. Returns whether all were valid.
    fn parse(isa: Isa, text: &[u8], words: &mut [Self]) -> bool;

    /// The tile of the cell with this bit.
    fn tile(&self, cell: u64) -> u8;
}

/// Every distinct back end that this machine supports, the best first.
pub(crate) fn backends() -> Vec<Backend> {
    vec![
        Backend::best(),
        Backend::PORTABLE.with(Method::Words),
        Backend::NARROW.with(Method::Cells),
        Backend::best().with(Method::Alternating),
    ]
}

pub(crate) struct Grid<W> {
    backend: Backend,
    shape: Shape,
    board: Board<W>,
    /// The tiles of a narrow grid, row by row. The rules do not tell rows from columns, so such a
    /// grid waits here until it is complete, and then goes on the board transposed.
    narrow_tiles: Vec<u8>,
    word_text: Vec<u8>,
    search: Search,
}

impl<W: Text + Sweep + Run> Grid<W> {
    fn transpose_onto_board(&mut self) {
        let Shape { rows, cols } = self.shape;
        self.board.begin(Shape { rows: cols, cols: rows });
        for col in 0..cols {
            let mut tiles = self.narrow_tiles[col..].iter().step_by(cols).copied();
            for word in self.board.row_mut(col).chunks_mut(1) {
                self.word_text.clear();
                write_tiles::<W>(tiles.by_ref().take(64), &mut self.word_text);
                let valid = W::parse(self.backend.isa, &self.word_text, word);
                debug_assert!(valid, "the tiles were checked on arrival");
            }
        }
    }
}

impl<W: Text + Sweep + Run> Puzzle for Grid<W> {
    const MAX_CELLS: usize = 100_000_000;

    fn new(backend: Backend) -> Self {
        Self {
            backend,
            shape: Shape::default(),
            board: Board::new(),
            narrow_tiles: Vec::new(),
            word_text: Vec::new(),
            search: Search::default(),
        }
    }

    fn row_len(cols: usize) -> usize {
        cols + (cols - 1) * W::GAP.len()
    }

    fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        self.board.begin(shape);
        self.narrow_tiles.clear();
    }

    fn push_row(&mut self, row: usize, text: &[u8]) -> Result<(), Cause> {
        let narrow = self.backend.is_narrow(self.shape);
        let pitch = 1 + W::GAP.len();
        let valid = if narrow {
            text.chunks(pitch).all(|cell| W::TILES.contains(&cell[0]) && W::GAP.starts_with(&cell[1..]))
        } else {
            W::parse(self.backend.isa, text, self.board.row_mut(row))
        };
        if !valid {
            return Err(W::BAD_TILES);
        }
        let is_first = row == 0;
        let is_last = row + 1 == self.shape.rows;
        if (is_first && text[0] != W::CORNER) || (is_last && !text.ends_with(&[W::CORNER])) {
            return Err(W::BAD_CORNER);
        }
        if narrow {
            self.narrow_tiles.extend(text.iter().step_by(pitch));
        }
        Ok(())
    }

    fn write_row(&self, row: usize, out: &mut Vec<u8>) {
        let cols = self.shape.cols;
        if self.backend.is_narrow(self.shape) {
            write_tiles::<W>(self.narrow_tiles[row * cols..][..cols].iter().copied(), out);
        } else {
            let cells = (0..cols).map(|col| self.board.find(row, col));
            write_tiles::<W>(cells.map(|(word, bit)| word.tile(bit)), out);
        }
    }

    fn search(&mut self) -> Result<Option<u32>, Cause> {
        if self.backend.is_narrow(self.shape) {
            self.transpose_onto_board();
        }
        Ok(self.search.fewest_moves(&mut self.board, self.backend).map(|moves| moves + W::LEAST_ANSWER))
    }
}

fn write_tiles<W: Text>(mut tiles: impl Iterator<Item = u8>, out: &mut Vec<u8>) {
    out.extend(tiles.next());
    for tile in tiles {
        out.extend_from_slice(W::GAP);
        out.push(tile);
    }
}
