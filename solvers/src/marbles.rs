//! Marble Escape 2.
//!
//! Two tilts in a row along one axis end as the second alone would, so a best route changes its axis
//! with every tilt. Ten tilts then make at most 4,092 positions, too few to be worth a visited set.

use std::collections::VecDeque;

use crate::backend::Backend;
use crate::error::Cause;
use crate::header::Shape;
use crate::sheet::{Cells, Rules, Sheet, expect};
use crate::solver::impl_solver;
use crate::stream::Stream;

/// Solves Marble Escape 2 (BOJ 13460), on up to 10,000 cells.
///
/// The answer is the fewest tilts that drop the red marble alone, if ten are enough.
pub struct Marbles(Stream<Sheet<Search>>);

impl_solver!(Marbles);

impl Marbles {
    /// Its one back end, which needs no special instructions.
    pub fn backends() -> Vec<Backend> {
        vec![Backend::PORTABLE]
    }
}

const WALL: u8 = b'#';
const RED: u8 = b'R';
const BLUE: u8 = b'B';
const HOLE: u8 = b'O';
const MOST_TILTS: u32 = 10;

#[derive(Default)]
struct Search {
    /// The red and the blue marble, the axis of the next tilt, and that tilt's number.
    queue: VecDeque<([usize; 2], usize, u32)>,
}

impl Rules for Search {
    const MAX_CELLS: usize = 10_000;
    const MARKERS: &[u8] = &[RED, BLUE, HOLE];

    /// A grid with a side below 3 is all border, and so is refused for lack of marbles.
    fn check_row(shape: Shape, row: usize, text: &[u8]) -> Result<(), Cause> {
        let is_tile = |tile| matches!(tile, b'.' | WALL | RED | BLUE | HOLE);
        expect(text, is_tile, "only the tiles `.`, `#`, `R`, `B` and `O`")?;
        let ends = [text[0], text[shape.cols - 1]];
        let border = if row == 0 || row + 1 == shape.rows { text } else { &ends };
        expect(border, |tile| tile == WALL, "`#` all along the border")
    }

    fn search(&mut self, cells: Cells) -> Result<Option<u32>, Cause> {
        let start = [cells.find(RED)?, cells.find(BLUE)?];
        let hole = cells.find(HOLE)?;
        let [left, right, up, down] = cells.steps();
        self.queue.clear();
        self.queue.extend([(start, 0, 1), (start, 1, 1)]);
        while let Some((before, axis, tilts)) = self.queue.pop_front() {
            for step in [[left, right], [up, down]][axis] {
                match tilt(cells.text, before, step) {
                    [_, blue] if blue == hole => {}
                    [red, _] if red == hole => return Ok(Some(tilts)),
                    after if after == before || tilts == MOST_TILTS => {}
                    after => self.queue.push_back((after, 1 - axis, tilts + 1)),
                }
            }
        }
        Ok(None)
    }
}

/// Where the marbles end. One that rolls over the other's start stops a cell short, unless it drops.
fn tilt(text: &[u8], [red, blue]: [usize; 2], step: usize) -> [usize; 2] {
    [(red, blue), (blue, red)].map(|(mut at, other)| {
        let mut is_behind = false;
        loop {
            let next = at.wrapping_add(step);
            match text[next] {
                HOLE => return next,
                WALL if is_behind => return at.wrapping_sub(step),
                WALL => return at,
                _ => (at, is_behind) = (next, is_behind || next == other),
            }
        }
    })
}
