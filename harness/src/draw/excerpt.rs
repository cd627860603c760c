//! A grid of any size in a screenful: a summary, and a window on its most irregular part.

use std::fmt::Write;
use std::ops::Range;

use crate::input::Alphabet;
use crate::input::grid::{Cell, Grid, Pos};
use crate::input::write_rows;

/// The rows and columns of a window.
const WINDOW: (usize, usize) = (16, 48);

impl Grid {
    /// The rows and columns worth showing, or `None` if the whole grid is small enough.
    pub fn window(&self) -> Option<(Range<usize>, Range<usize>)> {
        const WHOLE: (usize, usize, usize) = (70, 70, 1000);
        if self.height() <= WHOLE.0 && self.cols <= WHOLE.1 && self.cells.len() <= WHOLE.2 {
            return None;
        }
        let size = (WINDOW.0.min(self.height()), WINDOW.1.min(self.cols));
        let (top, left) = self.most_irregular(size);
        Some((top..top + size.0, left..left + size.1))
    }

    /// The corner of the window with the most cells that break their pattern; of equal ones the last, which
    /// is the nearest to where a size or a count overflows.
    ///
    /// Shrinking leaves a large grid regular except where the bug needs it otherwise. Most regular grids
    /// repeat after 12 lines, which 1, 2, 3, 4 and 6 divide.
    fn most_irregular(&self, (height, width): (usize, usize)) -> Pos {
        const PERIOD: usize = 12;
        let breaks = |line: usize, len: usize, cell: &dyn Fn(usize) -> Cell| {
            let mut others = [line.checked_sub(PERIOD), Some(line + PERIOD).filter(|&other| other < len)]
                .into_iter()
                .flatten();
            others.all(|other| cell(other) != cell(line))
        };
        let is_irregular = |(row, col): Pos| {
            breaks(row, self.height(), &|row| self[(row, col)])
                && breaks(col, self.cols, &|col| self[(row, col)])
        };
        // `sums` counts the irregular cells above and to the left of each corner.
        let mut sums = Grid::filled(self.height() + 1, self.cols + 1, 0);
        for (row, col) in self.positions() {
            sums[(row + 1, col + 1)] =
                Cell::from(is_irregular((row, col))) + sums[(row, col + 1)] + sums[(row + 1, col)]
                    - sums[(row, col)];
        }
        let inside = |&(top, left): &Pos| {
            sums[(top + height, left + width)] + sums[(top, left)]
                - sums[(top, left + width)]
                - sums[(top + height, left)]
        };
        let corners = self
            .positions()
            .filter(|&(top, left)| top + height <= self.height() && left + width <= self.cols);
        corners.max_by_key(inside).unwrap_or_default()
    }
}

impl Grid {
    /// A summary and its [`window`](Grid::window), or `None` if the whole grid is small enough to show.
    pub fn excerpt(&self, alphabet: &Alphabet, is_spaced: bool) -> Option<String> {
        let (rows, cols) = self.window()?;
        let mut tiles = self.cells.clone();
        tiles.sort_unstable();
        let tell = |same: &[Cell]| match self.find(same[0]).filter(|_| same.len() == 1) {
            Some((row, col)) => format!("`{}` at ({},{})", alphabet.word(same[0]), row + 1, col + 1),
            None => format!("{} of `{}`", same.len(), alphabet.word(same[0])),
        };
        let tiles: Vec<_> = tiles.chunk_by(PartialEq::eq).take(20).map(tell).collect();
        let mut out = format!("a {} grid with {}\n", self.dimensions(), tiles.join(", "));
        _ = writeln!(
            out,
            "rows {} to {}, columns {} to {}:",
            rows.start + 1,
            rows.end,
            cols.start + 1,
            cols.end
        );
        for row in rows {
            write_rows(
                &mut out,
                alphabet,
                is_spaced,
                &self.cells[row * self.cols..][cols.clone()],
                cols.len(),
            );
        }
        Some(out)
    }
}
