//! A recipe's edits: changes to a rectangle that keep the grid's size.

use std::ops::Range;

use arbitrary::Unstructured;
use gridiff_harness::input::{Axis, Cell, Grid, GridShape, Pos, Random};

use super::codec::{next, next_array};
use super::sizes::{any_magnitude, near_edge};
use crate::histories::SolverSet;

#[derive(Clone, Copy)]
enum Kind {
    /// A rectangle of one tile; a thin one is a straight run.
    Fill,
    /// Turns the plain cells into the tile, which keeps the walls of a corridor.
    Repave,
    /// The same for some of them.
    Sprinkle,
    /// Paints the rectangle in another style.
    Patch,
    /// Repeats the rectangle all over the grid.
    Repeat,
    /// Walls with a gap at alternate ends, so that the route winds through whatever lies between them.
    Lanes(Axis),
    /// Moves a tile that occurs once.
    MoveMarker,
    Mirror,
}

/// By the first byte of an edit.
const KINDS: [Kind; 9] = [
    Kind::Fill,
    Kind::Repave,
    Kind::Sprinkle,
    Kind::Patch,
    Kind::Repeat,
    Kind::Lanes(Axis::Rows),
    Kind::Lanes(Axis::Cols),
    Kind::MoveMarker,
    Kind::Mirror,
];

/// How far a random rectangle reaches along one axis.
#[derive(Clone, Copy)]
enum Extent {
    Whole,
    OneLine,
    AnyLength,
}

const EXTENTS: [(Extent, usize); 3] = [(Extent::Whole, 1), (Extent::OneLine, 3), (Extent::AnyLength, 4)];

#[derive(Clone, Copy)]
pub(super) struct Edit {
    kind: u8,
    /// Picks the tile, style, marker or axis.
    choice: u8,
    /// The rectangle's row and column, and then its height and width less 1.
    place: [u16; 4],
}

impl Edit {
    pub(super) fn read(bytes: &mut Unstructured) -> Self {
        Self { kind: next(bytes), choice: next(bytes), place: next_array(bytes) }
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.kind, self.choice]);
        bytes.extend(self.place.iter().flat_map(|number| number.to_le_bytes()));
    }

    /// An edit for a grid of that size, often a straight run and often at a word's edge.
    pub(super) fn random((rows, cols): (usize, usize), random: &mut Random) -> Self {
        const NEAR_EDGE_PERCENT: usize = 30;
        const FILL_PERCENT: usize = 25;
        let (row, height) = random_span(rows, random);
        let (mut col, width) = random_span(cols, random);
        if random.percent(NEAR_EDGE_PERCENT) {
            let edge = near_edge(col, random);
            col = edge.saturating_sub(random.below(width)).min(cols - 1);
        }
        let kind = if random.percent(FILL_PERCENT) { 0 } else { random.below(KINDS.len()) };
        let place = [row, col, height - 1, width - 1].map(|number| number as u16);
        Self { kind: kind as u8, choice: random.byte(), place }
    }

    /// The result needs [`GridShape::repair`].
    pub(super) fn apply(&self, set: &SolverSet, grid: &mut Grid, seed: u64) {
        let shape = &set.shape;
        let choice = usize::from(self.choice);
        let [row, col, height, width] = self.place.map(usize::from);
        let span = |start: usize, extra: usize, len: usize| start % len..len.min(start % len + extra + 1);
        let rows = span(row, height, grid.rows);
        let cols = span(col, width, grid.cols);
        let corner = (rows.start, cols.start);
        let size = (rows.len(), cols.len());
        // Each edit has random numbers of its own, so that changing one leaves the others as they were.
        let mut random = Random::new(seed ^ ((row << 16 | col) as u64) << 32);
        let tiles: Vec<_> = shape.common_cells().collect();
        let tile = tiles[choice % tiles.len()];
        let plain = shape.alphabet.plain();
        match KINDS[usize::from(self.kind) % KINDS.len()] {
            Kind::Fill => paint(shape, grid, (rows, cols), |_, _| tile),
            Kind::Repave => paint(shape, grid, (rows, cols), |_, old| if old == plain { tile } else { old }),
            Kind::Sprinkle => {
                let one_in = random.pick(&[2, 4, 16, 64]);
                paint(shape, grid, (rows, cols), |_, old| {
                    if old == plain && random.below(one_in) == 0 { tile } else { old }
                });
            }
            Kind::Patch => {
                let styles = set.quick_styles();
                let size = shape.clamp_size(size.0, size.1);
                if let Some(patch) = set.paint(styles[choice % styles.len()], size, &mut random) {
                    paint(shape, grid, (rows, cols), |pos, _| patch[(pos.0 - corner.0, pos.1 - corner.1)]);
                }
            }
            Kind::Repeat => {
                let motif = grid.select(&Vec::from_iter(rows), &Vec::from_iter(cols));
                let all = (0..grid.rows, 0..grid.cols);
                paint(shape, grid, all, |(row, col), _| motif[(row % size.0, col % size.1)]);
            }
            Kind::Lanes(Axis::Rows) => build_lanes(shape, grid, Axis::Rows, height + 1),
            Kind::Lanes(Axis::Cols) => build_lanes(shape, grid, Axis::Cols, width + 1),
            Kind::MoveMarker => {
                let markers: Vec<_> = shape.markers().collect();
                if !markers.is_empty()
                    && let Some(from) = grid.find(markers[choice % markers.len()])
                {
                    let marker = grid[from];
                    grid[from] = grid[corner];
                    grid[corner] = marker;
                }
            }
            Kind::Mirror => *grid = grid.mirrored([Axis::Rows, Axis::Cols][choice % 2]),
        }
    }
}

/// A start among `len` lines, and a length, which may reach beyond them.
fn random_span(len: usize, random: &mut Random) -> (usize, usize) {
    let start = random.below(len);
    match random.weighted(&EXTENTS) {
        Extent::Whole => (0, len),
        Extent::OneLine => (start, 1),
        Extent::AnyLength => (start, any_magnitude(1, len, random)),
    }
}

/// Gives each cell of the rectangle a tile, by its position and its old one. No marker is lost or doubled.
pub(super) fn paint(
    shape: &GridShape,
    grid: &mut Grid,
    (rows, cols): (Range<usize>, Range<usize>),
    mut tile: impl FnMut(Pos, Cell) -> Cell,
) {
    let markers: Vec<_> = shape.markers().collect();
    for row in rows {
        for col in cols.clone() {
            let pos = (row, col);
            let new = tile(pos, grid[pos]);
            if !markers.contains(&grid[pos]) {
                grid[pos] = if markers.contains(&new) { shape.alphabet.plain() } else { new };
            }
        }
    }
}

fn build_lanes(shape: &GridShape, grid: &mut Grid, axis: Axis, lane_width: usize) {
    let wall = shape.wall.unwrap_or(shape.alphabet.plain());
    let plain = shape.alphabet.plain();
    let (lines, length) = if axis == Axis::Rows { grid.size() } else { (grid.cols, grid.rows) };
    for (index, line) in (lane_width..lines - 1).step_by(lane_width + 1).enumerate() {
        let gap = if index % 2 == 0 { length - 1 } else { 0 };
        let (place, gap) = match axis {
            Axis::Rows => ((line..line + 1, 0..length), (line, gap)),
            Axis::Cols => ((0..length, line..line + 1), (gap, line)),
        };
        paint(shape, grid, place, |pos, _| if pos == gap { plain } else { wall });
    }
}
