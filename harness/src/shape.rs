//! Which grids a puzzle allows, and how to make any grid one of them.

use std::ops::RangeInclusive;

use crate::alphabet::{Alphabet, Span};
use crate::grid::{Cell, Grid, Input, Pos};
use crate::list::List;

/// How often a tile occurs in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// The tile.
    pub cell: Cell,
    /// At least this often.
    pub min: usize,
    /// At most this often.
    pub max: usize,
}

impl Quota {
    pub(crate) fn once(cell: Cell) -> Self {
        Self { cell, min: 1, max: 1 }
    }
}

/// Cells that always hold the same tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Place {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Border,
}

impl Place {
    /// Whether the position is in this place, in a grid of that size.
    pub fn holds(self, (rows, cols): (usize, usize), (row, col): Pos) -> bool {
        let (top, bottom, left, right) = (row == 0, row + 1 == rows, col == 0, col + 1 == cols);
        match self {
            Self::TopLeft => top && left,
            Self::TopRight => top && right,
            Self::BottomLeft => bottom && left,
            Self::BottomRight => bottom && right,
            Self::Border => top || bottom || left || right,
        }
    }

    /// The name in messages and puzzle files.
    pub fn name(self) -> &'static str {
        match self {
            Self::TopLeft => "top-left",
            Self::TopRight => "top-right",
            Self::BottomLeft => "bottom-left",
            Self::BottomRight => "bottom-right",
            Self::Border => "border",
        }
    }
}

/// A number that comes with each grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// The statement's name for it.
    pub name: String,
    /// Its values.
    pub span: Span,
}

/// A position that comes with each grid, written as coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    /// The statement's name for it.
    pub name: String,
    /// The tiles on which it may lie; any if empty.
    pub on: Vec<Cell>,
    /// The number of the first row and column: 0 or 1.
    pub base: usize,
}

impl Spot {
    pub(crate) fn may_lie_on(&self, cell: Cell) -> bool {
        self.on.is_empty() || self.on.contains(&cell)
    }
}

/// The valid inputs of a puzzle, apart from how they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Grids in one input.
    pub grids: RangeInclusive<usize>,
    /// Layers in a grid. With more than one, there are no fixed cells and no positions.
    pub layers: RangeInclusive<usize>,
    /// Rows in a layer.
    pub rows: RangeInclusive<usize>,
    /// Columns in a grid.
    pub cols: RangeInclusive<usize>,
    /// Whether rows and columns are equal in number.
    pub square: bool,
    /// What cells hold.
    pub alphabet: Alphabet,
    /// The tile of which mazes are built, if one is known to block the way.
    pub wall: Option<Cell>,
    /// Limits on tile counts, at most one per tile.
    pub quotas: Vec<Quota>,
    /// Fixed cells. Where two places overlap, the first one counts.
    pub fixed: Vec<(Place, Cell)>,
    /// The numbers that come with a grid.
    pub params: Vec<Param>,
    /// The positions that come with a grid.
    pub spots: Vec<Spot>,
    /// The lists that come with a grid.
    pub lists: Vec<List>,
}

impl Shape {
    /// The most cells and list entries in one input, all its grids together. Inputs are held in memory.
    pub const MOST_VALUES: usize = 25_000_000;

    /// One grid of these sizes and cells, without further rules.
    pub fn new(rows: RangeInclusive<usize>, cols: RangeInclusive<usize>, alphabet: Alphabet) -> Self {
        Self {
            grids: 1..=1,
            layers: 1..=1,
            rows,
            cols,
            square: false,
            alphabet,
            wall: None,
            quotas: vec![],
            fixed: vec![],
            params: vec![],
            spots: vec![],
            lists: vec![],
        }
    }

    /// The number of cells in the largest grid.
    pub fn max_cells(&self) -> usize {
        self.rows.end().saturating_mul(*self.cols.end()).saturating_mul(*self.layers.end())
    }

    /// The cells and list entries that every input has at least, if its grids are of that size.
    pub fn least_values(&self, size: (usize, usize)) -> usize {
        let entries: usize = self.lists.iter().map(|list| list.lens.start() * list.items.len()).sum();
        self.grids.start().saturating_mul(self.least_cells(size) + entries)
    }

    /// The largest size at which an input need have no more than that many cells.
    pub(crate) fn largest_size(&self, cells: usize) -> (usize, usize) {
        let cap = cells.min(Self::MOST_VALUES / self.grids.start()) / self.layers.end();
        let (mut rows, mut cols) = (*self.rows.end(), *self.cols.end());
        while rows * cols > cap {
            let smaller = self.clamp_size(rows - rows.div_ceil(20), cols - cols.div_ceil(20));
            if smaller == (rows, cols) {
                break;
            }
            (rows, cols) = smaller;
        }
        (rows, cols)
    }

    /// The input of fewest grids of that size, with as many plain cells as the rules allow.
    pub(crate) fn plainest(&self, size: (usize, usize)) -> Option<Input> {
        let grid = self.plain_grid(*self.layers.start(), size)?;
        Some(Input { grids: vec![grid; *self.grids.start()] })
    }

    /// A grid with no tiles but those that the rules ask for, if they fit.
    fn plain_grid(&self, layers: usize, (rows, cols): (usize, usize)) -> Option<Grid> {
        self.repair(Grid::filled(layers * rows, cols, self.alphabet.plain()).folded(layers), |_| 0)
    }

    /// The cells that a grid has at least, if its layers are of that size.
    pub(crate) fn least_cells(&self, (rows, cols): (usize, usize)) -> usize {
        (self.layers.start() * rows * cols).max(self.needed_tiles())
    }

    /// How many cells of a grid the quotas claim.
    pub(crate) fn needed_tiles(&self) -> usize {
        self.quotas.iter().map(|quota| quota.min).sum()
    }

    pub(crate) fn allows_size(&self, rows: usize, cols: usize) -> bool {
        self.rows.contains(&rows) && self.cols.contains(&cols) && (!self.square || rows == cols)
    }

    /// The allowed size that is nearest to the given one.
    pub(crate) fn clamp_size(&self, rows: usize, cols: usize) -> (usize, usize) {
        let clamp = |len: usize, range: &RangeInclusive<usize>| len.clamp(*range.start(), *range.end());
        let rows = clamp(rows, &self.rows);
        (rows, if self.square { rows } else { clamp(cols, &self.cols) })
    }

    pub(crate) fn fixed_at(&self, size: (usize, usize), pos: Pos) -> Option<(Place, Cell)> {
        self.fixed.iter().copied().find(|(place, _)| place.holds(size, pos))
    }

    pub(crate) fn is_free(&self, grid: &Grid, pos: Pos) -> bool {
        self.fixed_at(grid.size(), pos).is_none()
    }

    pub(crate) fn quota(&self, cell: Cell) -> Quota {
        let unlimited = Quota { cell, min: 0, max: usize::MAX };
        self.quotas.iter().copied().find(|quota| quota.cell == cell).unwrap_or(unlimited)
    }

    /// The tiles that occur exactly once.
    pub(crate) fn markers(&self) -> impl Iterator<Item = Cell> {
        self.quotas.iter().filter(|quota| (quota.min, quota.max) == (1, 1)).map(|quota| quota.cell)
    }

    /// The cells that may occur any number of times, simplest first.
    pub(crate) fn common_cells(&self) -> impl Iterator<Item = Cell> {
        self.alphabet.cells().filter(|&cell| self.quota(cell).max == usize::MAX)
    }

    /// Whether any input obeys all rules, as far as the smallest and the largest size tell.
    pub fn has_room(&self) -> bool {
        let sides = (0..8).map(|more| self.clamp_size(self.rows.start() + more, self.cols.start() + more));
        let largest = (*self.layers.end(), (*self.rows.end(), *self.cols.end()));
        sides
            .map(|size| (*self.layers.start(), size))
            .chain([largest])
            .any(|(layers, size)| self.plain_grid(layers, size).is_some())
    }

    /// Whether the input obeys every rule of the shape.
    pub fn admits(&self, input: &Input) -> bool {
        self.grids.contains(&input.grids.len()) && input.grids.iter().all(|grid| self.admits_grid(grid))
    }

    pub(crate) fn admits_grid(&self, grid: &Grid) -> bool {
        let span = self.alphabet.span();
        self.layers.contains(&grid.layers)
            && self.allows_size(grid.rows, grid.cols)
            && grid.cells.iter().all(|&cell| span.contains(cell.into()))
            && self.fixed_cells(grid.size()).all(|(pos, cell)| grid[pos] == cell)
            && self.quotas.iter().all(|quota| (quota.min..=quota.max).contains(&grid.count(quota.cell)))
            && grid.params.len() == self.params.len()
            && self.params.iter().zip(&grid.params).all(|(param, &value)| param.span.contains(value))
            && grid.spots.len() == self.spots.len()
            && self.spots.iter().zip(&grid.spots).all(|(spot, &pos)| spot.may_lie_on(grid[pos]))
            && grid.lists.len() == self.lists.len()
            && self.lists.iter().zip(&grid.lists).all(|(list, entries)| list.admits(entries, grid.size()))
    }

    pub(crate) fn fixed_cells(&self, size: (usize, usize)) -> impl Iterator<Item = (Pos, Cell)> {
        (0..size.0).flat_map(move |row| self.fixed_in_row(size, row))
    }

    pub(crate) fn fixed_in_row(
        &self,
        (rows, cols): (usize, usize),
        row: usize,
    ) -> impl Iterator<Item = (Pos, Cell)> {
        let is_border =
            (row == 0 || row + 1 == rows) && self.fixed.iter().any(|fixed| fixed.0 == Place::Border);
        let on_edge = (0..cols).step_by(if is_border { 1 } else { (cols - 1).max(1) });
        on_edge.filter_map(move |col| Some(((row, col), self.fixed_at((rows, cols), (row, col))?.1)))
    }

    /// The valid grid that few changes make of this one, or `None` if its size has no room for one.
    ///
    /// `start_at(n)` picks the cell, below `n`, at which the search for a cell to change begins.
    pub(crate) fn repair(&self, mut grid: Grid, mut start_at: impl FnMut(usize) -> usize) -> Option<Grid> {
        if !self.allows_size(grid.rows, grid.cols) || grid.cells.len() < self.needed_tiles() {
            return None;
        }
        for (pos, cell) in self.fixed_cells(grid.size()) {
            grid[pos] = cell;
        }
        self.meet_quotas(&mut grid, &mut start_at)?;
        let known = grid.params.len();
        grid.params.extend(self.params.iter().skip(known).map(|param| param.span.simplest()));
        grid.spots.resize(self.spots.len(), (0, 0));
        for index in 0..self.spots.len() {
            self.settle_spot(&mut grid, index)?;
        }
        self.repair_lists(&mut grid);
        self.admits_grid(&grid).then_some(grid)
    }

    pub(crate) fn repair_lists(&self, grid: &mut Grid) {
        let size = grid.size();
        grid.lists.resize(self.lists.len(), vec![]);
        self.lists.iter().zip(&mut grid.lists).for_each(|(list, entries)| list.repair(entries, size));
    }

    fn meet_quotas(&self, grid: &mut Grid, start_at: &mut impl FnMut(usize) -> usize) -> Option<()> {
        let mut counts: Vec<usize> = self.quotas.iter().map(|quota| grid.count(quota.cell)).collect();
        let slot = |cell: Cell| self.quotas.iter().position(|quota| quota.cell == cell);
        for (index, quota) in self.quotas.iter().enumerate() {
            let is_met = |counts: &[usize]| (quota.min..=quota.max).contains(&counts[index]);
            if is_met(&counts) {
                continue;
            }
            let mut order = scan(grid, start_at(grid.cells.len()));
            while !is_met(&counts) {
                let (pos, new) = if counts[index] > quota.max {
                    let has_room =
                        |&cell: &Cell| slot(cell).is_none_or(|at| counts[at] < self.quotas[at].max);
                    let pos = order.find(|&pos| grid[pos] == quota.cell && self.is_free(grid, pos))?;
                    (pos, self.alphabet.cells().find(has_room)?)
                } else {
                    let is_spare = |cell: Cell| slot(cell).is_none_or(|at| counts[at] > self.quotas[at].min);
                    (order.find(|&pos| is_spare(grid[pos]) && self.is_free(grid, pos))?, quota.cell)
                };
                slot(grid[pos]).into_iter().for_each(|at| counts[at] -= 1);
                slot(new).into_iter().for_each(|at| counts[at] += 1);
                grid[pos] = new;
            }
        }
        Some(())
    }

    /// Moves a position on to the next cell on which it may lie, and makes one if there is none.
    fn settle_spot(&self, grid: &mut Grid, index: usize) -> Option<()> {
        let (spot, (row, col)) = (&self.spots[index], grid.spots[index]);
        let from = row * grid.cols + col;
        grid.spots[index] = match scan(grid, from).find(|&pos| spot.may_lie_on(grid[pos])) {
            Some(pos) => pos,
            None => {
                let pos = scan(grid, from)
                    .find(|&pos| self.is_free(grid, pos) && !grid.spots[..index].contains(&pos))?;
                grid[pos] = spot.on[0];
                pos
            }
        };
        Some(())
    }
}

/// Every position in reading order, from the cell with that index and round again.
pub(crate) fn scan(grid: &Grid, from: usize) -> impl Iterator<Item = Pos> + use<> {
    let (len, cols) = (grid.cells.len(), grid.cols);
    (0..len).map(move |step| (from + step) % len).map(move |index| (index / cols, index % cols))
}
