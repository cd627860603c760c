//! The solver for Dream.

use crate::backend::Backend;
use crate::error::Cause;
use crate::header::Shape;
use crate::solver::impl_solver;
use crate::stream::{Puzzle, Stream};

/// The solver for Dream.
pub struct Dream(Stream<Grid>);

impl Dream {
    /// A solver on the best back end for this machine.
    pub fn new() -> Self {
        Self(Stream::new(Grid::default()))
    }

    /// A solver on the given back end.
    pub fn with_backend(_: Backend) -> Self {
        Self::new()
    }

    /// Every distinct back end that this machine supports, the best first.
    pub fn backends() -> Vec<Backend> {
        vec![Backend(())]
    }
}

impl_solver!(Dream);

#[derive(Default)]
struct Grid {
    shape: Shape,
    tiles: Vec<u8>,
}

impl Puzzle for Grid {
    fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        self.tiles.clear();
    }

    const MAX_CELLS: usize = 100_000_000;
    fn row_len(cols: usize) -> usize {
        2 * cols - 1
    }
    fn push_row(&mut self, row: usize, text: &[u8]) -> Result<(), Cause> {
        let text = &text[..Self::row_len(self.shape.cols)];
        if !text.chunks(2).all(|pair| matches!(pair, [b'0'..=b'4'] | [b'0'..=b'4', b' '])) {
            return Err(Cause::Tiles { expected: "tiles 0 to 4 with one space between them" });
        }
        if (row == 0 && text[0] != b'1') || (row + 1 == self.shape.rows && !text.ends_with(b"1")) {
            return Err(Cause::Corner);
        }
        self.tiles.extend(text.iter().step_by(2));
        Ok(())
    }
    fn write_row(&self, row: usize, out: &mut Vec<u8>) {
        out.extend(
            self.tiles[row * self.shape.cols..][..self.shape.cols].iter().flat_map(|&tile| [tile, b' ']),
        );
        out.pop();
    }
    fn search(&mut self) -> Result<Option<u32>, Cause> {
        let Shape { rows, cols } = self.shape;
        let mut seen = vec![0u8; rows * cols];
        let mut queue = std::collections::VecDeque::from([(0usize, 0usize, 0)]);
        while let Some((cell, state, moves)) = queue.pop_front() {
            if cell == rows * cols - 1 {
                return Ok(Some(moves));
            }
            let near = [
                (cell % cols + 1 < cols).then(|| cell + 1),
                (cell % cols > 0).then(|| cell - 1),
                (cell / cols + 1 < rows).then(|| cell + cols),
                cell.checked_sub(cols),
            ];
            let mut enter = |way: usize| {
                let Some(to) = near[way] else { return false };
                let state = match self.tiles[to] {
                    b'1' => usize::from(state == 1),
                    b'2' => 1,
                    b'3' if state == 1 => 1,
                    b'4' => 2 + way,
                    _ => return false,
                };
                if seen[to] >> state & 1 == 0 {
                    seen[to] |= 1 << state;
                    queue.push_back((to, state, moves + 1));
                }
                true
            };
            if state < 2 || !enter(state - 2) {
                for way in 0..4 {
                    enter(way);
                }
            }
        }
        Ok(None)
    }
}
