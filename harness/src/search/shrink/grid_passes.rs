//! Lists of the edits that may make one grid simpler. They see nothing of the input around it.

use std::iter::successors;

use super::steps::{LARGE, SMALL, halvings, pieces, simpler, spare_bands};
use crate::input::grid::{Axis, Cell, Grid};
use crate::input::span::rank;
use crate::input::{Alphabet, GridShape};
use crate::search::edit::GridEdit;

const AXES: [Axis; 2] = [Axis::Rows, Axis::Cols];

pub(super) type GridEdits<'a> = Box<dyn Iterator<Item = GridEdit> + Send + 'a>;

pub(super) fn layers<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    Box::new(spare_bands(grid.layers, *shape.layers.start()).map(GridEdit::DropLayers))
}

/// Small windows at the corners, smallest first: on a large grid these are the cheapest runs by far.
pub(super) fn corners<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let sides =
        successors(Some(2), |side| Some(side * 2)).take_while(|side| 2 * side < grid.rows.max(grid.cols));
    Box::new(sides.flat_map(|side| {
        let (rows, cols) = shape.clamp_size(side.min(grid.rows), side.min(grid.cols));
        let (top, left) = (grid.rows - rows, grid.cols - cols);
        [(0, 0), (top, left), (0, left), (top, 0)]
            .map(|(top, left)| GridEdit::Crop(top..top + rows, left..left + cols))
    }))
}

/// Windows at the corners and strips along the edges, smallest first. A bug that needs one long side shows on a strip.
pub(super) fn windows<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let sides =
        successors(Some(1), |side| Some(side * 2)).take_while(|side| *side < grid.rows.max(grid.cols));
    let sizes = sides.flat_map(|side| [(side, side), (side, grid.cols), (grid.rows, side)]);
    let mut sizes: Vec<_> =
        sizes.map(|(rows, cols)| shape.clamp_size(rows.min(grid.rows), cols.min(grid.cols))).collect();
    sizes.retain(|(rows, cols)| 8 * rows * cols <= grid.rows * grid.cols);
    sizes.sort_by_key(|(rows, cols)| rows * cols);
    Box::new(sizes.into_iter().flat_map(|(rows, cols)| {
        [(0, 0), (grid.rows - rows, grid.cols - cols)]
            .map(|(top, left)| GridEdit::Crop(top..top + rows, left..left + cols))
    }))
}

/// Bands of 2^k or 3 * 2^k lines, at a few places. Without one, a tile keeps its place in a word or a vector,
/// and a pattern that repeats stays whole.
pub(super) fn round_bands<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let longest = grid.rows.max(grid.cols);
    let widths = (0..=longest.ilog2()).rev().flat_map(|power| [3 << power >> 1, 1 << power]);
    let widths = widths.filter(move |_| grid.cells.len() > SMALL && !shape.square);
    let places = if grid.cells.len() > LARGE { 2 } else { 16 };
    Box::new(widths.flat_map(move |width| {
        AXES.into_iter().filter(move |&axis| width < grid.len_along(axis)).flat_map(move |axis| {
            let last = grid.len_along(axis) - width;
            (0..=places)
                .rev()
                .map(move |place| last * place / places)
                .map(move |start| GridEdit::drop_lines(axis, start..start + width))
        })
    }))
}

pub(super) fn bands<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let widths = halvings(grid.rows.max(grid.cols));
    if shape.square {
        return Box::new(widths.flat_map(move |width| {
            let bands = pieces(grid.rows, width);
            let is_few = grid.rows <= 12 * width;
            bands.clone().flat_map(move |rows| {
                let (first, len) = (rows.start, rows.len());
                let starts = (0..=grid.rows - len).filter(move |&start| {
                    start == first || is_few && start % width == 0 || start == grid.rows - len
                });
                starts.map(move |start| GridEdit::Drop(rows.clone(), start..start + len))
            })
        }));
    }
    Box::new(widths.flat_map(move |width| {
        AXES.into_iter().flat_map(move |axis| {
            let len = grid.len_along(axis);
            // Two lines at once keep the parity that zigzags and mazes rest on, so try them everywhere.
            let starts = (0..len).step_by(if width == 2 { 1 } else { width }).filter(move |_| width < len);
            starts.map(move |start| GridEdit::drop_lines(axis, start..(start + width).min(len)))
        })
    }))
}

pub(super) fn blocks<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let longest = grid.height().max(grid.cols);
    let sides = [longest].into_iter().chain(halvings(longest)).filter(|&side| side > 1);
    let fills = sides.flat_map(move |side| {
        pieces(grid.height(), side).flat_map(move |rows| {
            pieces(grid.cols, side).flat_map(move |cols| {
                let rows = rows.clone();
                let is_change = {
                    let (rows, cols) = (rows.clone(), cols.clone());
                    move |&cell: &Cell| {
                        rows.clone().any(|row| cols.clone().any(|col| rank(grid[(row, col)]) > rank(cell)))
                    }
                };
                shape
                    .common_cells()
                    .take(2)
                    .filter(is_change)
                    .map(move |cell| GridEdit::Fill(rows.clone(), cols.clone(), cell))
            })
        })
    });
    Box::new(
        matches!(shape.alphabet, Alphabet::Numbers(_)).then_some(GridEdit::Renumber).into_iter().chain(fills),
    )
}

pub(super) fn wide_blocks<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    Box::new(blocks(shape, grid).take(120))
}

pub(super) fn cells<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    Box::new(grid.positions().flat_map(move |pos| {
        let values = simpler(shape.alphabet.span(), grid[pos]);
        values
            .filter(move |&cell| shape.quota(cell).max > 1 && shape.quota(grid[pos]).max > 1)
            .map(move |cell| GridEdit::Set(pos, cell))
    }))
}

pub(super) fn moves<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let markers =
        shape.markers().filter_map(|marker| grid.find(marker)).filter(|_| grid.cells.len() <= SMALL);
    let swaps = markers.flat_map(|from| grid.positions().map(move |to| GridEdit::Swap(from, to)));
    Box::new(
        [GridEdit::Transpose, GridEdit::Mirror(Axis::Cols), GridEdit::Mirror(Axis::Rows)]
            .into_iter()
            .chain(swaps),
    )
}

pub(super) fn seams<'a>(_: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let axes = AXES.into_iter().filter(|_| grid.cells.len() <= 4 * SMALL);
    Box::new(axes.flat_map(|axis| {
        let (len, across) = (grid.len_along(axis), grid.cells.len() / grid.len_along(axis));
        let lines = (0..len).flat_map(move |before| {
            (before.saturating_sub(2)..len.min(before + 3)).map(move |after| (before, after))
        });
        let bent = lines.filter(|(before, after)| before != after);
        bent.flat_map(move |(before, after)| {
            (1..across).map(move |bend| GridEdit::Seam { axis, before, bend, after })
        })
    }))
}

/// Each row and each column of a small grid.
pub(super) fn single_lines<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let is_single =
        |edit: &GridEdit| matches!(edit, GridEdit::Drop(rows, cols) if rows.len().max(cols.len()) == 1);
    Box::new(bands(shape, grid).take_while(|_| grid.cells.len() <= SMALL).filter(is_single))
}

/// Each dropped line together with one changed cell that may make up for it.
pub(super) fn pairs<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    Box::new(single_lines(shape, grid).flat_map(move |drop| {
        let others = move |pos| {
            shape
                .common_cells()
                .take(5)
                .filter(move |&cell| cell != grid[pos])
                .map(move |cell| GridEdit::Set(pos, cell))
        };
        let sets = grid.positions().filter(|_| grid.cells.len() <= SMALL / 2).flat_map(others);
        sets.map(move |first| GridEdit::Both(Box::new((first, drop.clone()))))
    }))
}
