//! Which lines of a built-in puzzle's text are exactly what the judge writes.
//!
//! The solvers' strict parsers are held against this, so it shares no code with them.

use std::ops::Range;

use gridiff_harness::input::{Cell, Grid, GridShape, OVERSIZE, write_rows};

const NO_TILE: Cell = -1;

/// The text of a grid whose header is `N M` and whose tiles are one byte each.
pub(crate) struct Grammar {
    shape: GridShape,
    /// The bytes from one tile of a row to the next.
    pub(crate) pitch: usize,
    /// By byte.
    cells: [Cell; 256],
}

/// A text, line by line. A bad line is passed over, as if the next one were its correction.
#[derive(Default)]
pub(crate) struct Reading {
    /// The header's rows and columns, and where it lies.
    pub(crate) header: Option<((usize, usize), Range<usize>)>,
    pub(crate) bad_lines: Vec<BadLine>,
    /// What the good lines make, if that is a whole input.
    pub(crate) grid: Option<Grid>,
}

pub(crate) struct BadLine {
    pub(crate) bytes: Range<usize>,
    /// One more than the good lines before it.
    pub(crate) number: usize,
}

impl Reading {
    /// Whether the text is an input just as the judge writes it.
    pub(crate) fn is_clean(&self) -> bool {
        self.bad_lines.is_empty() && self.grid.is_some()
    }

    pub(crate) fn into_clean_grid(self) -> Option<Grid> {
        if self.bad_lines.is_empty() { self.grid } else { None }
    }

    /// The text that was read, without its bad lines.
    pub(crate) fn good_lines(&self, text: &[u8]) -> Vec<u8> {
        let mut good = Vec::with_capacity(text.len());
        let mut start = 0;
        for BadLine { bytes, .. } in &self.bad_lines {
            good.extend_from_slice(&text[start..bytes.start]);
            start = bytes.end;
        }
        good.extend_from_slice(&text[start..]);
        good
    }
}

/// The rows so far, and how often they hold the tile of each quota.
struct Rows {
    cells: Vec<Cell>,
    counts: Vec<usize>,
}

impl Grammar {
    pub(crate) fn new(shape: GridShape, spaced: bool) -> Self {
        let mut cells = [NO_TILE; 256];
        for cell in shape.alphabet.cells() {
            cells[usize::from(shape.alphabet.word(cell).as_bytes()[0])] = cell;
        }
        let pitch = if spaced { 2 } else { 1 };
        Self { shape, pitch, cells }
    }

    /// The tile that the judge writes as this byte.
    pub(crate) fn cell(&self, byte: u8) -> Option<Cell> {
        let cell = self.cells[usize::from(byte)];
        if cell == NO_TILE { None } else { Some(cell) }
    }

    /// The grid as the judge writes it.
    pub(crate) fn write(&self, grid: &Grid) -> String {
        let mut text = String::with_capacity(2 * grid.cells.len() + 16);
        let mut number = itoa::Buffer::new();
        text.extend([number.format(grid.rows), " "]);
        text.extend([number.format(grid.cols), "\n"]);
        write_rows(&mut text, &self.shape.alphabet, self.pitch > 1, &grid.cells, grid.cols);
        text
    }

    pub(crate) fn read(&self, text: &[u8]) -> Reading {
        let mut reading = Reading::default();
        let mut rows =
            Rows { cells: Vec::with_capacity(text.len()), counts: vec![0; self.shape.quotas.len()] };
        let mut start = 0;
        let mut number = 1;
        while start < text.len() {
            let end = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |at| start + at + 1);
            let bytes = start..end;
            let line = &text[start..end];
            start = end;
            let is_good = match (line.strip_suffix(b"\n"), &reading.header) {
                (None, _) => false,
                (Some(line), Some((size, _))) => self.take_row(&mut rows, *size, number - 2, line),
                (Some(line), None) => {
                    reading.header = self.size(line).map(|size| (size, bytes.clone()));
                    reading.header.is_some()
                }
            };
            if is_good {
                number += 1;
            } else {
                reading.bad_lines.push(BadLine { bytes, number });
            }
        }
        let has_needed_tiles =
            self.shape.quotas.iter().zip(&rows.counts).all(|(quota, &count)| count >= quota.min);
        if let Some(((height, cols), _)) = reading.header
            && rows.cells.len() == height * cols
            && has_needed_tiles
        {
            reading.grid = Some(Grid { rows: height, cols, cells: rows.cells, ..Grid::default() });
        }
        reading
    }

    fn size(&self, line: &[u8]) -> Option<(usize, usize)> {
        let side = |word: &str| if word.starts_with(['0', '+']) { None } else { word.parse::<usize>().ok() };
        let (rows, cols) = str::from_utf8(line).ok()?.split_once(' ')?;
        let rows = side(rows)?;
        let cols = side(cols)?;
        if rows.checked_mul(cols)? > OVERSIZE * self.shape.max_cells() {
            return None;
        }
        Some((rows, cols))
    }

    /// Adds the row if it is good.
    fn take_row(&self, rows: &mut Rows, size: (usize, usize), row: usize, line: &[u8]) -> bool {
        let before = rows.cells.len();
        let cols = size.1;
        if row >= size.0 || line.len() != (cols - 1) * self.pitch + 1 {
            return false;
        }
        // A fixed width lets these loops be vectorized.
        let (pairs, last) = if self.pitch == 1 { (&[][..], line) } else { line.as_chunks::<2>() };
        let cell = |byte: u8| self.cells[usize::from(byte)];
        rows.cells.extend(pairs.iter().map(|pair| cell(pair[0])));
        rows.cells.extend(last.iter().copied().map(cell));
        let cells = &rows.cells[before..];
        let count = |cell: Cell| cells.iter().filter(|&&other| other == cell).count();

        let is_spaced = pairs.iter().fold(true, |is_spaced, pair| is_spaced & (pair[1] == b' '));
        let has_fixed_tiles = self.shape.fixed_in_row(size, row).all(|((_, col), cell)| cells[col] == cell);
        let mut quotas = self.shape.quotas.iter().zip(&rows.counts);
        let meets_quotas = quotas.all(|(quota, earlier)| earlier + count(quota.cell) <= quota.max);

        let is_good = count(NO_TILE) == 0 && is_spaced && has_fixed_tiles && meets_quotas;
        if is_good {
            for (quota, total) in self.shape.quotas.iter().zip(&mut rows.counts) {
                *total += count(quota.cell);
            }
        } else {
            rows.cells.truncate(before);
        }
        is_good
    }
}
