//! An input as a sequence of grids.

use std::any::Any;

use crate::input::value::Value;
use crate::input::{self, Input};

/// One grid, with the numbers, positions and lists that come with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) cells: input::Grid,
    /// Its record in a lowered shape, without the cells.
    record: Vec<Value>,
}

/// The place of the cells in such a record.
const CELLS: usize = 3;

impl Grid {
    pub(super) fn alone(cells: input::Grid) -> Self {
        let sizes = cells.extent().map(|len| Value::Scalar(len as i64));
        Self { cells, record: sizes.into_iter().chain([Value::Absent]).collect() }
    }

    /// The number of rows and of columns of a layer.
    pub fn size(&self) -> (usize, usize) {
        self.cells.size()
    }

    /// The number of rows in all layers.
    pub fn height(&self) -> usize {
        self.cells.height()
    }

    /// The size as `3x4`, or as `2x3x4` with two layers.
    pub fn dimensions(&self) -> String {
        self.cells.dimensions()
    }
}

impl Input {
    /// The grids, each with what comes with it.
    pub fn grids(&self) -> &[Grid] {
        let view: &dyn Any = &**self.view.get_or_init(|| {
            let lowered = self.record.get(1).into_iter().flat_map(Value::records).map(|record| {
                let cells = record.get(CELLS)?.as_grid()?.clone();
                Some(Grid {
                    cells,
                    record: [&record[..CELLS], &[Value::Absent], &record[CELLS + 1..]].concat(),
                })
            });
            let lowered = lowered.collect::<Option<Vec<_>>>().filter(|grids| !grids.is_empty());
            Box::new(
                lowered.unwrap_or_else(|| self.all_grids().into_iter().cloned().map(Grid::alone).collect()),
            )
        });
        view.downcast_ref::<Vec<Grid>>().expect("only this makes a view")
    }
}

impl From<Grid> for Input {
    fn from(Grid { cells, mut record }: Grid) -> Self {
        record[CELLS] = Value::Grid(Box::new(cells));
        Self::new(vec![Value::Scalar(1), Value::list(record.len(), record)])
    }
}
