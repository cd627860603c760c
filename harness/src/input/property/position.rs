//! Positions that the input gives as coordinates lie on certain tiles.

use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::{Expr, VarId};
use crate::input::grid::{Cell, Pos};
use crate::input::random::Random;
use crate::input::variable::ROOT;

/// For `S[r][c] in ".x"`.
pub(crate) fn declare(
    compiler: &mut Compiler,
    grid: VarId,
    [row, col]: [VarId; 2],
    tiles: Vec<Cell>,
) -> Compiled<()> {
    let schema = compiler.schema();
    let home = schema[grid].parent;
    let list = schema.holder(row);
    let is_beside_grid = list == home || list != ROOT && list != row && schema[list].parent == home;
    if row == col || schema.holder(col) != list || !is_beside_grid {
        let place = "in the grid's block or on lines that it repeats";
        return Err(format!("a position's two names must stand together, {place}"));
    }
    let base = compiler.first_number(row)?.min(compiler.first_number(col)?);
    let [_, rows, cols] = compiler.grid_mut(grid)?.extent.clone();
    for (coordinate, len) in [(row, rows), (col, cols)] {
        compiler.imply(Expr::Number(base.into()), Expr::Value(coordinate))?;
        compiler.imply(Expr::Value(coordinate), len + i128::from(base - 1))?;
    }
    compiler.require_on(Position { tiles, base }, vec![row, col], Some(grid));
    Ok(())
}

#[derive(Debug)]
pub(crate) struct Position {
    /// Those on which it may lie.
    pub(crate) tiles: Vec<Cell>,
    /// The number of the first row and column.
    base: i64,
}

impl Position {
    pub(crate) fn pos(&self, coordinates: &[i64]) -> Pos {
        ((coordinates[0] - self.base) as usize, (coordinates[1] - self.base) as usize)
    }

    fn coordinates(&self, (row, col): Pos) -> [i64; 2] {
        [row as i64 + self.base, col as i64 + self.base]
    }
}

impl Property for Position {
    fn breach(&self, view: &View) -> Option<Breach> {
        let (grid, shape) = view.grid.as_ref()?;
        for (at, coordinates) in view.tuples().enumerate() {
            let cell = grid[self.pos(coordinates)];
            if !self.tiles.contains(&cell) {
                return Some(Breach::new(
                    at,
                    format!("this position may not lie on `{}`", shape.alphabet.word(cell)),
                ));
            }
        }
        None
    }

    /// Moves each position on to the next cell on which it may lie, and makes one if there is none.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let first = self.pos(view.tuples().next()?);
        let is_in_bounds = |pos: Pos| (view.allows)(&self.coordinates(pos));
        let (grid, shape) = view.grid.as_mut()?;
        let mut allowed: Vec<Pos> =
            grid.positions().filter(|&pos| self.tiles.contains(&grid[pos]) && is_in_bounds(pos)).collect();
        if allowed.is_empty() {
            let is_spare = |pos: Pos| shape.is_free(grid, pos) && shape.quota(grid[pos]).min == 0;
            let pos =
                grid.scan(first.0 * grid.cols + first.1).find(|&pos| is_spare(pos) && is_in_bounds(pos))?;
            grid.to_mut()[pos] = self.tiles[0];
            allowed.push(pos);
        }
        let mut repaired = Vec::new();
        for coordinates in view.tuples() {
            let next = allowed.partition_point(|&pos| pos < self.pos(coordinates));
            repaired.extend(self.coordinates(allowed[next % allowed.len()]));
        }
        Some(repaired)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Structure
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        let tiles: Vec<_> = self.tiles.iter().map(|&tile| wording.symbol(tile)).collect();
        vec![format!(
            "The cell at ({}), counted from ${}$, is {}.",
            wording.names(),
            self.base,
            tiles.join(" or ")
        )]
    }

    fn cpp(&self) -> CppTest {
        let mut arguments = vec![Expr::Number(self.base.into())];
        arguments.extend(self.tiles.iter().map(|&tile| Expr::Number(tile.into())));
        CppTest { body: CPP, arguments, complaint: "lies on a wrong tile" }
    }
}

const CPP: &str = "\
const Number base = Number(arguments[0]);
for (const Numbers &place : tuples) {
    const Number cell = grid.cells[(place[0] - base) * grid.cols + place[1] - base];
    if (!std::count(arguments.begin() + 1, arguments.end(), cell)) return false;
}
return true;";
