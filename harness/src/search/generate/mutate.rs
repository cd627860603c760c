//! Small random edits of a grid, for hill climbs and for the shrinker's search.

use super::palette::Palette;
use crate::input::grid::{Grid, WAYS};
use crate::input::grid_shape::GridShape;
use crate::input::random::Random;

/// One to three edits that keep the size. The result needs [`GridShape::repair`].
pub(crate) fn mutate(shape: &GridShape, mut grid: Grid, random: &mut Random) -> Grid {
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
