//! Break a Wall and Move.
//!
//! A breadth-first search with two frontiers: paths that may still break a wall, and paths that have.
//! The first kind can do all that the second can, so it goes first in each layer and closes its cells
//! to both. A cell is thus expanded twice only where breaking a wall is a real shortcut to it.

use crate::backend::Backend;
use crate::buffer::Buffer;
use crate::error::Cause;
use crate::header::Shape;
use crate::sheet::{Cells, Rules, Sheet, expect};
use crate::solver::impl_solver;
use crate::stream::Stream;

/// Solves Break a Wall and Move (BOJ 2206), on up to 10<sup>8</sup> cells.
///
/// The answer is the fewest cells on a path from corner to corner through at most one wall.
pub struct Wall(Stream<Sheet<Search>>);

impl_solver!(Wall);

impl Wall {
    /// Its one back end, which needs no special instructions.
    pub fn backends() -> Vec<Backend> {
        vec![Backend::PORTABLE]
    }
}

// A cell's mark starts as its text. Any other byte, the newline too, is closed to every path.
const FREE: u8 = b'0';
const WALL: u8 = b'1';
/// Free, and so far reached only through a wall.
const SHORTCUT: u8 = b's';
const CLOSED: u8 = b'x';

#[derive(Default)]
struct Search {
    marks: Buffer<u8>,
    layers: [Layer; 2],
}

/// The ends of the paths of one length.
#[derive(Default)]
struct Layer {
    intact: Vec<usize>,
    broken: Vec<usize>,
}

impl Layer {
    fn clear(&mut self) {
        self.intact.clear();
        self.broken.clear();
    }

    /// Makes `next` the layer after this one.
    fn advance(&self, next: &mut Self, marks: &mut [u8], steps: [usize; 4]) {
        next.clear();
        for &from in &self.intact {
            for to in steps.map(|step| from.wrapping_add(step)) {
                match marks.get(to) {
                    Some(&(FREE | SHORTCUT)) => next.intact.push(to),
                    Some(&WALL) => next.broken.push(to),
                    _ => continue,
                }
                marks[to] = CLOSED;
            }
        }
        for &from in &self.broken {
            for to in steps.map(|step| from.wrapping_add(step)) {
                if let Some(mark @ &mut FREE) = marks.get_mut(to) {
                    *mark = SHORTCUT;
                    next.broken.push(to);
                }
            }
        }
    }
}

impl Rules for Search {
    const MAX_CELLS: usize = 100_000_000;
    const MARKERS: &[u8] = b"";

    fn check_row(shape: Shape, row: usize, text: &[u8]) -> Result<(), Cause> {
        expect(text, |tile| matches!(tile, FREE | WALL), "only the tiles `0` and `1`")?;
        if (row == 0 && text[0] == WALL) || (row + 1 == shape.rows && text.ends_with(&[WALL])) {
            return Err(Cause::Tiles { expected: "`0` in the top-left and bottom-right corners" });
        }
        Ok(())
    }

    fn search(&mut self, cells: Cells) -> Result<Option<u32>, Cause> {
        let len = cells.text.len();
        self.marks.grow(len, len);
        let marks = &mut self.marks[..len];
        marks.copy_from_slice(cells.text);
        marks[0] = CLOSED;
        let [mut layer, mut next] = self.layers.each_mut();
        layer.clear();
        layer.intact.push(0);
        let mut length = 1;
        while marks[len - 1] == FREE {
            if layer.intact.is_empty() && layer.broken.is_empty() {
                return Ok(None);
            }
            layer.advance(next, marks, cells.steps());
            (layer, next) = (next, layer);
            length += 1;
        }
        Ok(Some(length))
    }
}
