//! Arrays of two or three dimensions, in one flat buffer.

use std::ops::{Index, IndexMut, Range};

/// A tile's rank in its alphabet, or a number. Nearer to 0 is simpler.
pub type Cell = i64;

/// A row and a column, from 0 at the top left.
pub type Pos = (usize, usize);

/// The four changes of row and column that lead to a neighbour.
pub const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Rows,
    Cols,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Rows, Self::Cols];
}

/// Rows of cells.
///
/// Its layers lie one below the other: a position's row counts through all of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub layers: usize,
    /// In one layer.
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<Cell>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { layers: 1, rows: 0, cols: 0, cells: vec![] }
    }
}

impl Grid {
    pub fn filled(rows: usize, cols: usize, cell: Cell) -> Self {
        Self { rows, cols, cells: vec![cell; rows * cols], ..Self::default() }
    }

    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Pos) -> Cell) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell((row, col))));
        }
        Self { rows, cols, cells, ..Self::default() }
    }

    /// The same cells, cut into that many layers.
    pub(crate) fn folded(self, layers: usize) -> Self {
        Self { layers, rows: self.height() / layers, ..self }
    }

    /// The number of rows and of columns of a layer.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The number of layers, rows and columns.
    pub(crate) fn extent(&self) -> [usize; 3] {
        [self.layers, self.rows, self.cols]
    }

    /// The number of rows in all layers.
    pub fn height(&self) -> usize {
        self.layers * self.rows
    }

    /// The size as `3x4`, or as `2x3x4` with two layers.
    pub fn dimensions(&self) -> String {
        let layers = if self.layers == 1 { String::new() } else { format!("{}x", self.layers) };
        format!("{layers}{}x{}", self.rows, self.cols)
    }

    pub fn len_along(&self, axis: Axis) -> usize {
        match axis {
            Axis::Rows => self.rows,
            Axis::Cols => self.cols,
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        (0..self.height()).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub(crate) fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.cols..][..self.cols]
    }

    pub(crate) fn swap(&mut self, one: Pos, other: Pos) {
        (self[one], self[other]) = (self[other], self[one]);
    }

    /// Every position in reading order, from the cell with that index and round again.
    pub fn scan(&self, from: usize) -> impl Iterator<Item = Pos> + use<> {
        let len = self.cells.len();
        let cols = self.cols;
        (0..len).map(move |step| (from + step) % len).map(move |index| (index / cols, index % cols))
    }

    pub fn pos_of(&self, index: usize) -> Pos {
        (index / self.cols, index % self.cols)
    }

    pub fn bottom_right(&self) -> Pos {
        (self.rows - 1, self.cols - 1)
    }

    /// The neighbour that way, or `None` off the grid.
    #[inline]
    pub fn next(&self, (row, col): Pos, (down, right): (isize, isize)) -> Option<Pos> {
        let row = row.checked_add_signed(down)?;
        let col = col.checked_add_signed(right)?;
        if row < self.height() && col < self.cols { Some((row, col)) } else { None }
    }

    pub fn find(&self, cell: Cell) -> Option<Pos> {
        self.cells.iter().position(|&other| other == cell).map(|index| self.pos_of(index))
    }

    pub(crate) fn count(&self, cell: Cell) -> usize {
        self.cells.iter().filter(|&&other| other == cell).count()
    }

    /// The listed rows and columns of each layer.
    pub fn select(&self, rows: &[usize], cols: &[usize]) -> Self {
        self.rearranged((rows.len(), cols.len()), |(row, col)| (rows[row], cols[col]))
    }

    /// Layers of a new size, each cell taken from the same layer of this grid.
    fn rearranged(&self, (rows, cols): (usize, usize), source: impl Fn(Pos) -> Pos) -> Self {
        let mut cells = Vec::with_capacity(self.layers * rows * cols);
        for layer in self.cells.chunks(self.rows * self.cols) {
            for row in 0..rows {
                let sources = (0..cols).map(|col| source((row, col)));
                cells.extend(sources.map(|(row, col)| layer[row * self.cols + col]));
            }
        }
        Self { layers: self.layers, rows, cols, cells }
    }

    pub(crate) fn select_layers(&self, layers: &[usize]) -> Self {
        let area = self.rows * self.cols;
        let mut cells = Vec::with_capacity(layers.len() * area);
        for layer in layers {
            cells.extend_from_slice(&self.cells[layer * area..][..area]);
        }
        Self { layers: layers.len(), cells, ..*self }
    }

    /// The grid cut to these layers, rows and columns, or grown to them by repeating its last ones.
    pub(crate) fn resized(&self, [layers, rows, cols]: [usize; 3]) -> Self {
        let first = |len: usize, present: usize| Vec::from_iter((0..len).map(|line| line.min(present - 1)));
        self.select_layers(&first(layers, self.layers))
            .select(&first(rows, self.rows), &first(cols, self.cols))
    }

    /// The grid with only the listed lines along one axis.
    pub fn select_along(&self, axis: Axis, lines: impl Iterator<Item = usize>) -> Self {
        let all = |len| (0..len).collect::<Vec<_>>();
        let lines: Vec<_> = lines.collect();
        match axis {
            Axis::Rows => self.select(&lines, &all(self.cols)),
            Axis::Cols => self.select(&all(self.rows), &lines),
        }
    }

    pub fn without(&self, axis: Axis, band: Range<usize>) -> Self {
        self.select_along(axis, (0..self.len_along(axis)).filter(|line| !band.contains(line)))
    }

    pub fn mirrored(&self, axis: Axis) -> Self {
        self.select_along(axis, (0..self.len_along(axis)).rev())
    }

    pub fn transposed(&self) -> Self {
        self.rearranged((self.cols, self.rows), |(row, col)| (col, row))
    }
}

impl Index<Pos> for Grid {
    type Output = Cell;

    #[inline]
    fn index(&self, (row, col): Pos) -> &Cell {
        &self.cells[row * self.cols + col]
    }
}

impl IndexMut<Pos> for Grid {
    fn index_mut(&mut self, (row, col): Pos) -> &mut Cell {
        &mut self.cells[row * self.cols + col]
    }
}
