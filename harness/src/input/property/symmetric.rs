//! Each layer of a square grid equals its transpose.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::random::Random;

pub const SYMMETRIC: Definition =
    Definition { name: "symmetric", member_kind: MemberKind::Grid, values: Values::None, declare };

fn declare(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    let [_, rows, cols] = &compiler.grid_mut(usage.members[0])?.extent;
    if rows != cols {
        return Err("a symmetric grid has the same length twice, as in `G[N][N]`".into());
    }
    compiler.require(Symmetric, usage.members);
    Ok(())
}

#[derive(Debug)]
struct Symmetric;

impl Property for Symmetric {
    fn breach(&self, view: &View) -> Option<Breach> {
        let at = (0..view.values.len()).find(|&index| view.values[index] != upper_twin(view, index))?;
        Some(Breach::new(at, "the grid is not symmetric"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        Some((0..view.values.len()).map(|index| upper_twin(view, index)).collect())
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Contents
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("{} is symmetric.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: CPP, arguments: vec![], complaint: "is not symmetric" }
    }
}

/// Of the cell and the one across the diagonal, the value of that which is not below it.
fn upper_twin(view: &View, index: usize) -> i64 {
    let side = view.cols;
    let row = index / side % side;
    let col = index % side;
    let across = index - (row * side + col) + col * side + row;
    view.values[index.min(across)]
}

const CPP: &str = "\
for (Number index = 0; index < Number(grid.cells.size()); index++) {
    const Number row = index / grid.cols % grid.rows, col = index % grid.cols;
    if (grid.cells[index] != grid.cells[index + (col - row) * (grid.cols - 1)]) return false;
}
return true;";
