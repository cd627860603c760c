//! The lines of one grid.

use super::line::number;
use crate::input::codec::error::ReadError;
use crate::input::codec::text::{Lines, Word, quote};
use crate::input::grid::{Cell, Grid};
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
            let cell = self.cell(word).map_err(|error| error.citing((self.origin_against)(word.text)))?;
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

    /// The shape's quota has their number.
    pub(super) fn points(mut self, is_col_first: bool, base: usize) -> Result<Grid, ReadError> {
        let (rows, cols) = self.grid.size();
        let count = self.shape.quota(Block::LISTED_TILE).min;
        if count > rows * cols {
            return Err(self.lines.error(1, format!("{count} points do not fit in {rows} x {cols} cells")));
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
        Err(ReadError::new((self.last_line, 1), cause))
    }
}
