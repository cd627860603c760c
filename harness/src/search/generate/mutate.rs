//! Small random edits of a grid, for hill climbs and for the shrinker's search.

use super::palette::Palette;
use crate::input::grid::{Grid, WAYS};
use crate::input::grid_shape::GridShape;
use crate::input::random::Random;

/// How often a changed cell copies another, and is not drawn anew.
const COPIED_PERCENT: usize = 25;

const EDIT_COUNTS: [usize; 6] = [1, 1, 1, 2, 2, 3];

#[derive(Clone, Copy)]
enum CellEdit {
    Change,
    SwapWithNeighbour,
    /// With the first of a tile that has a quota, such as the start.
    SwapWithCounted,
}

const CELL_EDITS: [CellEdit; 8] = {
    use CellEdit::*;
    [Change, Change, SwapWithNeighbour, SwapWithCounted, Change, Change, Change, Change]
};

/// One to three edits that keep the size. The result needs [`GridShape::repair`].
pub fn mutate(shape: &GridShape, mut grid: Grid, random: &mut Random) -> Grid {
    for _ in 0..random.pick(&EDIT_COUNTS) {
        let pos = grid.pos_of(random.below(grid.cells.len()));
        let anywhere = grid.pos_of(random.below(grid.cells.len()));
        let partner = match random.pick(&CELL_EDITS) {
            CellEdit::SwapWithNeighbour => grid.next(pos, random.pick(&WAYS)),
            CellEdit::SwapWithCounted if !shape.quotas.is_empty() => {
                grid.find(random.pick(&shape.quotas).cell)
            }
            // A tile that comes only once moves instead of changing.
            _ if shape.quota(grid[pos]).max == 1 => Some(anywhere),
            _ => None,
        };
        if let Some(other) = partner {
            grid.swap(pos, other);
        } else if random.percent(COPIED_PERCENT) && shape.quota(grid[anywhere]).max > 1 {
            grid[pos] = grid[anywhere];
        } else {
            grid[pos] = Palette::even(shape).draw(random);
        }
    }
    grid
}

/// A grid of this size from the other's rows and columns: shifted round, or with some exchanged, and perhaps edited.
/// The result needs [`GridShape::repair`].
pub(super) fn relative(
    other: &Grid,
    (height, width): (usize, usize),
    shape: &GridShape,
    random: &mut Random,
) -> Grid {
    const EDITED_PERCENT: usize = 40;
    let rows = related_lines(other.rows, height, random);
    let cols = related_lines(other.cols, width, random);
    let span = shape.alphabet.span();
    let grid = Grid::from_fn(height, width, |(row, col)| span.clamp(other[(rows[row], cols[col])]));
    if random.percent(EDITED_PERCENT) { mutate(shape, grid, random) } else { grid }
}

fn related_lines(available: usize, wanted: usize, random: &mut Random) -> Vec<usize> {
    const MOST_SWAPS: usize = 2;
    let shift = if random.percent(50) { random.below(available) } else { 0 };
    let mut lines: Vec<_> = (0..wanted).map(|line| (line + shift) % available).collect();
    for _ in 0..random.between(0, MOST_SWAPS) {
        lines.swap(random.below(wanted), random.below(wanted));
    }
    lines
}
