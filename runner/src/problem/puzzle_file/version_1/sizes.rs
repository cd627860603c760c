//! The sizes that a grid may have.

use gridiff_harness::input::{Input, Span};

use super::keys::GridKeys;
use super::values::lengths;
use crate::problem::puzzle_file::error::{Checked, error_at, require};

const MOST_CELLS: usize = Input::MOST_VALUES;

pub(super) struct GridSizes {
    pub(super) layers: Span,
    pub(super) rows: Span,
    pub(super) cols: Span,
}

impl GridSizes {
    pub(super) fn of(keys: &GridKeys) -> Checked<Self> {
        let (rows, cols) = match (&keys.side, &keys.rows, &keys.cols) {
            (Some(side), None, None) => (side, side),
            (None, Some(rows), Some(cols)) => (rows, cols),
            (Some(side), ..) => return Err(error_at(side, "give either `side`, or `rows` and `cols`")),
            _ => {
                return Err(error_at(
                    &keys.layout,
                    "the grid's size is missing: give `rows` and `cols`, or `side`",
                ));
            }
        };
        let mut sizes = Self {
            layers: Span { min: 1, max: 1 },
            rows: lengths(rows, 1..=MOST_CELLS)?,
            cols: lengths(cols, 1..=MOST_CELLS)?,
        };
        if let Some(layers) = &keys.layers {
            sizes.layers = lengths(layers, 1..=MOST_CELLS)?;
            let is_plain = keys.fixed.is_empty() && keys.positions.is_empty();
            require(is_plain, layers, "`layers` cannot go with `fixed` or `positions`")?;
        }
        require(
            sizes.most_cells() <= MOST_CELLS as i64,
            cols,
            format!("a grid may have at most {MOST_CELLS} cells"),
        )?;
        Ok(sizes)
    }

    pub(super) fn most_cells(&self) -> i64 {
        self.layers.max.saturating_mul(self.rows.max).saturating_mul(self.cols.max)
    }
}
