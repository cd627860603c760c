//! Grids, inputs made of them, and the one order that says which is simpler.

use std::cmp::Ordering;
use std::ops::{Index, IndexMut, Range};

/// A tile's rank in its alphabet, or a number. Nearer to 0 is simpler.
pub type Cell = i32;

/// A row and a column, from 0 at the top left.
pub type Pos = (usize, usize);

/// The four changes of row and column that lead to a neighbour.
pub(crate) const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Rows,
    Cols,
}

/// One grid, with the numbers, positions and lists that come with it.
///
/// Its layers lie one below the other: a position's row counts through all of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) layers: usize,
    /// In one layer.
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) cells: Vec<Cell>,
    pub(crate) params: Vec<i64>,
    pub(crate) spots: Vec<Pos>,
    pub(crate) lists: Vec<Vec<Cell>>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { layers: 1, rows: 0, cols: 0, cells: vec![], params: vec![], spots: vec![], lists: vec![] }
    }
}

impl Grid {
    pub(crate) fn filled(rows: usize, cols: usize, cell: Cell) -> Self {
        Self { rows, cols, cells: vec![cell; rows * cols], ..Self::default() }
    }

    pub(crate) fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Pos) -> Cell) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        (0..rows).for_each(|row| cells.extend((0..cols).map(|col| cell((row, col)))));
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

    /// The number of rows in all layers.
    pub fn height(&self) -> usize {
        self.layers * self.rows
    }

    /// The size as `3x4`, or as `2x3x4` with two layers.
    pub fn dimensions(&self) -> String {
        let layers = if self.layers == 1 { String::new() } else { format!("{}x", self.layers) };
        format!("{layers}{}x{}", self.rows, self.cols)
    }

    /// The number of cells and list entries.
    pub(crate) fn values(&self) -> usize {
        self.cells.len() + self.lists.iter().map(Vec::len).sum::<usize>()
    }

    pub(crate) fn len_along(&self, axis: Axis) -> usize {
        match axis {
            Axis::Rows => self.rows,
            Axis::Cols => self.cols,
        }
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        positions(self.height(), self.cols)
    }

    pub(crate) fn pos_of(&self, index: usize) -> Pos {
        (index / self.cols, index % self.cols)
    }

    pub(crate) fn bottom_right(&self) -> Pos {
        (self.rows - 1, self.cols - 1)
    }

    /// The neighbour that way, or `None` off the grid.
    #[inline]
    pub(crate) fn next(&self, (row, col): Pos, (down, right): (isize, isize)) -> Option<Pos> {
        let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
        (row < self.height() && col < self.cols).then_some((row, col))
    }

    pub(crate) fn find(&self, cell: Cell) -> Option<Pos> {
        self.cells.iter().position(|&other| other == cell).map(|index| self.pos_of(index))
    }

    pub(crate) fn count(&self, cell: Cell) -> usize {
        self.cells.iter().filter(|&&other| other == cell).count()
    }

    /// The listed rows and columns of each layer. A position that loses its line moves to the nearest.
    pub(crate) fn select(&self, rows: &[usize], cols: &[usize]) -> Self {
        Self {
            spots: self.spots.iter().map(|&(row, col)| (nearest(rows, row), nearest(cols, col))).collect(),
            ..self.rearranged((rows.len(), cols.len()), |(row, col)| (rows[row], cols[col]))
        }
    }

    /// Layers of a new size, each cell taken from the same layer of this grid.
    fn rearranged(&self, (rows, cols): (usize, usize), source: impl Fn(Pos) -> Pos) -> Self {
        let mut cells = Vec::with_capacity(self.layers * rows * cols);
        for layer in self.cells.chunks(self.rows * self.cols) {
            for row in 0..rows {
                cells.extend(
                    (0..cols).map(|col| source((row, col))).map(|(row, col)| layer[row * self.cols + col]),
                );
            }
        }
        let (params, lists) = (self.params.clone(), self.lists.clone());
        Self { layers: self.layers, rows, cols, cells, params, spots: vec![], lists }
    }

    pub(crate) fn without_layers(&self, band: Range<usize>) -> Self {
        let (area, mut kept) = (self.rows * self.cols, self.clone());
        kept.cells.drain(band.start * area..band.end * area);
        Self { layers: self.layers - band.len(), ..kept }
    }

    /// The grid with only the listed lines along one axis.
    pub(crate) fn select_along(&self, axis: Axis, lines: impl Iterator<Item = usize>) -> Self {
        let all = |len| (0..len).collect::<Vec<_>>();
        let lines: Vec<_> = lines.collect();
        match axis {
            Axis::Rows => self.select(&lines, &all(self.cols)),
            Axis::Cols => self.select(&all(self.rows), &lines),
        }
    }

    pub(crate) fn without(&self, axis: Axis, band: Range<usize>) -> Self {
        self.select_along(axis, (0..self.len_along(axis)).filter(|line| !band.contains(line)))
    }

    pub(crate) fn mirrored(&self, axis: Axis) -> Self {
        self.select_along(axis, (0..self.len_along(axis)).rev())
    }

    pub(crate) fn transposed(&self) -> Self {
        Self {
            spots: self.spots.iter().map(|&(row, col)| (col, row)).collect(),
            ..self.rearranged((self.cols, self.rows), |(row, col)| (col, row))
        }
    }
}

/// The index of the listed line that is nearest to `line`.
pub(crate) fn nearest(lines: &[usize], line: usize) -> usize {
    (0..lines.len()).min_by_key(|&index| lines[index].abs_diff(line)).unwrap_or(0)
}

fn positions(rows: usize, cols: usize) -> impl Iterator<Item = Pos> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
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

/// What one run of a solution reads: one grid or several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub(crate) grids: Vec<Grid>,
}

impl Input {
    /// The grids, of which there is at least one.
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// The number of cells in all grids.
    pub fn cells(&self) -> usize {
        self.grids.iter().map(|grid| grid.cells.len()).sum()
    }

    /// The number of cells and list entries.
    pub(crate) fn values(&self) -> usize {
        self.grids.iter().map(Grid::values).sum()
    }

    pub(crate) fn with_grid(&self, index: usize, grid: Grid) -> Self {
        let (before, after) = (&self.grids[..index], &self.grids[index + 1..]);
        Self { grids: before.iter().cloned().chain([grid]).chain(after.iter().cloned()).collect() }
    }

    /// The total order of "simpler": fewer cells, shorter lists, fewer rows, plainer tiles, smaller parameters.
    pub(crate) fn cmp_complexity(&self, other: &Self) -> Ordering {
        let amounts = |input: &Self| (input.cells(), input.grids.len(), input.values());
        let size = |grid: &Grid| (grid.layers, grid.size());
        let cell_rank = |&cell: &Cell| rank(cell.into());
        let both = [self, other].map(|input| input.grids.iter());
        let [cells, other_cells] =
            both.clone().map(|grids| grids.flat_map(|grid| &grid.cells).map(cell_rank));
        let [params, other_params] =
            both.clone().map(|grids| grids.flat_map(|grid| &grid.params).map(|&param| rank(param)));
        let [spots, other_spots] = both.clone().map(|grids| grids.flat_map(|grid| &grid.spots));
        let [entries, other_entries] =
            both.map(|grids| grids.flat_map(|grid| &grid.lists).flatten().map(cell_rank));
        (amounts(self).cmp(&amounts(other)))
            .then_with(|| self.grids.iter().map(size).cmp(other.grids.iter().map(size)))
            .then_with(|| cells.clone().sum::<u64>().cmp(&other_cells.clone().sum()))
            .then_with(|| cells.cmp(other_cells))
            .then_with(|| params.cmp(other_params))
            .then_with(|| spots.cmp(other_spots))
            .then_with(|| entries.cmp(other_entries))
    }
}

impl From<Grid> for Input {
    fn from(grid: Grid) -> Self {
        Self { grids: vec![grid] }
    }
}

/// A number's place in 0, 1, -1, 2, -2, ...
pub(crate) fn rank(value: i64) -> u64 {
    value.unsigned_abs().saturating_mul(2) - u64::from(value > 0)
}
