//! Straight corridors, each with one opening at one place on one side.
//!
//! The solvers pass a corridor at once, and must stop at each opening. In a random grid, an opening that they miss
//! seldom matters, since there is another way. Here the only way leaves each corridor through its side.

use gridiff_harness::input::{Cell, Grid, GridShape, Random};
use gridiff_harness::search::Palette;

const SIDES: [usize; 2] = [5, 16];
const LEGS: [usize; 2] = [3, 8];

/// How far a corridor may go on beyond its opening, to a dead end.
const MOST_OVERSHOOT: usize = 9;

/// How often an opening is some other tile than the plain one, and how often a further cell is.
const ODD_OPENING_PERCENT: usize = 20;
const ODD_CELL_PERCENTS: [usize; 4] = [0, 0, 3, 15];

/// A way from corner to corner. `None` if the puzzle has no walls.
pub(super) fn junctions(shape: &GridShape, random: &mut Random) -> Option<Grid> {
    let size = [random.between(SIDES[0], SIDES[1]), random.between(SIDES[0], SIDES[1])];
    let mut digger = Digger {
        grid: Grid::filled(size[0], size[1], shape.wall?),
        size,
        at: [0, 0],
        plain: shape.alphabet.plain(),
        palette: Palette::even(shape),
        odd_percent: random.pick(&ODD_CELL_PERCENTS),
    };
    // A wall that may be broken keeps two corridors apart only if it is two cells thick.
    let pitch = random.between(2, 3);
    let first_axis = random.below(2);
    let legs = random.between(LEGS[0], LEGS[1]);
    for leg in 0..legs {
        let axis = (first_axis + leg) % 2;
        let leads_to_goal = leg + 2 >= legs;
        let end = if leads_to_goal { size[axis] - 1 } else { random.below(size[axis]) / pitch * pitch };
        digger.dig(axis, end, random);
    }
    digger.grid[(0, 0)] = digger.plain;
    Some(digger.grid)
}

struct Digger {
    grid: Grid,
    size: [usize; 2],
    at: [usize; 2],
    plain: Cell,
    palette: Palette,
    odd_percent: usize,
}

impl Digger {
    /// Digs along an axis to `end` and somewhat beyond, and stays at `end`.
    fn dig(&mut self, axis: usize, end: usize, random: &mut Random) {
        let start = self.at[axis];
        let overshoot = random.below(MOST_OVERSHOOT + 1);
        let places: Vec<_> = if start < end {
            (start + 1..self.size[axis].min(end + overshoot + 1)).collect()
        } else {
            (end.saturating_sub(overshoot)..start).rev().collect()
        };
        for (index, place) in places.into_iter().enumerate() {
            self.at[axis] = place;
            let is_odd = random.percent(if index == 0 { ODD_OPENING_PERCENT } else { self.odd_percent });
            self.grid[(self.at[0], self.at[1])] = if is_odd { self.palette.draw(random) } else { self.plain };
        }
        self.at[axis] = end;
    }
}
