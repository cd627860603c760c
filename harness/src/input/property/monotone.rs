//! Each row and each column of a grid is sorted.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::random::Random;

pub const MONOTONE: Definition =
    Definition { name: "monotone", member_kind: MemberKind::Grid, values: Values::None, declare };

fn declare(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    let [layers, ..] = &compiler.grid_mut(usage.members[0])?.extent;
    if *layers != 1.into() {
        return Err("a monotone grid has no layers".into());
    }
    compiler.require(Monotone, usage.members);
    Ok(())
}

#[derive(Debug)]
struct Monotone;

impl Property for Monotone {
    fn breach(&self, &View { values: ref cells, cols, .. }: &View) -> Option<Breach> {
        let at = (0..cells.len()).find(|&index| {
            let is_below_left = index % cols > 0 && cells[index] < cells[index - 1];
            let is_below_above = index >= cols && cells[index] < cells[index - cols];
            is_below_left || is_below_above
        })?;
        Some(Breach::new(at, "a row or a column is not sorted"))
    }

    /// Sorting the columns leaves sorted rows sorted.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut cells = view.values.clone();
        for row in cells.chunks_mut(view.cols) {
            row.sort_unstable();
        }
        for col in 0..view.cols {
            let mut column: Vec<_> = cells.chunks(view.cols).map(|row| row[col]).collect();
            column.sort_unstable();
            for (row, value) in cells.chunks_mut(view.cols).zip(column) {
                row[col] = value;
            }
        }
        Some(cells)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("Each row and each column of {} is sorted.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: CPP, arguments: vec![], complaint: "has a row or a column that is not sorted" }
    }
}

const CPP: &str = "\
for (Number index = 0; index < Number(grid.cells.size()); index++) {
    if (index % grid.cols > 0 && grid.cells[index] < grid.cells[index - 1]) return false;
    if (index >= grid.cols && grid.cells[index] < grid.cells[index - grid.cols]) return false;
}
return true;";
