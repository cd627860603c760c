//! The lines of one grid.

use super::line::number;
use crate::input::codec::error::ReadError;
use crate::input::codec::text::{Lexeme, Lines, quote};
use crate::input::grid::{Axis, Cell, Grid, Pos};
use crate::input::grid_shape::GridShape;
use crate::input::layout::Block;
use crate::input::spec::Origin;

/// Starts on the grid's first line, and leaves the lines on the one after its last.
pub(super) struct GridReader<'a, 'r> {
    lines: &'a mut Lines<'r>,
    /// The most bytes in a line.
    line_bytes: usize,
    shape: &'a GridShape,
    grid: Grid,
    /// How often each tile with a quota has been seen.
    counts: Vec<usize>,
    last_line: usize,
    /// Who states that a text is no cell.
    origin_against: &'a mut dyn FnMut(&str) -> Option<Origin>,
}

impl<'a, 'r> GridReader<'a, 'r> {
    pub(super) fn new(
        lines: &'a mut Lines<'r>,
        line_bytes: usize,
        shape: &'a GridShape,
        [layers, rows, cols]: [usize; 3],
        origin_against: &'a mut dyn FnMut(&str) -> Option<Origin>,
    ) -> Self {
        Self {
            last_line: lines.number(),
            lines,
            line_bytes,
            shape,
            grid: Grid { layers, rows, cols, cells: vec![] },
            counts: vec![0; shape.quotas.len()],
            origin_against,
        }
    }

    /// `after_row` may take the cells read so far.
    pub(super) fn rows(mut self, after_row: &mut dyn FnMut(&mut Grid)) -> Result<Grid, ReadError> {
        for row in 0..self.grid.height() {
            self.row(row)?;
            after_row(&mut self.grid);
            self.advance()?;
        }
        self.finish()
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        self.last_line = self.lines.number();
        self.lines.advance(self.line_bytes)?;
        Ok(())
    }

    fn row(&mut self, row: usize) -> Result<(), ReadError> {
        let rows = self.grid.height();
        let cols = self.grid.cols;
        let mut words = self.lines.words().peekable();
        let Some(first) = words.next() else {
            return Err(self.lines.error(1, format!("the input ends after {row} of {rows} rows")));
        };
        let is_unspaced = words.peek().is_none() && self.shape.alphabet.is_single_character();
        let mut symbols: Box<dyn Iterator<Item = Lexeme>> = if is_unspaced {
            Box::new(first.characters())
        } else {
            Box::new(std::iter::once(first).chain(words))
        };
        // The length is judged before the corners: with a wrong header, these are not where they seem.
        let mut misplaced = None;
        for col in 0..cols {
            let Some(word) = symbols.next() else {
                return Err(self.wrong_length(row, col, self.lines.end_column()));
            };
            let Some(cell) = self.cell(word.text) else {
                let origin = (self.origin_against)(word.text);
                return Err(self.unknown_tile(word).citing(origin));
            };
            if misplaced.is_none()
                && let Some((region, wanted)) = self.shape.fixed_at(self.grid.size(), (row, col))
                && wanted != cell
            {
                let [wanted, found] = [wanted, cell].map(|cell| self.shape.alphabet.word(cell));
                let cause = format!("the {} tile must be `{wanted}`, not `{found}`", region.name());
                misplaced = Some(self.lines.error(word.column, cause));
            }
            if let Some(index) = self.shape.quotas.iter().position(|quota| quota.cell == cell) {
                self.counts[index] += 1;
                let max = self.shape.quotas[index].max;
                if self.counts[index] > max {
                    let cause = format!(
                        "one `{}` too many: a grid has at most {max}",
                        self.shape.alphabet.word(cell)
                    );
                    return Err(self.lines.error(word.column, cause));
                }
            }
            self.grid.cells.push(cell);
        }
        if let Some(extra) = symbols.next() {
            return Err(self.wrong_length(row, cols + 1 + symbols.count(), extra.column));
        }
        match misplaced {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    fn cell(&self, symbol: &str) -> Option<Cell> {
        let alphabet = &self.shape.alphabet;
        alphabet.value(symbol).or_else(|| alphabet.value(&symbol.to_ascii_uppercase()))
    }

    fn unknown_tile(&self, word: Lexeme) -> ReadError {
        let cause = format!("unknown tile {}; expected {}", quote(word.text), self.shape.alphabet.describe());
        self.lines.error(word.column, cause)
    }

    fn wrong_length(&self, row: usize, found: usize, column: usize) -> ReadError {
        let mut cause =
            format!("row {} has {found} tiles, but the grid has {} columns", row + 1, self.grid.cols);
        if row == 0 && found == self.grid.height() {
            cause += "; are rows and columns swapped in the header?";
        }
        self.lines.error(column, cause)
    }

    /// The shape's quota has their number.
    pub(super) fn points(mut self, is_col_first: bool, base: usize) -> Result<Grid, ReadError> {
        let (rows, cols) = self.grid.size();
        let count = self.shape.quota(Block::LISTED_TILE).min;
        if count > rows * cols {
            return Err(self.lines.error(1, format!("{count} points do not fit in {rows} x {cols} cells")));
        }
        self.grid.cells = vec![0; rows * cols];
        for _ in 0..count {
            let pos = self.point(is_col_first, base)?;
            if self.grid[pos] == Block::LISTED_TILE {
                return Err(self.lines.error(1, "this point is listed twice"));
            }
            self.grid[pos] = Block::LISTED_TILE;
            self.advance()?;
        }
        self.counts = self.shape.quotas.iter().map(|quota| self.grid.count(quota.cell)).collect();
        self.finish()
    }

    /// The current line as a position.
    fn point(&self, is_col_first: bool, base: usize) -> Result<Pos, ReadError> {
        let mut words = self.lines.words();
        let pos = if is_col_first {
            let col = self.coordinate(words.next(), Axis::Cols, base)?;
            (self.coordinate(words.next(), Axis::Rows, base)?, col)
        } else {
            let row = self.coordinate(words.next(), Axis::Rows, base)?;
            (row, self.coordinate(words.next(), Axis::Cols, base)?)
        };
        if let Some(extra) = words.next() {
            return Err(self.lines.error(extra.column, format!("extra {} after a point", quote(extra.text))));
        }
        Ok(pos)
    }

    /// The word as an index from 0 along the axis.
    fn coordinate(&self, word: Option<Lexeme>, axis: Axis, base: usize) -> Result<usize, ReadError> {
        let len = self.grid.len_along(axis);
        let axis = if axis == Axis::Rows { "row" } else { "column" };
        let name = format!("a point's {axis}");
        let Some(word) = word else {
            return Err(self.lines.error(self.lines.end_column(), format!("{name} is missing")));
        };
        let value = number(self.lines, &name, word)?;
        if let Ok(value) = usize::try_from(value)
            && (base..base + len).contains(&value)
        {
            return Ok(value - base);
        }
        let cause = format!("{axis} {value} is off the grid, which has {base} to {}", base + len - 1);
        Err(self.lines.error(word.column, cause))
    }

    fn finish(self) -> Result<Grid, ReadError> {
        for (quota, count) in self.shape.quotas.iter().zip(self.counts) {
            if count < quota.min {
                let symbol = self.shape.alphabet.word(quota.cell);
                let cause =
                    format!("the grid ends with {count} of `{symbol}`; it needs at least {}", quota.min);
                return Err(ReadError::new((self.last_line, 1), cause));
            }
        }
        Ok(self.grid)
    }
}
