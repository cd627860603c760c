//! Positions that the input gives as coordinates lie on certain tiles.

use super::tuples::{Breach, Tuples};
use crate::input::grid::{Cell, Grid, Pos};
use crate::input::grid_shape::GridShape;

/// Where positions may lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Footing {
    /// What pictures and messages call the position.
    pub(crate) name: String,
    /// Any tile, if there are none.
    pub(crate) tiles: Vec<Cell>,
    /// The number of the first row and column.
    pub(crate) base: i64,
}

impl Footing {
    fn allows(&self, cell: Cell) -> bool {
        self.tiles.is_empty() || self.tiles.contains(&cell)
    }

    pub(crate) fn pos(&self, coordinates: &[i64]) -> Pos {
        ((coordinates[0] - self.base) as usize, (coordinates[1] - self.base) as usize)
    }

    fn coordinates(&self, (row, col): Pos) -> [i64; 2] {
        [row as i64 + self.base, col as i64 + self.base]
    }

    pub(crate) fn breach(&self, positions: &Tuples, grid: &Grid, shape: &GridShape) -> Option<Breach> {
        let cells = positions.iter().map(|coordinates| grid[self.pos(coordinates)]);
        let (at, cell) = cells.enumerate().find(|&(_, cell)| !self.allows(cell))?;
        Some(Breach { at, cause: format!("{} may not lie on `{}`", self.name, shape.alphabet.word(cell)) })
    }

    /// Moves each position on to the next cell on which it may lie, and makes one if there is none.
    pub(crate) fn repair(&self, positions: &Tuples, grid: &mut Grid, shape: &GridShape) -> Option<Vec<i64>> {
        let is_reachable = |&pos: &Pos| (positions.allows)(&self.coordinates(pos));
        let mut allowed: Vec<_> =
            grid.positions().filter(|&pos| self.allows(grid[pos])).filter(is_reachable).collect();
        if allowed.is_empty() {
            let (row, col) = self.pos(positions.iter().next()?);
            let is_spare = |&pos: &Pos| shape.is_free(grid, pos) && shape.quota(grid[pos]).min == 0;
            let pos = grid.scan(row * grid.cols + col).filter(is_spare).find(is_reachable)?;
            grid[pos] = self.tiles[0];
            allowed.push(pos);
        }
        let next = |from: Pos| allowed[allowed.partition_point(|&pos| pos < from) % allowed.len()];
        Some(positions.iter().flat_map(|coordinates| self.coordinates(next(self.pos(coordinates)))).collect())
    }
}
