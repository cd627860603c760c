//! The edits that may make a grid simpler, and the passes that list them.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::Range;

use crate::alphabet::{Alphabet, Span};
use crate::grid::{Axis, Cell, Grid, Pos, nearest, rank};
use crate::shape::Shape;

const AXES: [Axis; 2] = [Axis::Rows, Axis::Cols];

/// Above this many cells, the passes whose length is quadratic or worse are left out.
const SMALL: usize = 64;

/// Beyond this many cells a run costs more than many on tiny inputs.
pub(super) const LARGE: usize = 2500;

#[derive(Clone, Debug)]
pub(super) enum Edit {
    /// Removes these rows and these columns.
    Drop(Range<usize>, Range<usize>),
    DropLayers(Range<usize>),
    /// Removes these entries of a list.
    DropEntries(usize, Range<usize>),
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
    Param(usize, i64),
    Spot(usize, Pos),
    Entry {
        list: usize,
        at: usize,
        value: Cell,
    },
    Mirror(Axis),
    Transpose,
    Both(Box<(Edit, Edit)>),
}

pub(super) type Edits<'a> = Box<dyn Iterator<Item = Edit> + Send + 'a>;
pub(super) type Pass = for<'a> fn(&'a Shape, &'a Grid) -> Edits<'a>;

/// Passes that take about as many runs as the grid has cells, the most promising first.
pub(super) const CHEAP_PASSES: [Pass; 10] =
    [records, layers, corners, round_bands, bands, blocks, header, entries, cells, moves];

/// Passes whose few inputs are all far smaller than a large grid, and so cheap to run in any language.
pub(super) const BIG_CUTS: [Pass; 1] = [windows];

/// Passes that take a few hundred runs on any grid. On a large one, the first of the others would take all the time.
pub(super) const COARSE_PASSES: [Pass; 5] = [records, layers, corners, round_bands, wide_blocks];

/// Passes for when the cheap ones are stuck.
pub(super) const COSTLY_PASSES: [Pass; 2] = [seams, pairs];

impl Edit {
    pub(super) fn drop_lines(axis: Axis, band: Range<usize>) -> Self {
        match axis {
            Axis::Rows => Self::Drop(band, 0..0),
            Axis::Cols => Self::Drop(0..0, band),
        }
    }

    /// The edited grid, made valid again.
    pub(super) fn apply(&self, shape: &Shape, grid: &Grid) -> Option<Grid> {
        shape.repair(self.change(shape, Cow::Borrowed(grid))?, |_| 0)
    }

    /// A grid may be huge, so it is copied only for an edit in place.
    fn change(&self, shape: &Shape, mut grid: Cow<Grid>) -> Option<Grid> {
        let outside = |len: usize, band: &Range<usize>| {
            (0..len).filter(|line| !band.contains(line)).collect::<Vec<_>>()
        };
        match self {
            Self::Drop(rows, cols) => {
                return keep(shape, &grid, &outside(grid.rows, rows), &outside(grid.cols, cols));
            }
            Self::DropLayers(band) => return Some(drop_layers(shape, &grid, band)),
            Self::DropEntries(list, band) => _ = grid.to_mut().lists[*list].drain(band.clone()),
            Self::Crop(rows, cols) => {
                return keep(shape, &grid, &Vec::from_iter(rows.clone()), &Vec::from_iter(cols.clone()));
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
            &Self::Param(index, value) => grid.to_mut().params[index] = value,
            &Self::Spot(index, pos) => grid.to_mut().spots[index] = pos,
            &Self::Entry { list, at, value } => grid.to_mut().lists[list][at] = value,
            &Self::Mirror(axis) => return Some(grid.mirrored(axis)),
            Self::Transpose => return Some(grid.transposed()),
            Self::Both(edits) => return edits.1.change(shape, Cow::Owned(edits.0.change(shape, grid)?)),
        }
        Some(grid.into_owned())
    }
}

/// Selects lines. A needed tile that would be lost moves to the nearest cell that stays.
fn keep(shape: &Shape, grid: &Grid, rows: &[usize], cols: &[usize]) -> Option<Grid> {
    if !shape.allows_size(rows.len(), cols.len()) {
        return None;
    }
    let mut kept = grid.select(rows, cols);
    let moved =
        |(row, col): Pos| (row / grid.rows * rows.len() + nearest(rows, row % grid.rows), nearest(cols, col));
    rescue(shape, grid, &mut kept, moved);
    shape.lists.iter().zip(&mut kept.lists).for_each(|(list, entries)| list.follow(entries, rows, cols));
    Some(kept)
}

fn drop_layers(shape: &Shape, grid: &Grid, band: &Range<usize>) -> Grid {
    let mut kept = grid.without_layers(band.clone());
    let layer = band.start.min(kept.layers - 1);
    rescue(shape, grid, &mut kept, |(row, col)| (layer * grid.rows + row % grid.rows, col));
    kept
}

/// Puts back each needed tile that a smaller grid has lost.
fn rescue(shape: &Shape, grid: &Grid, kept: &mut Grid, moved: impl Fn(Pos) -> Pos) {
    for from in shape.quotas.iter().filter(|quota| quota.min > 0).filter_map(|quota| grid.find(quota.cell)) {
        let (cell, pos) = (grid[from], moved(from));
        if kept.find(cell).is_none() && shape.quota(kept[pos]).min == 0 {
            kept[pos] = cell;
        }
    }
}

/// `len / 2`, `len / 4`, ..., 1, rounded up.
fn halvings(len: usize) -> impl Iterator<Item = usize> + Clone {
    successors(Some(len), |&len| (len > 1).then(|| len.div_ceil(2))).skip(1)
}

fn pieces(len: usize, width: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    (0..len).step_by(width).map(move |start| start..(start + width).min(len))
}

/// All of `len`, then its halves, its quarters, and so on down to single items.
pub(crate) fn halving_bands(len: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(2 * len).filter(|&width| width > 0).flat_map(move |width| pieces(len, width))
}

/// Those of them that leave at least `least`.
fn spare_bands(len: usize, least: usize) -> impl Iterator<Item = Range<usize>> {
    halving_bands(len).filter(move |band| len - band.len() >= least)
}

fn records<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    Box::new(shape.lists.iter().zip(&grid.lists).enumerate().flat_map(|(index, (list, entries))| {
        let width = list.items.len();
        spare_bands(list.records(entries), *list.lens.start())
            .map(move |band| Edit::DropEntries(index, band.start * width..band.end * width))
    }))
}

fn layers<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    Box::new(spare_bands(grid.layers, *shape.layers.start()).map(Edit::DropLayers))
}

/// Small windows at the corners, smallest first: on a large grid these are the cheapest runs by far.
fn corners<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    let sides =
        successors(Some(2), |side| Some(side * 2)).take_while(|side| 2 * side < grid.rows.max(grid.cols));
    Box::new(sides.flat_map(|side| {
        let (rows, cols) = shape.clamp_size(side.min(grid.rows), side.min(grid.cols));
        let (top, left) = (grid.rows - rows, grid.cols - cols);
        [(0, 0), (top, left), (0, left), (top, 0)]
            .map(|(top, left)| Edit::Crop(top..top + rows, left..left + cols))
    }))
}

/// Windows at the corners and strips along the edges, smallest first. A bug that needs one long side shows on a strip.
fn windows<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    let sides =
        successors(Some(1), |side| Some(side * 2)).take_while(|side| *side < grid.rows.max(grid.cols));
    let sizes = sides.flat_map(|side| [(side, side), (side, grid.cols), (grid.rows, side)]);
    let mut sizes: Vec<_> =
        sizes.map(|(rows, cols)| shape.clamp_size(rows.min(grid.rows), cols.min(grid.cols))).collect();
    sizes.retain(|(rows, cols)| 8 * rows * cols <= grid.rows * grid.cols);
    sizes.sort_by_key(|(rows, cols)| rows * cols);
    Box::new(sizes.into_iter().flat_map(|(rows, cols)| {
        [(0, 0), (grid.rows - rows, grid.cols - cols)]
            .map(|(top, left)| Edit::Crop(top..top + rows, left..left + cols))
    }))
}

/// Bands of 2^k or 3 * 2^k lines, at a few places. Without one, a tile keeps its place in a word or a vector,
/// and a pattern that repeats stays whole.
fn round_bands<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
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
                .map(move |start| Edit::drop_lines(axis, start..start + width))
        })
    }))
}

pub(super) fn bands<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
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
                starts.map(move |start| Edit::Drop(rows.clone(), start..start + len))
            })
        }));
    }
    Box::new(widths.flat_map(move |width| {
        AXES.into_iter().flat_map(move |axis| {
            let len = grid.len_along(axis);
            // Two lines at once keep the parity that zigzags and mazes rest on, so try them everywhere.
            let starts = (0..len).step_by(if width == 2 { 1 } else { width }).filter(move |_| width < len);
            starts.map(move |start| Edit::drop_lines(axis, start..(start + width).min(len)))
        })
    }))
}

fn blocks<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    let longest = grid.height().max(grid.cols);
    let sides = [longest].into_iter().chain(halvings(longest)).filter(|&side| side > 1);
    let fills = sides.flat_map(move |side| {
        pieces(grid.height(), side).flat_map(move |rows| {
            pieces(grid.cols, side).flat_map(move |cols| {
                let rows = rows.clone();
                let is_change = {
                    let (rows, cols) = (rows.clone(), cols.clone());
                    move |&cell: &Cell| {
                        rows.clone().any(|row| {
                            cols.clone().any(|col| rank(grid[(row, col)].into()) > rank(cell.into()))
                        })
                    }
                };
                shape
                    .common_cells()
                    .take(2)
                    .filter(is_change)
                    .map(move |cell| Edit::Fill(rows.clone(), cols.clone(), cell))
            })
        })
    });
    Box::new(
        matches!(shape.alphabet, Alphabet::Numbers(_)).then_some(Edit::Renumber).into_iter().chain(fills),
    )
}

fn wide_blocks<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    Box::new(blocks(shape, grid).take(120))
}

/// Simpler values: the first few, then ever smaller steps down from the present one.
fn simpler(span: Span, value: i64) -> impl Iterator<Item = i64> {
    const FIRST_FEW: usize = 16;
    let few = span.values().take(if span.len() <= FIRST_FEW as u64 { FIRST_FEW } else { 3 });
    let steps =
        successors(Some((value - span.simplest()) / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    few.take_while(move |&few| few != value)
        .chain(steps.map(move |step| value - step).filter(move |_| span.len() > FIRST_FEW as u64))
}

fn header<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    let params = shape.params.iter().zip(&grid.params).enumerate();
    let params = params.flat_map(|(index, (param, &value))| {
        simpler(param.span, value).map(move |to| Edit::Param(index, to))
    });
    let spots = grid.spots.iter().enumerate().flat_map(|(index, &now)| {
        grid.positions().take_while(move |&pos| pos < now).take(SMALL).map(move |pos| Edit::Spot(index, pos))
    });
    Box::new(params.chain(spots))
}

fn entries<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    Box::new(grid.lists.iter().enumerate().flat_map(move |(list, entries)| {
        entries.iter().enumerate().flat_map(move |(at, &entry)| {
            simpler(shape.lists[list].alphabet(at, grid.size()).span(), entry.into())
                .map(move |value| Edit::Entry { list, at, value: value as Cell })
        })
    }))
}

fn cells<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    Box::new(grid.positions().flat_map(move |pos| {
        let values = simpler(shape.alphabet.span(), grid[pos].into()).map(|value| value as Cell);
        values
            .filter(move |&cell| shape.quota(cell).max > 1 && shape.quota(grid[pos]).max > 1)
            .map(move |cell| Edit::Set(pos, cell))
    }))
}

fn moves<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    let markers =
        shape.markers().filter_map(|marker| grid.find(marker)).filter(|_| grid.cells.len() <= SMALL);
    let swaps = markers.flat_map(|from| grid.positions().map(move |to| Edit::Swap(from, to)));
    Box::new([Edit::Transpose, Edit::Mirror(Axis::Cols), Edit::Mirror(Axis::Rows)].into_iter().chain(swaps))
}

fn seams<'a>(_: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    let axes = AXES.into_iter().filter(|_| grid.cells.len() <= 4 * SMALL);
    Box::new(axes.flat_map(|axis| {
        let (len, across) = (grid.len_along(axis), grid.cells.len() / grid.len_along(axis));
        let lines = (0..len).flat_map(move |before| {
            (before.saturating_sub(2)..len.min(before + 3)).map(move |after| (before, after))
        });
        let bent = lines.filter(|(before, after)| before != after);
        bent.flat_map(move |(before, after)| {
            (1..across).map(move |bend| Edit::Seam { axis, before, bend, after })
        })
    }))
}

/// Each dropped line together with one changed cell or parameter that may make up for it.
fn pairs<'a>(shape: &'a Shape, grid: &'a Grid) -> Edits<'a> {
    let is_single = |edit: &Edit| matches!(edit, Edit::Drop(rows, cols) if rows.len().max(cols.len()) == 1);
    let drops = bands(shape, grid).filter(is_single).filter(|_| grid.cells.len() <= SMALL);
    Box::new(drops.flat_map(move |drop| {
        let others = move |pos| {
            shape
                .common_cells()
                .take(5)
                .filter(move |&cell| cell != grid[pos])
                .map(move |cell| Edit::Set(pos, cell))
        };
        let sets = grid.positions().filter(|_| grid.cells.len() <= SMALL / 2).flat_map(others);
        let params =
            grid.params.iter().enumerate().map(|(index, value)| Edit::Param(index, value.saturating_sub(1)));
        params.chain(sets).map(move |first| Edit::Both(Box::new((first, drop.clone()))))
    }))
}
