//! Generator styles that know Marbles' rules.

use gridiff_harness::check::Order;
use gridiff_harness::input::{Canvas, Grid, Random, Style};

use super::faulty_search::{self, Slip};
use super::tiles::{BLUE, EMPTY, HOLE, MOST_TILTS, RED, WALL};

pub(super) const STYLES: &[Style] = &[
    Style { name: Style::PLANTED, about: "a board that takes several tilts", weight: 16, paint: planted },
    Style { name: "brink", about: "a board that takes ten tilts, or just more", weight: 2, paint: brink },
];

const WALL_PERCENT: usize = 25;
const PLANTED_EDITS_PER_CELL: usize = 1;
const BRINK_EDITS_PER_CELL: usize = 12;

fn planted(canvas: &mut Canvas) -> Grid {
    let tilts = canvas.random.between(2, MOST_TILTS);
    taking(canvas, tilts, PLANTED_EDITS_PER_CELL)
}

fn brink(canvas: &mut Canvas) -> Grid {
    let tilts = canvas.random.between(MOST_TILTS, MOST_TILTS + 2);
    taking(canvas, tilts, BRINK_EDITS_PER_CELL)
}

/// Edits a random board toward that many tilts. The general climb cannot see past the limit, where
/// the answer drops to -1.
fn taking(canvas: &mut Canvas, tilts: usize, edits_per_cell: usize) -> Grid {
    let Canvas { rows, cols, shape, ref mut random, .. } = *canvas;
    let inner = |random: &mut Random| (random.between(1, rows - 2), random.between(1, cols - 2));
    let mut grid = Grid::from_fn(rows, cols, |pos| {
        let is_border = shape.fixed_at((rows, cols), pos).is_some();
        if is_border || random.percent(WALL_PERCENT) { WALL } else { EMPTY }
    });
    for marker in [RED, BLUE, HOLE] {
        grid[inner(random)] = marker;
    }
    let Some(mut grid) = shape.repair(grid.clone(), |len| random.below(len)) else { return grid };
    let miss = |grid: &Grid| {
        faulty_search::search(grid, Slip::NoLimit, Order::USUAL).unwrap_or(0).abs_diff(tilts as i64)
    };
    let mut least = miss(&grid);
    for _ in 0..edits_per_cell * (rows - 2) * (cols - 2) {
        if least == 0 {
            break;
        }
        let mut edited = grid.clone();
        let one = inner(random);
        let other = inner(random);
        match grid[one] {
            EMPTY => edited[one] = WALL,
            WALL => edited[one] = EMPTY,
            marker => {
                edited[one] = grid[other];
                edited[other] = marker;
            }
        }
        let missed = miss(&edited);
        if missed <= least {
            grid = edited;
            least = missed;
        }
    }
    grid
}
