//! Fuzzers' bytes to grids and back, in a layout of our own that never changes.
//!
//! docs/formats.md has the layout. One changed byte changes one cell, and a longer input is a larger grid,
//! so a fuzzer's small steps stay small. `arbitrary`'s derived layouts would change between its versions.

use arbitrary::Unstructured;

use crate::builtin::Margins;
use crate::grid::{Cell, Grid};
use crate::shape::{Shape, scan};

const WIDE: u8 = 224;
const NARROW_WIDTHS: u8 = 12;
const LONGEST_SIDE: usize = 256;

fn tiles(shape: &Shape) -> Vec<Cell> {
    shape.alphabet.cells().filter(|&cell| shape.markers().all(|marker| marker != cell)).collect()
}

/// The grid of these bytes and the margins in which to embed it. Any bytes decode.
pub(crate) fn decode(shape: &Shape, mut bytes: Unstructured) -> (Grid, Margins) {
    let mut byte = || bytes.arbitrary::<u8>().unwrap_or(0);
    let cols = match (byte(), byte()) {
        (WIDE.., wide) => 1 + usize::from(wide),
        (narrow, _) => shape.cols.start() + usize::from(narrow % NARROW_WIDTHS),
    };
    let margins = Margins { left: byte().into(), right: byte().into(), top: byte().into() };
    let markers: Vec<_> =
        shape.markers().map(|marker| (marker, usize::from(byte()), usize::from(byte()))).collect();
    let (cells, tiles) = (bytes.take_rest(), tiles(shape));
    let (_, cols) = shape.clamp_size(0, cols);
    let (rows, _) = shape.clamp_size(cells.len().div_ceil(cols).min(LONGEST_SIDE), cols);
    let paint = |rows: usize, cols: usize| {
        let cell = |(row, col)| cells.get(row * cols + col).map_or(0, |&byte: &u8| usize::from(byte));
        let mut grid = Grid::from_fn(rows, cols, |pos| tiles[cell(pos) % tiles.len()]);
        for &(marker, row, col) in &markers {
            let is_vacant = |&pos: &_| shape.is_free(&grid, pos) && tiles.contains(&grid[pos]);
            let pos = scan(&grid, row % rows * cols + col % cols).find(is_vacant)?;
            grid[pos] = marker;
        }
        shape.repair(grid, |_| 0)
    };
    // A size without room for the markers grows until it has some.
    let grown = (0..LONGEST_SIDE).find_map(|more| paint(rows + more / 2, cols + more.div_ceil(2)));
    (grown.expect("a built-in puzzle has valid grids"), margins)
}

/// The bytes that decode to this grid without margins, unless a side is longer than 256.
pub(crate) fn encode(shape: &Shape, grid: &Grid) -> Option<Vec<u8>> {
    let (last_row, last_col) = grid.bottom_right();
    let narrow = u8::try_from(grid.cols - shape.cols.start()).ok().filter(|&narrow| narrow < NARROW_WIDTHS);
    let mut bytes = vec![narrow.unwrap_or(WIDE), u8::try_from(last_col).ok()?, 0, 0, 0];
    u8::try_from(last_row).ok()?;
    for marker in shape.markers() {
        let (row, col) = grid.find(marker)?;
        bytes.extend([row as u8, col as u8]);
    }
    let tiles = tiles(shape);
    bytes.extend(grid.cells.iter().map(|cell| tiles.iter().position(|tile| tile == cell).unwrap_or(0) as u8));
    Some(bytes)
}
