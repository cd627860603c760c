//! The lines of one grid.

use std::io::Read;

use super::error::ReadError;
use super::line::number;
use super::lines::{Lines, Word, quote};
use super::progress::{Location, error_at};
use crate::input::grid::{Cell, Grid};
use crate::input::grid_shape::GridShape;

/// Starts on the grid's first line, and leaves the lines on the one after its last.
pub(super) struct GridReader<'a, R> {
    lines: &'a mut Lines<R>,
    /// The most bytes in a line.
    line_bytes: usize,
    shape: &'a GridShape,
    grid: Grid,
    /// How often each tile with a quota has been seen.
    counts: Vec<usize>,
    last_line: usize,
}

impl<'a, R: Read> GridReader<'a, R> {
    pub(super) fn new(
        lines: &'a mut Lines<R>,
        line_bytes: usize,
        shape: &'a GridShape,
        extent: [usize; 3],
    ) -> Self {
        let ([layers, rows, cols], counts, last_line) = (extent, vec![0; shape.quotas.len()], lines.number());
        Self { lines, line_bytes, shape, grid: Grid { layers, rows, cols, cells: vec![] }, counts, last_line }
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
        self.lines.advance(self.line_bytes).map(drop)
    }

    fn row(&mut self, row: usize) -> Result<(), ReadError> {
        let (rows, cols) = (self.grid.height(), self.grid.cols);
        let mut words = self.lines.words().peekable();
        let Some(first) = words.next() else {
            return Err(self.lines.error(1, format!("the input ends after {row} of {rows} rows")));
        };
        let is_unspaced = words.peek().is_none() && self.shape.alphabet.is_single_character();
        let mut symbols: Box<dyn Iterator<Item = Word>> = match is_unspaced {
            true => Box::new(first.characters()),
            false => Box::new(std::iter::once(first).chain(words)),
        };
        let wrong_length = |column, found: usize| {
            let hint =
                if row == 0 && found == rows { "; are rows and columns swapped in the header?" } else { "" };
            self.lines.error(
                column,
                format!("row {} has {found} tiles, but the grid has {cols} columns{hint}", row + 1),
            )
        };
        // The length is judged before the corners: with a wrong header, these are not where they seem.
        let mut misplaced = None;
        for col in 0..cols {
            let word = symbols.next().ok_or_else(|| wrong_length(self.lines.end_column(), col))?;
            let cell = self.cell(word)?;
            let symbol = |cell| self.shape.alphabet.word(cell);
            if let Some((region, wanted)) =
                self.shape.fixed_at(self.grid.size(), (row, col)).filter(|fixed| fixed.1 != cell)
            {
                let cause = format!(
                    "the {} tile must be `{}`, not `{}`",
                    region.name(),
                    symbol(wanted),
                    symbol(cell)
                );
                misplaced.get_or_insert(self.lines.error(word.column, cause));
            }
            if let Some(index) = self.shape.quotas.iter().position(|quota| quota.cell == cell) {
                self.counts[index] += 1;
                let max = self.shape.quotas[index].max;
                if self.counts[index] > max {
                    let cause = format!("one `{}` too many: a grid has at most {max}", symbol(cell));
                    return Err(self.lines.error(word.column, cause));
                }
            }
            self.grid.cells.push(cell);
        }
        if let Some(extra) = symbols.next() {
            return Err(wrong_length(extra.column, cols + 1 + symbols.count()));
        }
        misplaced.map_or(Ok(()), Err)
    }

    fn cell(&self, word: Word) -> Result<Cell, ReadError> {
        let alphabet = &self.shape.alphabet;
        let known = alphabet.value(word.text).or_else(|| alphabet.value(&word.text.to_ascii_uppercase()));
        known.ok_or_else(|| {
            self.lines.error(
                word.column,
                format!("unknown tile {}; expected {}", quote(word.text), alphabet.describe()),
            )
        })
    }

    /// Without a stated count, the shape's quota has it.
    pub(super) fn points(
        mut self,
        stated: Option<(Location, i64)>,
        is_col_first: bool,
        base: usize,
    ) -> Result<Grid, ReadError> {
        let ((rows, cols), quota) = (self.grid.size(), self.shape.quota(1));
        let (location, count) = stated.unwrap_or(((self.lines.number(), 1), quota.min as i64));
        if !(0..=(rows * cols) as i64).contains(&count) {
            return Err(error_at(location, format!("{count} points do not fit in {rows} x {cols} cells")));
        } else if count as usize > quota.max {
            return Err(error_at(location, format!("{count} points; a grid has at most {}", quota.max)));
        }
        self.grid.cells = vec![0; rows * cols];
        let mut axes = [("row", rows), ("column", cols)];
        axes.rotate_left(usize::from(is_col_first));
        for _ in 0..count {
            let mut point = self.point(axes, base)?;
            point.rotate_left(usize::from(is_col_first));
            if std::mem::replace(&mut self.grid[point.into()], 1) == 1 {
                return Err(self.lines.error(1, "this point is listed twice"));
            }
            self.advance()?;
        }
        self.counts = self.shape.quotas.iter().map(|quota| self.grid.count(quota.cell)).collect();
        self.finish()
    }

    /// The current line as an index along each of these axes, which have a name and a length.
    fn point(&self, axes: [(&str, usize); 2], base: usize) -> Result<[usize; 2], ReadError> {
        let (lines, mut words) = (&*self.lines, self.lines.words());
        let [first, second] = axes.map(|(axis, len)| {
            let name = format!("a point's {axis}");
            let word =
                words.next().ok_or_else(|| lines.error(lines.end_column(), format!("{name} is missing")))?;
            let value = number(lines, &name, word)?;
            let index = usize::try_from(value).ok().and_then(|value| value.checked_sub(base));
            let outside =
                || format!("{axis} {value} is off the grid, which has {base} to {}", base + len - 1);
            index.filter(|&index| index < len).ok_or_else(|| lines.error(word.column, outside()))
        });
        let point = [first?, second?];
        words.next().map_or(Ok(point), |extra| {
            Err(lines.error(extra.column, format!("extra {} after a point", quote(extra.text))))
        })
    }

    fn finish(self) -> Result<Grid, ReadError> {
        let Some((quota, count)) =
            self.shape.quotas.iter().zip(self.counts).find(|(quota, count)| *count < quota.min)
        else {
            return Ok(self.grid);
        };
        let symbol = self.shape.alphabet.word(quota.cell);
        let cause = format!("the grid ends with {count} of `{symbol}`; it needs at least {}", quota.min);
        Err(error_at((self.last_line, 1), cause))
    }
}
