//! Lists of the edits that may make one grid simpler. They see nothing of the input around it.
//!
//! A list that grows with the grid is lazy, since most of it may never be asked for.

use std::iter::{empty, once};
use std::ops::Range;

use super::steps::{LARGE, SMALL, doublings, halvings, pieces, simpler, spare_bands};
use crate::input::grid::{Axis, Cell, Grid, Pos};
use crate::input::sorting::sort_by_number;
use crate::input::span::rank;
use crate::input::{Alphabet, GridShape};
use crate::search::edit::GridEdit;

pub(super) type GridEdits<'a> = Box<dyn Iterator<Item = GridEdit> + Send + 'a>;

fn longest_side(grid: &Grid) -> usize {
    grid.rows.max(grid.cols)
}

fn crop((top, left): Pos, (rows, cols): (usize, usize)) -> GridEdit {
    GridEdit::Crop(top..top + rows, left..left + cols)
}

pub(super) fn layers<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    Box::new(spare_bands(grid.layers, *shape.layers.start()).map(GridEdit::DropLayers))
}

/// Small windows at the corners, smallest first: on a large grid these are the cheapest runs by far.
pub(super) fn corners<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let mut edits = Vec::new();
    for side in doublings(2).take_while(|side| 2 * side < longest_side(grid)) {
        let (rows, cols) = shape.clamp_size(side.min(grid.rows), side.min(grid.cols));
        let top = grid.rows - rows;
        let left = grid.cols - cols;
        for corner in [(0, 0), (top, left), (0, left), (top, 0)] {
            edits.push(crop(corner, (rows, cols)));
        }
    }
    Box::new(edits.into_iter())
}

/// Windows at the corners and strips along the edges, smallest first. A bug that needs one long side shows on a strip.
pub(super) fn windows<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    /// A window is at least this many times smaller than the grid.
    const LEAST_GAIN: usize = 8;
    let mut sizes = Vec::new();
    for side in doublings(1).take_while(|&side| side < longest_side(grid)) {
        for (rows, cols) in [(side, side), (side, grid.cols), (grid.rows, side)] {
            let (rows, cols) = shape.clamp_size(rows.min(grid.rows), cols.min(grid.cols));
            if LEAST_GAIN * rows * cols <= grid.rows * grid.cols {
                sizes.push((rows, cols));
            }
        }
    }
    sort_by_number(&mut sizes, &|(rows, cols)| (rows * cols) as i64);
    let mut edits = Vec::new();
    for (rows, cols) in sizes {
        edits.push(crop((0, 0), (rows, cols)));
        edits.push(crop((grid.rows - rows, grid.cols - cols), (rows, cols)));
    }
    Box::new(edits.into_iter())
}

/// Bands of 2^k or 3 * 2^k lines, at a few places. Without one, a tile keeps its place in a word or a vector,
/// and a pattern that repeats stays whole.
pub(super) fn round_bands<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    const PLACES: usize = 16;
    const PLACES_IF_LARGE: usize = 2;
    if grid.cells.len() <= SMALL || shape.square {
        return Box::new(empty());
    }
    let places = if grid.cells.len() > LARGE { PLACES_IF_LARGE } else { PLACES };
    let mut widths = Vec::new();
    for power in (0..=longest_side(grid).ilog2()).rev() {
        let round = 1 << power;
        widths.push(round + round / 2);
        widths.push(round);
    }
    let mut edits = Vec::new();
    for width in widths {
        for axis in Axis::BOTH {
            let len = grid.len_along(axis);
            if width >= len {
                continue;
            }
            for place in (0..=places).rev() {
                let start = (len - width) * place / places;
                edits.push(GridEdit::drop_lines(axis, start..start + width));
            }
        }
    }
    Box::new(edits.into_iter())
}

/// Drops each half of the rows or columns, each quarter and so on.
pub(super) fn bands<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let widths = halvings(longest_side(grid));
    if shape.square {
        return Box::new(widths.flat_map(|width| square_bands(grid.rows, width)));
    }
    Box::new(widths.flat_map(|width| {
        bands_along(Axis::Rows, grid.rows, width).chain(bands_along(Axis::Cols, grid.cols, width))
    }))
}

fn bands_along(axis: Axis, len: usize, width: usize) -> impl Iterator<Item = GridEdit> {
    let starts = if width < len { 0..len } else { 0..0 };
    // Two lines at once keep the parity that zigzags and mazes rest on, so try them everywhere.
    let step = if width == 2 { 1 } else { width };
    starts.step_by(step).map(move |start| GridEdit::drop_lines(axis, start..(start + width).min(len)))
}

/// Each band of rows goes with the same columns and with the last ones; or with each band of them, if there are few.
fn square_bands(side: usize, width: usize) -> impl Iterator<Item = GridEdit> {
    const FEW_BANDS: usize = 12;
    let are_few = side <= FEW_BANDS * width;
    pieces(side, width).flat_map(move |rows| {
        let Range { start: top, end: bottom } = rows;
        let last = side - rows.len();
        let is_tried =
            move |left: usize| left == top || left == last || (are_few && left.is_multiple_of(width));
        let lefts = (0..=last).filter(move |&left| is_tried(left));
        lefts.map(move |left| GridEdit::Drop(top..bottom, left..left + rows.len()))
    })
}

/// Renumbers the cells, and then fills the whole grid, each quarter of it and so on with a simple tile.
pub(super) fn blocks<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let longest = grid.height().max(grid.cols);
    let sides = once(longest).chain(halvings(longest)).filter(|&side| side > 1);
    let squares = sides.flat_map(|side| squares(grid, side));
    let fills = squares.flat_map(|(rows, cols)| fills(shape, grid, rows, cols));
    match shape.alphabet {
        Alphabet::Numbers(_) => Box::new(once(GridEdit::Renumber).chain(fills)),
        Alphabet::Tiles(_) => Box::new(fills),
    }
}

/// The rows and the columns of each.
fn squares(grid: &Grid, side: usize) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let width = grid.cols;
    pieces(grid.height(), side)
        .flat_map(move |rows| pieces(width, side).map(move |cols| (rows.clone(), cols)))
}

/// Those that make some cell of the block simpler.
fn fills(shape: &GridShape, grid: &Grid, rows: Range<usize>, cols: Range<usize>) -> Vec<GridEdit> {
    const SIMPLE_TILES: usize = 2;
    let mut edits = Vec::new();
    for cell in shape.common_cells().take(SIMPLE_TILES) {
        let is_simpler = |old: &Cell| rank(cell) < rank(*old);
        if rows.clone().any(|row| grid.row(row)[cols.clone()].iter().any(is_simpler)) {
            edits.push(GridEdit::Fill(rows.clone(), cols.clone(), cell));
        }
    }
    edits
}

pub(super) fn wide_blocks<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    const MOST_EDITS: usize = 120;
    Box::new(blocks(shape, grid).take(MOST_EDITS))
}

/// Makes each cell simpler, but leaves alone the tiles that occur at most once.
pub(super) fn cells<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let may_repeat = move |cell: Cell| shape.quota(cell).max > 1;
    Box::new(grid.positions().filter(move |&pos| may_repeat(grid[pos])).flat_map(move |pos| {
        let values = simpler(shape.alphabet.span(), grid[pos]);
        values.filter(move |&cell| may_repeat(cell)).map(move |cell| GridEdit::Set(pos, cell))
    }))
}

/// Turns the grid over, and moves each marker of a small one to each other cell.
pub(super) fn moves<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    let mut edits = vec![GridEdit::Transpose, GridEdit::Mirror(Axis::Cols), GridEdit::Mirror(Axis::Rows)];
    if grid.cells.len() <= SMALL {
        for from in shape.markers().filter_map(|marker| grid.find(marker)) {
            for to in grid.positions() {
                edits.push(GridEdit::Swap(from, to));
            }
        }
    }
    Box::new(edits.into_iter())
}

/// Drops each line that steps aside once on its way across the grid.
pub(super) fn seams<'a>(_: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    const MOST_CELLS: usize = 4 * SMALL;
    const WIDEST_STEP: usize = 2;
    if grid.cells.len() > MOST_CELLS {
        return Box::new(empty());
    }
    let mut edits = Vec::new();
    for axis in Axis::BOTH {
        let len = grid.len_along(axis);
        let across = grid.cells.len() / len;
        for before in 0..len {
            let near = before.saturating_sub(WIDEST_STEP)..len.min(before + WIDEST_STEP + 1);
            for after in near.filter(|&after| after != before) {
                for bend in 1..across {
                    edits.push(GridEdit::Seam { axis, before, bend, after });
                }
            }
        }
    }
    Box::new(edits.into_iter())
}

/// Each row and each column of a small grid.
pub(super) fn single_lines<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    if grid.cells.len() > SMALL {
        return Box::new(empty());
    }
    let is_single =
        |edit: &GridEdit| matches!(edit, GridEdit::Drop(rows, cols) if rows.len().max(cols.len()) == 1);
    Box::new(bands(shape, grid).filter(is_single))
}

/// Each dropped line together with one changed cell that may make up for it.
pub(super) fn pairs<'a>(shape: &'a GridShape, grid: &'a Grid) -> GridEdits<'a> {
    const MOST_CELLS: usize = SMALL / 2;
    const MOST_TILES: usize = 5;
    if grid.cells.len() > MOST_CELLS {
        return Box::new(empty());
    }
    let mut changes = Vec::new();
    for pos in grid.positions() {
        for cell in shape.common_cells().take(MOST_TILES) {
            if cell != grid[pos] {
                changes.push(GridEdit::Set(pos, cell));
            }
        }
    }
    Box::new(single_lines(shape, grid).flat_map(move |drop| {
        changes.clone().into_iter().map(move |change| GridEdit::both(change, drop.clone()))
    }))
}
