//! A grid of any size in a screenful: a summary, and a window on its most irregular part.

use std::ops::Range;

use crate::input::grid::{Cell, Grid, Pos};
use crate::input::{Alphabet, write_rows};

// The largest grid that is shown whole.
const MOST_WHOLE_LINES: usize = 70;
const MOST_WHOLE_CELLS: usize = 1000;

const WINDOW_ROWS: usize = 16;
const WINDOW_COLS: usize = 48;

/// A summary counts no more kinds of tile.
const MOST_COUNTED_TILES: usize = 20;

/// Most regular grids repeat after this many lines, which 1, 2, 3, 4 and 6 divide.
const PERIOD: usize = 12;

impl Grid {
    /// The rows and columns worth showing, or `None` if the whole grid is small enough.
    pub fn window(&self) -> Option<(Range<usize>, Range<usize>)> {
        if self.height().max(self.cols) <= MOST_WHOLE_LINES && self.cells.len() <= MOST_WHOLE_CELLS {
            return None;
        }
        let height = WINDOW_ROWS.min(self.height());
        let width = WINDOW_COLS.min(self.cols);
        let (top, left) = self.most_irregular(height, width);
        Some((top..top + height, left..left + width))
    }

    /// A summary and its [`window`](Grid::window), or `None` if the whole grid is small enough to show.
    pub fn excerpt(&self, alphabet: &Alphabet, is_spaced: bool) -> Option<String> {
        let (rows, cols) = self.window()?;
        let mut out = format!("a {} grid with {}\n", self.dimensions(), self.tile_counts(alphabet));
        out += &format!(
            "rows {} to {}, columns {} to {}:\n",
            rows.start + 1,
            rows.end,
            cols.start + 1,
            cols.end
        );
        for row in rows {
            write_rows(&mut out, alphabet, is_spaced, &self.row(row)[cols.clone()], cols.len());
        }
        Some(out)
    }

    /// How many there are of each tile, or where the only one is.
    fn tile_counts(&self, alphabet: &Alphabet) -> String {
        let mut tiles = self.cells.clone();
        tiles.sort_unstable();
        let mut counts = Vec::new();
        for same in tiles.chunk_by(PartialEq::eq).take(MOST_COUNTED_TILES) {
            let symbol = alphabet.word(same[0]);
            if let [only] = *same
                && let Some((row, col)) = self.find(only)
            {
                counts.push(format!("`{symbol}` at ({},{})", row + 1, col + 1));
            } else {
                counts.push(format!("{} of `{symbol}`", same.len()));
            }
        }
        counts.join(", ")
    }

    /// The corner of the window with the most cells that break their pattern; of equal ones the last, which
    /// is the nearest to where a size or a count overflows.
    ///
    /// Shrinking leaves a large grid regular except where the bug needs it otherwise.
    fn most_irregular(&self, height: usize, width: usize) -> Pos {
        // `sums` counts the irregular cells above and to the left of each corner.
        let mut sums = Grid::filled(self.height() + 1, self.cols + 1, 0);
        for (row, col) in self.positions() {
            let own = Cell::from(self.is_irregular((row, col)));
            sums[(row + 1, col + 1)] = own + sums[(row, col + 1)] + sums[(row + 1, col)] - sums[(row, col)];
        }
        let inside = |&(top, left): &Pos| {
            let bottom = top + height;
            let right = left + width;
            sums[(bottom, right)] + sums[(top, left)] - sums[(top, right)] - sums[(bottom, left)]
        };
        let fits = |&(top, left): &Pos| top + height <= self.height() && left + width <= self.cols;
        self.positions().filter(fits).max_by_key(inside).unwrap_or_default()
    }

    /// Whether the cell differs from all that lie a period away from it.
    fn is_irregular(&self, (row, col): Pos) -> bool {
        let cell = self[(row, col)];
        let repeats = row >= PERIOD && self[(row - PERIOD, col)] == cell
            || row + PERIOD < self.height() && self[(row + PERIOD, col)] == cell
            || col >= PERIOD && self[(row, col - PERIOD)] == cell
            || col + PERIOD < self.cols && self[(row, col + PERIOD)] == cell;
        !repeats
    }
}
