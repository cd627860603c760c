//! The edits of one grid.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::grid::{Axis, Cell, Grid, Pos, nearest};
use crate::input::grid_shape::GridShape;

#[derive(Clone, Debug)]
pub(crate) enum GridEdit {
    /// Removes these rows and these columns.
    Drop(Range<usize>, Range<usize>),
    DropLayers(Range<usize>),
    /// Keeps only these rows and these columns.
    Crop(Range<usize>, Range<usize>),
    /// Removes one cell from each line across the axis: from line `before` up to `bend`, then from `after`.
    Seam {
        axis: Axis,
        before: usize,
        bend: usize,
        after: usize,
    },
    /// Sets a block's cells, but for those that the shape needs.
    Fill(Range<usize>, Range<usize>, Cell),
    Set(Pos, Cell),
    Swap(Pos, Pos),
    /// Replaces each number by the simplest that keeps the order of all.
    Renumber,
    /// Repeats this row and this column.
    Double(Option<usize>, Option<usize>),
    Mirror(Axis),
    Transpose,
    Both(Box<(GridEdit, GridEdit)>),
}

impl GridEdit {
    pub(crate) fn drop_lines(axis: Axis, band: Range<usize>) -> Self {
        match axis {
            Axis::Rows => Self::Drop(band, 0..0),
            Axis::Cols => Self::Drop(0..0, band),
        }
    }

    /// The layers, rows and columns that make the edited grid, if the edit moves only whole ones.
    pub(super) fn lines(&self, grid: &Grid) -> Option<[Vec<usize>; 3]> {
        let [mut layers, mut rows, mut cols] = grid.extent().map(|len| Vec::from_iter(0..len));
        match self {
            Self::Drop(lost_rows, lost_cols) => {
                rows.drain(lost_rows.clone());
                cols.drain(lost_cols.clone());
            }
            Self::DropLayers(band) => _ = layers.drain(band.clone()),
            Self::Crop(kept_rows, kept_cols) => {
                (rows, cols) = (kept_rows.clone().collect(), kept_cols.clone().collect())
            }
            &Self::Double(row, col) => {
                row.into_iter().for_each(|row| rows.insert(row, row));
                col.into_iter().for_each(|col| cols.insert(col, col));
            }
            Self::Mirror(Axis::Rows) => rows.reverse(),
            Self::Mirror(Axis::Cols) => cols.reverse(),
            Self::Both(edits) => return edits.1.lines(grid),
            _ => return None,
        }
        Some([layers, rows, cols])
    }

    /// The result needs repair. A grid may be huge, so it is copied only for an edit in place.
    pub(super) fn change(&self, shape: &GridShape, mut grid: Cow<Grid>) -> Option<Grid> {
        match self {
            Self::Drop(..) | Self::DropLayers(_) | Self::Crop(..) | Self::Double(..) | Self::Mirror(_) => {
                return select(shape, &grid, &self.lines(&grid)?);
            }
            &Self::Seam { axis, before, bend, after } => {
                let (mut joined, rest) =
                    (grid.without(axis, before..before + 1), grid.without(axis, after..after + 1));
                let is_past_bend = |&(row, col): &Pos| bend <= if axis == Axis::Rows { col } else { row };
                rest.positions().filter(is_past_bend).for_each(|pos| joined[pos] = rest[pos]);
                return Some(joined);
            }
            Self::Fill(rows, cols, cell) => {
                for pos in rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col))) {
                    if shape.quota(grid[pos]).min == 0 {
                        grid.to_mut()[pos] = *cell;
                    }
                }
            }
            &Self::Set(pos, cell) => grid.to_mut()[pos] = cell,
            &Self::Swap(one, other) => {
                let grid = grid.to_mut();
                (grid[one], grid[other]) = (grid[other], grid[one]);
            }
            Self::Renumber => {
                let mut used = grid.cells.clone();
                used.sort_unstable();
                used.dedup();
                let first = shape.alphabet.plain();
                grid.to_mut().cells.iter_mut().for_each(|cell| {
                    *cell = first.saturating_add(used.partition_point(|used| used < cell) as Cell)
                });
            }
            Self::Transpose => return Some(grid.transposed()),
            Self::Both(edits) => return edits.1.change(shape, Cow::Owned(edits.0.change(shape, grid)?)),
        }
        Some(grid.into_owned())
    }
}

/// A needed tile that would be lost moves to the nearest cell that stays.
fn select(shape: &GridShape, grid: &Grid, [layers, rows, cols]: &[Vec<usize>; 3]) -> Option<Grid> {
    if !shape.allows_size(rows.len(), cols.len()) || !shape.layers.contains(&layers.len()) {
        return None;
    }
    let mut kept = grid.select(rows, cols);
    if layers.len() < grid.layers {
        kept = kept.select_layers(layers);
    }
    rescue(shape, grid, &mut kept, |(row, col)| {
        (nearest(layers, row / grid.rows) * rows.len() + nearest(rows, row % grid.rows), nearest(cols, col))
    });
    Some(kept)
}

/// Puts back each needed tile that a smaller grid has lost.
fn rescue(shape: &GridShape, grid: &Grid, kept: &mut Grid, moved: impl Fn(Pos) -> Pos) {
    for from in shape.quotas.iter().filter(|quota| quota.min > 0).filter_map(|quota| grid.find(quota.cell)) {
        let (cell, pos) = (grid[from], moved(from));
        if kept.find(cell).is_none() && shape.quota(kept[pos]).min == 0 {
            kept[pos] = cell;
        }
    }
}
