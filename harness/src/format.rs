//! How an input is written as judge text.

use std::fmt::Write;

use crate::alphabet::Alphabet;
use crate::grid::{Cell, Grid, Input};
use crate::shape::Shape;

/// A number on a line of its own kind, outside the grid's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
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
}

/// A run of lines in a grid's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    /// One line of numbers.
    Fields(Vec<Field>),
    /// One line for each row.
    Rows,
    /// One line of coordinates for each cell that holds the second of two tiles.
    Points {
        /// Whether the column comes before the row.
        col_first: bool,
        /// The number of the first row and column: 0 or 1.
        base: usize,
    },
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
pub struct Format {
    /// What surrounds the grids.
    pub batch: Batch,
    /// The lines of one grid. Sizes come before the cells, and the cells come once.
    pub sections: Vec<Section>,
    /// Whether a space stands between the cells of a row.
    pub spaced: bool,
}

impl Format {
    /// `N M`, then the rows.
    pub(crate) fn rows_then_cols(spaced: bool) -> Self {
        let sections = vec![Section::Fields(vec![Field::Rows, Field::Cols]), Section::Rows];
        Self { batch: Batch::Single, sections, spaced }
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
                    grid.cells.chunks(grid.cols).for_each(|row| self.write_row(text, shape, row))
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
        for (col, &cell) in row.iter().enumerate() {
            if self.spaced && col > 0 {
                text.push(' ');
            }
            match &shape.alphabet {
                Alphabet::Tiles(tiles) => match tiles[cell as usize].symbol.as_bytes() {
                    &[ascii] => text.push(char::from(ascii)),
                    _ => text.push_str(&tiles[cell as usize].symbol),
                },
                Alphabet::Numbers(_) => _ = write!(text, "{cell}"),
            }
        }
        text.push('\n');
    }
}

fn value(shape: &Shape, grid: &Grid, field: Field) -> i64 {
    let count = match field {
        Field::Param(index) => return grid.params[index],
        Field::Rows | Field::Side => grid.rows,
        Field::Cols => grid.cols,
        Field::SpotRow(index) => grid.spots[index].0 + shape.spots[index].base,
        Field::SpotCol(index) => grid.spots[index].1 + shape.spots[index].base,
        Field::PointCount => grid.cells.len() - grid.count(0),
    };
    count as i64
}

fn write_numbers(text: &mut String, numbers: impl IntoIterator<Item = i64>) {
    for (index, number) in numbers.into_iter().enumerate() {
        _ = write!(text, "{}{number}", if index == 0 { "" } else { " " });
    }
    text.push('\n');
}
