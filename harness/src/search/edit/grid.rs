//! The edits of one grid.

use std::ops::Range;

use crate::input::grid::{Axis, Cell, Grid, Pos};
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
    Both {
        first: Box<Self>,
        second: Box<Self>,
    },
}

impl GridEdit {
    pub(crate) fn both(first: Self, second: Self) -> Self {
        Self::Both { first: Box::new(first), second: Box::new(second) }
    }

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
            Self::DropLayers(band) => {
                layers.drain(band.clone());
            }
            Self::Crop(kept_rows, kept_cols) => {
                rows = kept_rows.clone().collect();
                cols = kept_cols.clone().collect();
            }
            &Self::Double(row, col) => {
                if let Some(row) = row {
                    rows.insert(row, row);
                }
                if let Some(col) = col {
                    cols.insert(col, col);
                }
            }
            Self::Mirror(Axis::Rows) => rows.reverse(),
            Self::Mirror(Axis::Cols) => cols.reverse(),
            Self::Both { second, .. } => return second.lines(grid),
            _ => return None,
        }
        Some([layers, rows, cols])
    }

    /// The result needs repair.
    pub(super) fn change(&self, shape: &GridShape, mut grid: Grid) -> Option<Grid> {
        match self {
            Self::Drop(..) | Self::DropLayers(_) | Self::Crop(..) | Self::Double(..) | Self::Mirror(_) => {
                return select(shape, &grid, &self.lines(&grid)?);
            }
            &Self::Seam { axis, before, bend, after } => {
                return Some(without_seam(&grid, axis, before, bend, after));
            }
            Self::Fill(rows, cols, cell) => fill(shape, &mut grid, rows.clone(), cols.clone(), *cell),
            &Self::Set(pos, cell) => grid[pos] = cell,
            &Self::Swap(one, other) => grid.swap(one, other),
            Self::Renumber => renumber(&mut grid, shape.alphabet.plain()),
            Self::Transpose => return Some(grid.transposed()),
            Self::Both { first, second } => return second.change(shape, first.change(shape, grid)?),
        }
        Some(grid)
    }
}

fn without_seam(grid: &Grid, axis: Axis, before: usize, bend: usize, after: usize) -> Grid {
    let mut joined = grid.without(axis, before..before + 1);
    let rest = grid.without(axis, after..after + 1);
    for (row, col) in rest.positions() {
        let across = if axis == Axis::Rows { col } else { row };
        if across >= bend {
            joined[(row, col)] = rest[(row, col)];
        }
    }
    joined
}

fn fill(shape: &GridShape, grid: &mut Grid, rows: Range<usize>, cols: Range<usize>, cell: Cell) {
    for row in rows {
        for col in cols.clone() {
            if shape.quota(grid[(row, col)]).min == 0 {
                grid[(row, col)] = cell;
            }
        }
    }
}

fn renumber(grid: &mut Grid, first: Cell) {
    let mut used = grid.cells.clone();
    used.sort_unstable();
    used.dedup();
    for cell in &mut grid.cells {
        *cell = first.saturating_add(used.partition_point(|used| used < cell) as Cell);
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
    for quota in shape.quotas.iter().filter(|quota| quota.min > 0) {
        if kept.find(quota.cell).is_none()
            && let Some((row, col)) = grid.find(quota.cell)
        {
            // A position's row counts through all layers.
            let layer = nearest(layers, row / grid.rows);
            let row_in_layer = nearest(rows, row % grid.rows);
            let pos = (layer * rows.len() + row_in_layer, nearest(cols, col));
            if shape.quota(kept[pos]).min == 0 {
                kept[pos] = quota.cell;
            }
        }
    }
    Some(kept)
}

/// The index of the listed line that is nearest to `line`.
fn nearest(lines: &[usize], line: usize) -> usize {
    (0..lines.len()).min_by_key(|&index| lines[index].abs_diff(line)).unwrap_or(0)
}
