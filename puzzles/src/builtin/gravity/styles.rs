//! Generator styles that know Gravity's rules.

use gridiff_harness::input::{Canvas, Cell, Grid, Style};

use super::tiles::{BLOCK, CAPTAIN, DOCTOR, EMPTY};

pub(super) const STYLES: &[Style] = &[
    Style {
        name: Style::PLANTED,
        about: "a captain's ramble, with D where it takes most flips",
        weight: 26,
        paint: planted,
    },
    Style { name: "ratchet", about: "lanes that take a flip with every step", weight: 0, paint: ratchet },
    Style { name: "zigzag", about: "lanes that take a flip every other step", weight: 1, paint: zigzag },
    Style {
        name: "shafts",
        about: "long falls that can be entered from every row",
        weight: 0,
        paint: shafts,
    },
];

/// Scatters blocks, with enough of them on the edge rows to catch falls, and plants D in the cell
/// that a ramble of the captain reached last for the first time.
fn planted(canvas: &mut Canvas) -> Grid {
    const STEPS_PER_CELL: usize = 8;
    const WALK_PERCENT: usize = 75;
    /// Where he does not walk on, he flips this often, and otherwise turns round.
    const FLIP_PERCENT: usize = 70;
    let Canvas { rows, cols, ref mut random, .. } = *canvas;
    let inner = random.between(10, 45);
    let edge = random.pick(&[40, 70, 100]);
    let chance = |row| if row == 0 || row + 1 == rows { edge } else { inner };
    let mut grid =
        Grid::from_fn(rows, cols, |(row, _)| if random.percent(chance(row)) { BLOCK } else { EMPTY });
    let start = grid.pos_of(random.below(rows * cols));
    grid[start] = CAPTAIN;
    let mut is_reached = Grid::filled(rows, cols, 0);
    let mut at = start;
    let mut gravity = 1;
    let mut side = 1;
    let mut newest = start;
    for _ in 0..STEPS_PER_CELL * rows * cols {
        if is_reached[at] == 0 {
            is_reached[at] = 1;
            newest = at;
        }
        match grid.next(at, (gravity, 0)) {
            None => {
                at = start;
                gravity = 1;
            }
            Some(below) if grid[below] != BLOCK => at = below,
            Some(_) => match grid.next(at, (0, side)) {
                Some(to) if grid[to] != BLOCK && random.percent(WALK_PERCENT) => at = to,
                _ if random.percent(FLIP_PERCENT) => gravity = -gravity,
                _ => side = -side,
            },
        }
    }
    if newest != start {
        grid[newest] = DOCTOR;
    }
    grid
}

/// Lanes two cells high with teeth above and below, joined at alternate ends.
fn zigzag(canvas: &mut Canvas) -> Grid {
    let rows = canvas.rows;
    let cols = canvas.cols;
    let last_floor = (rows - 1) / 3 * 3;
    let grid = Grid::from_fn(rows, cols, |(row, col)| {
        let gap = if row % 2 == 1 { cols - 1 } else { 0 };
        let is_block = match row % 3 {
            0 => row == 0 || row == last_floor || col != gap,
            _ if col < 2 || col + 2 >= cols => false,
            1 => col % 4 == 0,
            _ => col % 4 == 2,
        };
        Cell::from(is_block)
    });
    let end = if last_floor % 2 == 1 { cols - 1 } else { 0 };
    with_markers(grid, (1.min(rows - 1), 0), (last_floor.saturating_sub(1), end))
}

/// Lanes one cell high with a pocket in every column, below and above in turn. At full size that makes
/// over 80,000 flips, more than 16 bits hold.
fn ratchet(canvas: &mut Canvas) -> Grid {
    let rows = canvas.rows;
    let cols = canvas.cols;
    let lanes = (rows.saturating_sub(2) / 3).max(1);
    let end = |lane: usize| if lane.is_multiple_of(2) { cols - 1 } else { 0 };
    let grid = Grid::from_fn(rows, cols, |(row, col)| {
        let lane = row.saturating_sub(1) / 3;
        // A shaft leads down from each lane's end. A pocket at its foot would throw the captain back up it.
        let is_below_shaft = lane > 0 && col == end(lane - 1);
        let is_empty = match row % 3 {
            _ if row == 0 || lane >= lanes => false,
            1 => col % 2 == 1 || is_below_shaft,
            2 => true,
            _ => (col % 2 == 0 && !is_below_shaft) || (lane + 1 < lanes && col == end(lane)),
        };
        Cell::from(!is_empty)
    });
    let captain = (2.min(rows - 1), 0);
    let doctor = ((3 * lanes - 1).min(rows - 1), end(lanes - 1));
    with_markers(grid, captain, doctor)
}

/// Shafts between ladders of ledges, and D walled in: a program that walks each fall anew is cubic.
fn shafts(canvas: &mut Canvas) -> Grid {
    let rows = canvas.rows;
    let cols = canvas.cols;
    let is_ledge = |row: usize, col: usize| matches!((col % 3, row % 4), (1, 2) | (2, 0)) && row + 2 < rows;
    let is_block = |row, col| row == 0 || row + 1 == rows || col + 1 == cols || is_ledge(row, col);
    let grid = Grid::from_fn(rows, cols, |(row, col)| Cell::from(is_block(row, col)));
    with_markers(grid, (1.min(rows - 1), 0), (rows - 1, cols - 1))
}

fn with_markers(mut grid: Grid, captain: (usize, usize), doctor: (usize, usize)) -> Grid {
    grid[captain] = CAPTAIN;
    grid[doctor] = DOCTOR;
    grid
}
