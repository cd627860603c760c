//! Bessie's Dream.
//!
//! [`board`] parses rows into the bit planes of [`word`]. [`search`] goes through them layer by layer,
//! with a [`sweep`] over the words on an [`agenda`] or, where the frontier is thin, a [`walk`] by cells.

mod agenda;
mod board;
mod search;
mod sweep;
mod walk;
mod word;

use self::board::Board;
use self::search::Search;
use crate::backend::{Backend, Method};
use crate::error::Cause;
use crate::header::Shape;
use crate::solver::impl_solver;
use crate::stream::{Puzzle, Stream};

/// Solves Bessie's Dream (USACO December 2015 Gold, BOJ 11965), on up to 10<sup>8</sup> cells.
///
/// The answer is the fewest moves from the top-left tile to the bottom-right one.
pub struct Dream(Stream<Grid>);

impl_solver!(Dream);

impl Dream {
    /// Every distinct back end that this machine supports, the best first.
    pub fn backends() -> Vec<Backend> {
        vec![
            Backend::best(),
            Backend::PORTABLE.with(Method::Words),
            Backend::NARROW.with(Method::Cells),
            Backend::best().with(Method::Alternating),
        ]
    }
}

const BAD_TILES: Cause = Cause::Tiles { expected: "tiles 0 to 4 with one space between them" };

struct Grid {
    backend: Backend,
    shape: Shape,
    board: Board,
    /// The digits of a narrow grid, row by row. The rules do not tell rows from columns, so such a
    /// grid waits here until it is complete, and then goes on the board transposed.
    narrow_digits: Vec<u8>,
    word_text: Vec<u8>,
    search: Search,
}

impl Grid {
    fn transpose_onto_board(&mut self) {
        let Shape { rows, cols } = self.shape;
        self.board.begin(Shape { rows: cols, cols: rows });
        for col in 0..cols {
            let mut digits = self.narrow_digits[col..].iter().step_by(cols).copied();
            for word in self.board.row_mut(col).chunks_mut(1) {
                self.word_text.clear();
                write_digits(digits.by_ref().take(64), &mut self.word_text);
                let valid = board::parse(self.backend.isa, &self.word_text, word);
                debug_assert!(valid, "the digits were checked on arrival");
            }
        }
    }
}

impl Puzzle for Grid {
    const MAX_CELLS: usize = 100_000_000;

    fn new(backend: Backend) -> Self {
        Self {
            backend,
            shape: Shape::default(),
            board: Board::default(),
            narrow_digits: Vec::new(),
            word_text: Vec::new(),
            search: Search::default(),
        }
    }

    fn row_len(cols: usize) -> usize {
        2 * cols - 1
    }

    fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        self.board.begin(shape);
        self.narrow_digits.clear();
    }

    fn push_row(&mut self, row: usize, text: &[u8]) -> Result<(), Cause> {
        let narrow = self.backend.is_narrow(self.shape);
        let valid = if narrow {
            text.chunks(2).all(|pair| matches!(pair, [b'0'..=b'4'] | [b'0'..=b'4', b' ']))
        } else {
            board::parse(self.backend.isa, text, self.board.row_mut(row))
        };
        if !valid {
            return Err(BAD_TILES);
        }
        if (row == 0 && !text.starts_with(b"1")) || (row + 1 == self.shape.rows && !text.ends_with(b"1")) {
            return Err(Cause::Corner);
        }
        if narrow {
            self.narrow_digits.extend(text.iter().step_by(2));
        }
        Ok(())
    }

    fn write_row(&self, row: usize, out: &mut Vec<u8>) {
        let cols = self.shape.cols;
        if self.backend.is_narrow(self.shape) {
            write_digits(self.narrow_digits[row * cols..][..cols].iter().copied(), out);
        } else {
            write_digits((0..cols).map(|col| self.board.digit(row, col)), out);
        }
    }

    fn search(&mut self) -> Result<Option<u32>, Cause> {
        if self.backend.is_narrow(self.shape) {
            self.transpose_onto_board();
        }
        Ok(self.search.fewest_moves(&mut self.board, self.backend))
    }
}

/// Appends digits with spaces between them.
fn write_digits(mut digits: impl Iterator<Item = u8>, out: &mut Vec<u8>) {
    out.extend(digits.next());
    out.extend(digits.flat_map(|digit| [b' ', digit]));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answer, and every bit that the search leaves on the board.
    fn search(rows: &[Vec<u8>], method: Method) -> (Option<u32>, Vec<u64>) {
        let mut grid = Grid::new(Backend::best().with(method));
        grid.begin(Shape { rows: rows.len(), cols: rows[0].len() });
        for (row, digits) in rows.iter().enumerate() {
            let mut text = Vec::new();
            write_digits(digits.iter().copied(), &mut text);
            grid.push_row(row, &text).unwrap();
        }
        (grid.search().unwrap(), bytemuck::cast_slice(grid.board.enclose()).to_vec())
    }

    /// A wrong bit seldom lies on the best route, so this sees far more than the answers do.
    #[test]
    fn all_methods_leave_the_same_bits() {
        let mut seed = 1u64;
        let mut below = |limit: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % limit
        };
        for tiles in ["011", "0011112234", "01244444", "0111233", "011244", "1233344"] {
            for _ in 0..60 {
                let (height, cols) = (2 + below(30), 1 + below(200));
                let mut tile = || tiles.as_bytes()[below(tiles.len())];
                let mut rows: Vec<Vec<_>> =
                    (0..height).map(|_| (0..cols).map(|_| tile()).collect()).collect();
                // With the top row open and the goal walled in, most of the grid is searched, from all sides.
                rows[0].fill(b'1');
                rows.extend([vec![b'0'; cols], vec![b'1'; cols]]);
                let by_cells = search(&rows, Method::Cells);
                for method in [Method::Words, Method::Alternating, Method::Adaptive] {
                    assert!(search(&rows, method) == by_cells, "{method:?}, {height} by {cols} of {tiles}");
                }
            }
        }
    }
}
