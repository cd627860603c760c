//! The lines of one grid.

use std::io::Read;
use std::ops::RangeInclusive;

use super::lines::{Lines, Word, quote};
use super::list::ListReader;
use super::{OVERSIZE, ReadError, Sizes, longest_line};
use crate::format::{Field, Section};
use crate::grid::{Cell, Grid};
use crate::shape::Shape;

/// A number, and where it stands.
#[derive(Clone, Copy, Default)]
struct Located {
    line: usize,
    column: usize,
    value: i64,
}

impl Located {
    fn error(self, cause: String) -> ReadError {
        ReadError { line: self.line, column: self.column, cause }
    }

    fn within(self, name: &str, allowed: &RangeInclusive<usize>) -> Result<usize, ReadError> {
        let (value, least, most) = (self.value, allowed.start(), allowed.end());
        let len = usize::try_from(value).ok().filter(|len| allowed.contains(len));
        len.ok_or_else(|| self.error(format!("{name} is {value}; the judge allows {least} to {most}")))
    }
}

/// Starts on the grid's first line, and leaves the lines on the one after its last.
pub(super) struct GridReader<'a, R> {
    lines: &'a mut Lines<R>,
    shape: &'a Shape,
    sizes: Sizes,
    grid: Grid,
    /// How often each tile with a quota has been seen.
    counts: Vec<usize>,
    /// Coordinates wait here until the cells are known.
    spots: Vec<[Located; 2]>,
    point_count: Located,
    /// The records in each list, where that is known beforehand.
    list_lens: Vec<Option<usize>>,
    last_line: usize,
}

impl<'a, R: Read> GridReader<'a, R> {
    pub(super) fn new(lines: &'a mut Lines<R>, shape: &'a Shape, sizes: Sizes) -> Self {
        // A size that no field states is the only one that the shape allows.
        let (layers, rows, cols) = (*shape.layers.start(), *shape.rows.start(), *shape.cols.start());
        let (params, lists) = (vec![0; shape.params.len()], vec![vec![]; shape.lists.len()]);
        Self {
            lines,
            shape,
            sizes,
            grid: Grid { layers, rows, cols, params, lists, ..Grid::default() },
            counts: vec![0; shape.quotas.len()],
            spots: vec![Default::default(); shape.spots.len()],
            point_count: Located::default(),
            list_lens: vec![None; shape.lists.len()],
            last_line: 0,
        }
    }

    pub(super) fn read(
        mut self,
        sections: &[Section],
        after_row: &mut dyn FnMut(&mut Grid),
    ) -> Result<Grid, ReadError> {
        for section in sections {
            match *section {
                Section::Fields(ref fields) => self.fields(fields)?,
                Section::Points { col_first, base } => self.points(col_first, base)?,
                Section::List(index, records) => {
                    let list = ListReader { list: &self.shape.lists[index], size: self.grid.size() };
                    self.grid.lists[index] =
                        list.read(self.lines, records, self.list_lens[index], self.line_bytes())?;
                }
                Section::Rows => {
                    for row in 0..self.grid.height() {
                        self.row(row)?;
                        after_row(&mut self.grid);
                        self.advance()?;
                    }
                }
            }
        }
        self.check_counts()?;
        self.place_spots()?;
        Ok(self.grid)
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        self.last_line = self.lines.number();
        self.lines.advance(self.line_bytes()).map(drop)
    }

    fn line_bytes(&self) -> usize {
        longest_line(self.shape, self.grid.cols)
    }

    fn name(&self, field: Field) -> String {
        match field {
            Field::Layers => "the number of layers".into(),
            Field::Rows => "the number of rows".into(),
            Field::Cols => "the number of columns".into(),
            Field::Side => "the grid's side".into(),
            Field::Param(index) => self.shape.params[index].name.clone(),
            Field::SpotRow(index) => format!("the row of {}", self.shape.spots[index].name),
            Field::SpotCol(index) => format!("the column of {}", self.shape.spots[index].name),
            Field::PointCount => "the number of points".into(),
            Field::ListLen(index) => format!("the number of {}", self.shape.lists[index].name),
        }
    }

    fn fields(&mut self, fields: &[Field]) -> Result<(), ReadError> {
        let names: Vec<_> = fields.iter().map(|&field| self.name(field)).collect();
        for ((&field, name), (column, value)) in fields.iter().zip(&names).zip(numbers(self.lines, &names)?) {
            let number = Located { line: self.lines.number(), column, value };
            match field {
                Field::Layers => self.grid.layers = self.size(number, name, &self.shape.layers)?,
                Field::Rows => self.grid.rows = self.size(number, name, &self.shape.rows)?,
                Field::Cols => self.grid.cols = self.size(number, name, &self.shape.cols)?,
                Field::Side => {
                    let side = self.size(number, name, &self.shape.rows)?;
                    (self.grid.rows, self.grid.cols) = (side, side);
                }
                Field::Param(index) => {
                    let span = self.shape.params[index].span;
                    if !span.contains(value) {
                        return Err(number
                            .error(format!("{name} is {value}; it must be {} to {}", span.min, span.max)));
                    }
                    self.grid.params[index] = value;
                }
                Field::SpotRow(index) => self.spots[index][0] = number,
                Field::SpotCol(index) => self.spots[index][1] = number,
                Field::PointCount => self.point_count = number,
                Field::ListLen(index) => {
                    self.list_lens[index] = Some(number.within(name, &self.shape.lists[index].lens)?)
                }
            }
        }
        let (Grid { layers, rows, cols, .. }, limit) =
            (&self.grid, self.shape.max_cells().saturating_mul(OVERSIZE));
        if layers.saturating_mul(*rows).saturating_mul(*cols) > limit {
            let cause = format!(
                "{} is too large: the limit is {limit} cells, {OVERSIZE} times the judge's",
                self.grid.dimensions().replace('x', " x ")
            );
            return Err(self.lines.error(1, cause));
        }
        self.advance()
    }

    fn size(&self, number: Located, name: &str, allowed: &RangeInclusive<usize>) -> Result<usize, ReadError> {
        match usize::try_from(number.value) {
            Ok(len) if self.sizes == Sizes::Oversized && len > *allowed.end() => Ok(len),
            _ => number.within(name, allowed),
        }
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
            let symbol = |cell| self.shape.alphabet.symbol(cell);
            if let Some((place, wanted)) =
                self.shape.fixed_at((rows, cols), (row, col)).filter(|fixed| fixed.1 != cell)
            {
                let cause =
                    format!("the {} tile must be `{}`, not `{}`", place.name(), symbol(wanted), symbol(cell));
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
        let known = alphabet.cell(word.text).or_else(|| alphabet.cell(&word.text.to_ascii_uppercase()));
        known.ok_or_else(|| {
            self.lines.error(
                word.column,
                format!("unknown tile {}; expected {}", quote(word.text), alphabet.describe()),
            )
        })
    }

    fn points(&mut self, col_first: bool, base: usize) -> Result<(), ReadError> {
        let (rows, cols) = self.grid.size();
        let count = self.point_count.value;
        if !(0..=(rows * cols) as i64).contains(&count) {
            return Err(self
                .point_count
                .error(format!("{count} points do not fit in {rows} x {cols} cells")));
        }
        if let Some(quota) =
            self.shape.quotas.iter().find(|quota| quota.cell == 1 && count as usize > quota.max)
        {
            return Err(self.point_count.error(format!("{count} points; a grid has at most {}", quota.max)));
        }
        self.grid.cells = vec![0; rows * cols];
        let mut names = ["a point's row".to_string(), "a point's column".to_string()];
        names.rotate_left(usize::from(col_first));
        for _ in 0..count {
            let mut pair = numbers(self.lines, &names)?;
            pair.rotate_left(usize::from(col_first));
            let located = |(column, value)| Located { line: self.lines.number(), column, value };
            let pos = self.position([located(pair[0]), located(pair[1])], base)?;
            if std::mem::replace(&mut self.grid[pos], 1) == 1 {
                return Err(self.lines.error(1, "this point is listed twice"));
            }
            self.advance()?;
        }
        self.counts = self.shape.quotas.iter().map(|quota| self.grid.count(quota.cell)).collect();
        Ok(())
    }

    fn position(&self, [row, col]: [Located; 2], base: usize) -> Result<(usize, usize), ReadError> {
        let line = |number: Located, name: &str, len: usize| {
            let index = usize::try_from(number.value).ok().and_then(|value| value.checked_sub(base));
            let outside =
                || format!("{name} {} is off the grid, which has {base} to {}", number.value, base + len - 1);
            index.filter(|&index| index < len).ok_or_else(|| number.error(outside()))
        };
        Ok((line(row, "row", self.grid.rows)?, line(col, "column", self.grid.cols)?))
    }

    fn check_counts(&self) -> Result<(), ReadError> {
        match self.shape.quotas.iter().zip(&self.counts).find(|(quota, count)| **count < quota.min) {
            None => Ok(()),
            Some((quota, count)) => {
                let symbol = self.shape.alphabet.symbol(quota.cell);
                let cause =
                    format!("the grid ends with {count} of `{symbol}`; it needs at least {}", quota.min);
                Err(ReadError { line: self.last_line, column: 1, cause })
            }
        }
    }

    fn place_spots(&mut self) -> Result<(), ReadError> {
        for (spot, &coordinates) in self.shape.spots.iter().zip(&self.spots) {
            let pos = self.position(coordinates, spot.base)?;
            if !spot.may_lie_on(self.grid[pos]) {
                let symbol = self.shape.alphabet.symbol(self.grid[pos]);
                return Err(coordinates[0].error(format!("{} may not lie on `{symbol}`", spot.name)));
            }
            self.grid.spots.push(pos);
        }
        Ok(())
    }
}

/// The current line as exactly one number for each name, each with its column.
pub(super) fn numbers<R: Read>(lines: &Lines<R>, names: &[String]) -> Result<Vec<(usize, i64)>, ReadError> {
    let mut words = lines.words();
    let mut found = Vec::new();
    for name in names {
        let word =
            words.next().ok_or_else(|| lines.error(lines.end_column(), format!("{name} is missing")))?;
        let value = word.text.parse().map_err(|_| {
            let cause = match word.text.bytes().all(|byte| byte.is_ascii_digit()) {
                true => format!("{name} is too large: {}", quote(word.text)),
                false => format!("expected {name}, found {}", quote(word.text)),
            };
            lines.error(word.column, cause)
        })?;
        found.push((word.column, value));
    }
    match words.next() {
        None => Ok(found),
        Some(word) => {
            Err(lines.error(word.column, format!("extra {} after {}", quote(word.text), names.join(" and "))))
        }
    }
}
