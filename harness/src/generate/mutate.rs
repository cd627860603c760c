//! Small random edits, for hill climbs and for the shrinker's search.

use super::Palette;
use crate::grid::{Cell, Grid, WAYS};
use crate::random::Random;
use crate::shape::Shape;

/// One to three edits that keep the size. The result needs [`Shape::repair`].
pub(crate) fn mutate(shape: &Shape, mut grid: Grid, random: &mut Random) -> Grid {
    for _ in 0..random.pick(&[1, 1, 1, 2, 2, 3]) {
        let pos = grid.pos_of(random.below(grid.cells.len()));
        let anywhere = grid.pos_of(random.below(grid.cells.len()));
        let partner = match random.below(8) {
            0 if !grid.params.is_empty() => {
                let index = random.below(grid.params.len());
                grid.params[index] = random.notable(shape.params[index].span);
                continue;
            }
            1 if !grid.spots.is_empty() => {
                let index = random.below(grid.spots.len());
                grid.spots[index] = pos;
                continue;
            }
            2 => grid.next(pos, random.pick(&WAYS)),
            3 if !shape.quotas.is_empty() => grid.find(random.pick(&shape.quotas).cell),
            4 | 5 if grid.lists.iter().any(|entries| !entries.is_empty()) => {
                let index = random.below(grid.lists.len());
                let at = random.below(grid.lists[index].len());
                let value = random.within(shape.lists[index].alphabet(at, grid.size()).span());
                grid.lists[index].get_mut(at).into_iter().for_each(|entry| *entry = value as Cell);
                continue;
            }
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
