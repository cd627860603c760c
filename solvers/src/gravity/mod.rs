//! The solver for Gravity.

use crate::backend::Backend;
use crate::error::Cause;
use crate::header::Shape;
use crate::solver::impl_solver;
use crate::stream::{Puzzle, Stream};

/// The solver for Gravity.
pub struct Gravity(Stream<Grid>);

impl Gravity {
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

impl_solver!(Gravity);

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

    const MAX_CELLS: usize = 25_000_000;
    fn row_len(cols: usize) -> usize {
        cols
    }
    fn push_row(&mut self, _: usize, text: &[u8]) -> Result<(), Cause> {
        let text = &text[..self.shape.cols];
        if !text.iter().all(|tile| b".#CD".contains(tile)) {
            return Err(Cause::Tiles { expected: "only the tiles `.`, `#`, `C` and `D`" });
        }
        for marker in *b"CD" {
            if text.contains(&marker)
                && self.tiles.iter().chain(text).filter(|&&tile| tile == marker).count() > 1
            {
                return Err(Cause::RepeatedMarker(marker.into()));
            }
        }
        self.tiles.extend(text);
        Ok(())
    }
    fn write_row(&self, row: usize, out: &mut Vec<u8>) {
        out.extend(&self.tiles[row * self.shape.cols..][..self.shape.cols]);
    }
    fn search(&mut self) -> Result<Option<u32>, Cause> {
        let (tiles, cols) = (&self.tiles, self.shape.cols);
        let find = |marker: u8| {
            tiles.iter().position(|&tile| tile == marker).ok_or(Cause::MissingMarker(marker.into()))
        };
        let (mut layer, goal) = (vec![find(b'C')?], find(b'D')?);
        let mut seen = vec![[false; 2]; tiles.len()];
        let mut flips = 0;
        while !layer.is_empty() {
            let mut flipped = Vec::new();
            while let Some(cell) = layer.pop() {
                if cell == goal {
                    return Ok(Some(flips));
                }
                if tiles[cell] == b'#' || std::mem::replace(&mut seen[cell][flips as usize % 2], true) {
                    continue;
                }
                let below = if flips % 2 == 0 { cell + cols } else { cell.wrapping_sub(cols) };
                match tiles.get(below) {
                    None => {}
                    Some(b'#') => {
                        flipped.push(cell);
                        layer.extend((cell % cols > 0).then(|| cell - 1));
                        layer.extend((cell % cols + 1 < cols).then(|| cell + 1));
                    }
                    Some(_) => layer.push(below),
                }
            }
            layer = flipped;
            flips += 1;
        }
        Ok(None)
    }
}
