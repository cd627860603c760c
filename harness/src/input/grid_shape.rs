//! The rules of one grid, apart from the rest of its input. Styles, grid edits and fuzzers see no more than this.

use std::ops::RangeInclusive;

use super::alphabet::Alphabet;
use super::grid::{Cell, Grid, Pos};
use super::quota::{self, Quota};
use super::region::Region;

/// The sizes and cells that a grid may have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridShape {
    /// Layers in the grid.
    pub(crate) layers: RangeInclusive<usize>,
    /// Rows in a layer.
    pub rows: RangeInclusive<usize>,
    /// Columns.
    pub cols: RangeInclusive<usize>,
    /// Whether rows and columns are equal in number.
    pub square: bool,
    pub alphabet: Alphabet,
    /// The tile of which mazes are built, if one is known to block the way.
    pub wall: Option<Cell>,
    /// At most one for each tile.
    pub quotas: Vec<Quota>,
    /// Fixed cells of each layer. Where two regions overlap, the first one counts.
    pub(crate) fixed: Vec<(Region, Cell)>,
}

impl GridShape {
    /// One layer of these sizes and cells, without further rules.
    pub(crate) fn new(rows: RangeInclusive<usize>, cols: RangeInclusive<usize>, alphabet: Alphabet) -> Self {
        Self { layers: 1..=1, rows, cols, square: false, alphabet, wall: None, quotas: vec![], fixed: vec![] }
    }

    /// The number of cells in a grid with the most layers, rows and columns.
    pub fn max_cells(&self) -> usize {
        self.rows.end().saturating_mul(*self.cols.end()).saturating_mul(*self.layers.end())
    }

    /// The allowed sizes of a layer with exactly that many cells, fewest rows first.
    pub fn sizes_with(&self, cells: usize) -> impl Iterator<Item = (usize, usize)> + Send + use<> {
        let mut sizes = Vec::new();
        for rows in *self.rows.start()..=cells.min(*self.rows.end()) {
            if cells.is_multiple_of(rows) && self.allows_size(rows, cells / rows) {
                sizes.push((rows, cells / rows));
            }
        }
        sizes.into_iter()
    }

    /// How many cells of a grid the quotas claim.
    pub(crate) fn needed_tiles(&self) -> usize {
        self.quotas.iter().map(|quota| quota.min).fold(0, usize::saturating_add)
    }

    pub fn allows_size(&self, rows: usize, cols: usize) -> bool {
        self.rows.contains(&rows) && self.cols.contains(&cols) && (!self.square || rows == cols)
    }

    /// The allowed size that is nearest to the given one.
    pub fn clamp_size(&self, rows: usize, cols: usize) -> (usize, usize) {
        let clamp = |len: usize, range: &RangeInclusive<usize>| len.clamp(*range.start(), *range.end());
        let rows = clamp(rows, &self.rows);
        (rows, if self.square { rows } else { clamp(cols, &self.cols) })
    }

    /// What is fixed at this position of a grid whose layers have that size.
    pub fn fixed_at(&self, (rows, cols): (usize, usize), (row, col): Pos) -> Option<(Region, Cell)> {
        for &(region, cell) in &self.fixed {
            // Dividing is slow, and most grids have one layer.
            let row_in_layer = if row < rows { row } else { row % rows };
            if region.holds((rows, cols), (row_in_layer, col)) {
                return Some((region, cell));
            }
        }
        None
    }

    pub fn is_free(&self, grid: &Grid, pos: Pos) -> bool {
        self.fixed_at(grid.size(), pos).is_none()
    }

    pub fn fixed_cells(&self, [layers, rows, cols]: [usize; 3]) -> impl Iterator<Item = (Pos, Cell)> {
        let height = if self.fixed.is_empty() { 0 } else { layers * rows };
        (0..height).flat_map(move |row| self.fixed_in_row((rows, cols), row))
    }

    pub fn fixed_in_row(
        &self,
        (rows, cols): (usize, usize),
        row: usize,
    ) -> impl Iterator<Item = (Pos, Cell)> {
        let is_anywhere = self.fixed.iter().any(|(region, _)| region.reaches_inside(rows, row));
        // In most rows only the first and the last cell can be fixed.
        let step = if is_anywhere { 1 } else { (cols - 1).max(1) };
        (0..cols).step_by(step).filter_map(move |col| {
            let (_, cell) = self.fixed_at((rows, cols), (row, col))?;
            Some(((row, col), cell))
        })
    }

    pub fn quota(&self, cell: Cell) -> Quota {
        let unlimited = Quota { cell, min: 0, max: usize::MAX };
        self.quotas.iter().copied().find(|quota| quota.cell == cell).unwrap_or(unlimited)
    }

    /// The tiles that occur exactly once.
    pub fn markers(&self) -> impl Iterator<Item = Cell> {
        self.quotas.iter().filter(|quota| quota.min == 1 && quota.max == 1).map(|quota| quota.cell)
    }

    /// The cells that may occur any number of times, simplest first.
    pub fn common_cells(&self) -> impl Iterator<Item = Cell> {
        self.alphabet.cells().filter(|&cell| self.quota(cell).max == usize::MAX)
    }

    /// Whether the grid obeys every rule.
    pub(crate) fn admits(&self, grid: &Grid) -> bool {
        self.allows_size(grid.rows, grid.cols)
            && self.allows_cells(grid)
            && self.fixed_cells(grid.extent()).all(|(pos, cell)| grid[pos] == cell)
    }

    /// Whether the cells are of the alphabet and meet the quotas, wherever they stand.
    fn allows_cells(&self, grid: &Grid) -> bool {
        let span = self.alphabet.span();
        grid.cells.iter().all(|&cell| span.contains(cell))
            && self.quotas.iter().all(|quota| quota.allows(grid.count(quota.cell)))
    }

    /// The valid grid that few changes make of this one, or `None` if its size has no room for one.
    ///
    /// `start_at(n)` picks the cell, below `n`, at which the search for a cell to change begins.
    pub fn repair(&self, mut grid: Grid, mut start_at: impl FnMut(usize) -> usize) -> Option<Grid> {
        if !self.allows_size(grid.rows, grid.cols) || grid.cells.len() < self.needed_tiles() {
            return None;
        }
        if let Alphabet::Numbers(span) = self.alphabet {
            for cell in &mut grid.cells {
                *cell = span.clamp(*cell);
            }
        }
        for (pos, cell) in self.fixed_cells(grid.extent()) {
            grid[pos] = cell;
        }
        let (rows, cols) = grid.size();
        let is_free = |index: usize| self.fixed_at((rows, cols), (index / cols, index % cols)).is_none();
        quota::meet(&self.quotas, self.alphabet.span(), &mut grid.cells, is_free, &mut start_at)?;
        if self.allows_cells(&grid) { Some(grid) } else { None }
    }
}
