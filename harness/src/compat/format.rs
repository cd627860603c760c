//! How a grid problem is written, as puzzle files of version 1 state it.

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
}
