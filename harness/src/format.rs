//! How an input is written as judge text.

use std::borrow::Borrow;
use std::fmt::Write;
use std::iter;

use crate::alphabet::Alphabet;
use crate::grid::{Cell, Grid, Input};
use crate::list::List;
use crate::shape::Shape;

/// A number on a line of its own kind, outside the grid's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The number of layers.
    Layers,
    /// The number of rows.
    Rows,
    /// The number of columns.
    Cols,
    /// The number of rows and of columns of a square grid.
    Side,
    /// The shape's parameter with this index.
    Param(usize),
    /// The row of the shape's position with this index.
    SpotRow(usize),
    /// The column of the shape's position with this index.
    SpotCol(usize),
    /// The number of lines in [`Section::Points`].
    PointCount,
    /// The number of records in the shape's list with this index.
    ListLen(usize),
}

/// How the records of a list are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Records {
    /// A line for each.
    Lines,
    /// All on one line.
    Words,
    /// All in one word, a character each. The list's length need not be stated.
    Letters,
}

/// A run of lines in a grid's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    /// One line of numbers.
    Fields(Vec<Field>),
    /// One line for each row, layer after layer.
    Rows,
    /// One line of coordinates for each cell that holds the second of two tiles.
    Points {
        /// Whether the column comes before the row.
        col_first: bool,
        /// The number of the first row and column: 0 or 1.
        base: usize,
    },
    /// The shape's list with this index.
    List(usize, Records),
}

/// How an input says how many grids it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Batch {
    /// It has one.
    Single,
    /// Its first line is their number.
    Counted,
    /// This line follows the last.
    Until(String),
}

/// The layout of a puzzle's judge text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// What surrounds the grids.
    pub batch: Batch,
    /// The lines of one grid. Sizes come before the cells, and the cells come once.
    pub sections: Vec<Section>,
    /// Whether a space stands between the cells of a row.
    pub spaced: bool,
    /// Whether a blank line follows the rows of each layer.
    pub gap: bool,
}

impl Format {
    /// One grid in these lines, without blank ones.
    pub fn new(sections: Vec<Section>, spaced: bool) -> Self {
        Self { batch: Batch::Single, sections, spaced, gap: false }
    }

    /// Whether a line has this number.
    pub fn states(&self, field: Field) -> bool {
        self.sections.iter().any(|section| matches!(section, Section::Fields(line) if line.contains(&field)))
    }

    /// `N M`, then the rows.
    pub(crate) fn rows_then_cols(spaced: bool) -> Self {
        Self::new(vec![Section::Fields(vec![Field::Rows, Field::Cols]), Section::Rows], spaced)
    }

    /// The input as the judge writes it.
    pub fn write(&self, shape: &Shape, input: &Input) -> String {
        let mut text = String::with_capacity(2 * input.cells() + 16);
        if self.batch == Batch::Counted {
            write_numbers(&mut text, [input.grids.len() as i64]);
        }
        for grid in &input.grids {
            self.write_grid(&mut text, shape, grid);
        }
        if let Batch::Until(last_line) = &self.batch {
            text.extend([last_line, "\n"]);
        }
        text
    }

    pub(crate) fn write_grid(&self, text: &mut String, shape: &Shape, grid: &Grid) {
        for section in &self.sections {
            match *section {
                Section::Fields(ref fields) => {
                    write_numbers(text, fields.iter().map(|&f| value(shape, grid, f)))
                }
                Section::Rows => {
                    for layer in grid.cells.chunks(grid.rows * grid.cols) {
                        self.write_rows(text, shape, layer, grid.cols);
                        text.extend(self.gap.then_some('\n'));
                    }
                }
                Section::List(index, records) => {
                    write_list(text, &shape.lists[index], &grid.lists[index], grid.size(), records)
                }
                Section::Points { col_first, base } => {
                    for (row, col) in grid.positions().filter(|&pos| grid[pos] != 0) {
                        let pair = if col_first { [col, row] } else { [row, col] };
                        write_numbers(text, pair.map(|line| (line + base) as i64));
                    }
                }
            }
        }
    }

    pub(crate) fn write_row(&self, text: &mut String, shape: &Shape, row: &[Cell]) {
        self.write_rows(text, shape, row, row.len());
    }

    fn write_rows(&self, text: &mut String, shape: &Shape, cells: &[Cell], cols: usize) {
        let gap = if self.spaced { " " } else { "" };
        match &shape.alphabet {
            // The fuzzers write every input, and filling in a line is much quicker than growing one.
            Alphabet::Tiles(tiles) if tiles.iter().all(|tile| tile.symbol.len() == 1) => {
                let bytes: Vec<_> = tiles.iter().map(|tile| tile.symbol.as_bytes()[0]).collect();
                let pitch = 1 + gap.len();
                let mut line = vec![b' '; pitch * cols - gap.len()];
                line.push(b'\n');
                for row in cells.chunks(cols) {
                    row.iter().enumerate().for_each(|(col, &cell)| line[pitch * col] = bytes[cell as usize]);
                    text.push_str(str::from_utf8(&line).expect("a symbol of one byte is ASCII"));
                }
            }
            alphabet => {
                for row in cells.chunks(cols) {
                    write_line(text, gap, row.iter().map(|&cell| (alphabet, cell)));
                }
            }
        }
    }
}

fn write_line(text: &mut String, gap: &str, cells: impl Iterator<Item = (impl Borrow<Alphabet>, Cell)>) {
    for (gap, (alphabet, cell)) in iter::once("").chain(iter::repeat(gap)).zip(cells) {
        match alphabet.borrow() {
            Alphabet::Tiles(tiles) => text.extend([gap, &tiles[cell as usize].symbol]),
            Alphabet::Numbers(_) => text.extend([gap, itoa::Buffer::new().format(cell)]),
        }
    }
    text.push('\n');
}

fn value(shape: &Shape, grid: &Grid, field: Field) -> i64 {
    let count = match field {
        Field::Param(index) => return grid.params[index],
        Field::Layers => grid.layers,
        Field::Rows | Field::Side => grid.rows,
        Field::Cols => grid.cols,
        Field::SpotRow(index) => grid.spots[index].0 + shape.spots[index].base,
        Field::SpotCol(index) => grid.spots[index].1 + shape.spots[index].base,
        Field::PointCount => grid.cells.len() - grid.count(0),
        Field::ListLen(index) => shape.lists[index].records(&grid.lists[index]),
    };
    count as i64
}

fn write_list(text: &mut String, list: &List, entries: &[Cell], size: (usize, usize), records: Records) {
    let mut line = |gap, entries: &[Cell]| {
        write_line(text, gap, entries.iter().enumerate().map(|(at, &entry)| (list.alphabet(at, size), entry)))
    };
    match records {
        Records::Lines => entries.chunks(list.items.len()).for_each(|record| line(" ", record)),
        Records::Words => line(" ", entries),
        Records::Letters => line("", entries),
    }
}

fn write_numbers(text: &mut String, numbers: impl IntoIterator<Item = i64>) {
    for (index, number) in numbers.into_iter().enumerate() {
        _ = write!(text, "{}{number}", if index == 0 { "" } else { " " });
    }
    text.push('\n');
}
