//! Small random edits of a grid, for hill climbs and for the shrinker's search.

use super::palette::Palette;
use crate::input::grid::{Grid, WAYS};
use crate::input::grid_shape::GridShape;
use crate::input::random::Random;

/// One to three edits that keep the size. The result needs [`GridShape::repair`].
pub fn mutate(shape: &GridShape, mut grid: Grid, random: &mut Random) -> Grid {
    for _ in 0..random.pick(&[1, 1, 1, 2, 2, 3]) {
        let pos = grid.pos_of(random.below(grid.cells.len()));
        let anywhere = grid.pos_of(random.below(grid.cells.len()));
        let partner = match random.below(8) {
            2 => grid.next(pos, random.pick(&WAYS)),
            3 if !shape.quotas.is_empty() => grid.find(random.pick(&shape.quotas).cell),
            _ if shape.quota(grid[pos]).max == 1 => Some(anywhere),
            _ => None,
        };
        match partner {
            Some(other) => (grid[pos], grid[other]) = (grid[other], grid[pos]),
            None if random.percent(25) && shape.quota(grid[anywhere]).max > 1 => grid[pos] = grid[anywhere],
            None => grid[pos] = Palette::even(shape).draw(random),
        }
    }
    grid
}

/// A grid of this size from the other's rows and columns: shifted round, or with some exchanged, and perhaps edited.
/// The result needs [`GridShape::repair`].
pub(super) fn relative(other: &Grid, size: (usize, usize), shape: &GridShape, random: &mut Random) -> Grid {
    let [rows, cols] = [(other.rows, size.0), (other.cols, size.1)].map(|(available, wanted)| {
        let shift = if random.percent(50) { random.below(available) } else { 0 };
        let mut lines: Vec<_> = (0..wanted).map(|line| (line + shift) % available).collect();
        (0..random.below(3)).for_each(|_| lines.swap(random.below(wanted), random.below(wanted)));
        lines
    });
    let grid = Grid::from_fn(size.0, size.1, |(row, col)| {
        shape.alphabet.span().clamp(other[(rows[row], cols[col])])
    });
    if random.percent(40) { mutate(shape, grid, random) } else { grid }
}
