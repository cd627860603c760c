//! Bytes as a small grid, one for each cell, and the margins in which to embed it.
//!
//! One changed byte changes one cell, and a longer input is a larger grid, so a fuzzer's small steps stay small.

use std::ops::Range;

use arbitrary::Unstructured;
use gridiff_harness::history::History;
use gridiff_harness::input::{Axis, Cell, Grid, GridShape, Random};
use gridiff_harness::search::mutate;

use super::codec::Layout;
use super::edit::{Edit, paint};
use super::junctions::junctions;
use super::recipe::Recipe;
use super::sizes::any_magnitude;
use crate::builtin::Margins;
use crate::histories::SolverSet;

const WIDE: u8 = 224;
const NARROW_WIDTHS: u8 = 12;
const LONGEST_SIDE: usize = 256;

const GENERATED_SEEDS: usize = 32;

#[derive(Clone, Copy)]
enum Mutation {
    LeaveToFuzzer,
    NewGrid,
    AlignMargins,
    DropMargins,
    Transpose,
    DoubleLine,
    DropLines,
    EditRectangle,
    Junctions,
    /// One of those that serve any grid.
    General,
}

const MUTATIONS: [(Mutation, usize); 10] = [
    (Mutation::LeaveToFuzzer, 2),
    (Mutation::NewGrid, 2),
    (Mutation::AlignMargins, 2),
    (Mutation::DropMargins, 1),
    (Mutation::Transpose, 1),
    (Mutation::DoubleLine, 2),
    (Mutation::DropLines, 3),
    (Mutation::EditRectangle, 2),
    (Mutation::Junctions, 3),
    (Mutation::General, 5),
];

fn tiles(shape: &GridShape) -> Vec<Cell> {
    shape.alphabet.cells().filter(|&cell| shape.markers().all(|marker| marker != cell)).collect()
}

/// The grid of these bytes and the margins in which to embed it. Any bytes decode.
pub(crate) fn decode(shape: &GridShape, bytes: &[u8]) -> (Grid, Margins) {
    let mut bytes = Unstructured::new(bytes);
    let mut byte = || bytes.arbitrary::<u8>().unwrap_or(0);
    let narrow = byte();
    let wide = byte();
    let cols = if narrow >= WIDE {
        1 + usize::from(wide)
    } else {
        shape.cols.start() + usize::from(narrow % NARROW_WIDTHS)
    };
    let margins = Margins { left: byte().into(), right: byte().into(), top: byte().into() };
    let markers: Vec<_> =
        shape.markers().map(|marker| (marker, usize::from(byte()), usize::from(byte()))).collect();
    let cells = bytes.take_rest();
    let tiles = tiles(shape);
    let (_, cols) = shape.clamp_size(0, cols);
    let (rows, _) = shape.clamp_size(cells.len().div_ceil(cols).min(LONGEST_SIDE), cols);
    let paint = |rows: usize, cols: usize| {
        let cell = |(row, col)| cells.get(row * cols + col).map_or(0, |&byte: &u8| usize::from(byte));
        let mut grid = Grid::from_fn(rows, cols, |pos| tiles[cell(pos) % tiles.len()]);
        for &(marker, row, col) in &markers {
            let is_vacant = |&pos: &_| shape.is_free(&grid, pos) && tiles.contains(&grid[pos]);
            let pos = grid.scan(row % rows * cols + col % cols).find(is_vacant)?;
            grid[pos] = marker;
        }
        shape.repair(grid, |_| 0)
    };
    // A size without room for the markers grows until it has some.
    let grown = (0..LONGEST_SIDE).find_map(|more| paint(rows + more / 2, cols + more.div_ceil(2)));
    (grown.expect("a built-in puzzle has valid grids"), margins)
}

/// The bytes that decode to this grid and these margins, unless a side is longer than 256.
pub(crate) fn encode(shape: &GridShape, grid: &Grid, margins: Margins) -> Option<Vec<u8>> {
    let (last_row, last_col) = grid.bottom_right();
    if last_row >= LONGEST_SIDE || last_col >= LONGEST_SIDE {
        return None;
    }
    let narrow = match u8::try_from(grid.cols - shape.cols.start()) {
        Ok(narrow) if narrow < NARROW_WIDTHS => narrow,
        _ => WIDE,
    };
    let mut bytes = vec![narrow, last_col as u8];
    bytes.extend([margins.left, margins.right, margins.top].map(|margin| margin as u8));
    for marker in shape.markers() {
        let (row, col) = grid.find(marker)?;
        bytes.extend([row as u8, col as u8]);
    }
    let tiles = tiles(shape);
    for cell in &grid.cells {
        let index = tiles.iter().position(|tile| tile == cell).unwrap_or(0);
        bytes.push(index as u8);
    }
    Some(bytes)
}

/// Margins that put a column of the grid on the edge of a byte, a vector or a word, and often end the row on one.
fn aligning(grid: &Grid, random: &mut Random) -> Margins {
    const WORD: usize = 64;
    let edge: usize = random.pick(&[8, 16, 32, 64, 64, 64, 128, 192]);
    let left = edge.saturating_sub(random.below(grid.cols + 1));
    let to_edge = (WORD + random.below(3) - 1 - (left + grid.cols) % WORD) % WORD;
    Margins { top: random.below(4), left, right: random.pick(&[0, 1, to_edge]) }
}

fn random_grid(set: &SolverSet, random: &mut Random) -> Option<Grid> {
    let cells = any_magnitude(6, 127, random);
    Recipe::random(set, cells, random).grid(set)
}

/// Some of `len` lines, and the first of as many among `other_len`.
fn matching_lines(len: usize, other_len: usize, random: &mut Random) -> (Range<usize>, usize) {
    let count = random.between(1, len.min(other_len));
    let start = random.between(0, len - count);
    let other_start = random.between(0, other_len - count);
    (start..start + count, other_start)
}

fn repaired(shape: &GridShape, grid: Grid, margins: Margins, random: &mut Random) -> Option<Vec<u8>> {
    encode(shape, &shape.repair(grid, |len| random.below(len))?, margins)
}

/// The grid, and the grid inside its margins.
pub(crate) struct Grids;

impl Layout for Grids {
    fn suffix(&self) -> &'static str {
        ""
    }

    fn max_len(&self) -> usize {
        1024
    }

    fn decode(&self, set: &SolverSet, bytes: &[u8]) -> History {
        let (grid, margins) = decode(&set.shape, bytes);
        if margins == Margins::default() {
            return set.history_of([&grid]);
        }
        set.history_of([&grid, &set.embedded(&grid, margins)])
    }

    fn seeds(&self, set: &SolverSet, stored: &[Grid], random: &mut Random) -> Vec<Vec<u8>> {
        let generated: Vec<_> = (0..GENERATED_SEEDS).filter_map(|_| random_grid(set, random)).collect();
        let grids = stored.iter().chain(&generated);
        grids.filter_map(|grid| encode(&set.shape, grid, Margins::default())).collect()
    }

    fn mutate(&self, set: &SolverSet, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let shape = &set.shape;
        let (mut grid, mut margins) = decode(shape, bytes);
        let axis = random.pick(&[Axis::Rows, Axis::Cols]);
        let len = grid.len_along(axis);
        let line = random.below(len);
        match random.weighted(&MUTATIONS) {
            Mutation::LeaveToFuzzer => return None,
            Mutation::NewGrid => grid = random_grid(set, random)?,
            Mutation::AlignMargins => margins = aligning(&grid, random),
            Mutation::DropMargins => margins = Margins::default(),
            Mutation::Transpose => grid = grid.transposed(),
            Mutation::DoubleLine => grid = grid.select_along(axis, (0..=line).chain(line..len)),
            Mutation::DropLines if len > 1 => {
                let count = any_magnitude(1, len / 2, random);
                grid = grid.without(axis, line..line + count);
            }
            Mutation::EditRectangle => {
                let edit = Edit::random(grid.size(), random);
                edit.apply(set, &mut grid, random.byte().into());
            }
            Mutation::Junctions => grid = junctions(shape, random)?,
            Mutation::DropLines | Mutation::General => grid = mutate(shape, grid, random),
        }
        repaired(shape, grid, margins, random)
    }

    /// A rectangle of the other grid, pasted into this one.
    fn cross(&self, set: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let shape = &set.shape;
        let (mut grid, margins) = decode(shape, one);
        let (other, other_margins) = decode(shape, other);
        let (rows, from_row) =
            matching_lines(grid.len_along(Axis::Rows), other.len_along(Axis::Rows), random);
        let (cols, from_col) =
            matching_lines(grid.len_along(Axis::Cols), other.len_along(Axis::Cols), random);
        let top = rows.start;
        let left = cols.start;
        paint(shape, &mut grid, (rows, cols), |(row, col), _| {
            other[(from_row + row - top, from_col + col - left)]
        });
        repaired(shape, grid, random.pick(&[margins, margins, other_margins]), random)
    }
}
