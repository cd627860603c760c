//! The styles that suit any puzzle.

use super::palette::Palette;
use crate::input::grid::{Cell, Grid, Pos, WAYS};
use crate::input::random::Random;
use crate::input::style::Canvas;

const OPEN: Cell = 0;
pub(super) const SOLID: Cell = 1;

pub(super) fn swarm(canvas: &mut Canvas) -> Grid {
    Palette::swarm(canvas.shape, canvas.random).fill(canvas)
}

pub(super) fn uniform(canvas: &mut Canvas) -> Grid {
    Palette::even(canvas.shape).fill(canvas)
}

pub(super) fn maze(canvas: &mut Canvas) -> Grid {
    const GAP_PERCENTS: [usize; 4] = [0, 0, 3, 10];
    let (mut plan, _) = carve_maze(canvas.rows, canvas.cols, canvas.random);
    let gaps = canvas.random.pick(&GAP_PERCENTS);
    scatter(&mut plan, OPEN, gaps, canvas.random);
    furnish(canvas, plan)
}

pub(super) fn corridors(canvas: &mut Canvas) -> Grid {
    let plan = if canvas.random.percent(50) {
        carve_snake(canvas.rows, canvas.cols)
    } else {
        carve_snake(canvas.cols, canvas.rows).transposed()
    };
    furnish(canvas, plan)
}

pub(super) fn open(canvas: &mut Canvas) -> Grid {
    mark_ends(canvas, Grid::filled(canvas.rows, canvas.cols, canvas.shape.alphabet.plain()))
}

pub(super) fn snake(canvas: &mut Canvas) -> Grid {
    let shape = canvas.shape;
    let plain = shape.alphabet.plain();
    let wall = shape.wall.or(shape.common_cells().nth(1)).unwrap_or(plain);
    let mut plan = carve_snake(canvas.rows, canvas.cols);
    for cell in &mut plan.cells {
        *cell = if *cell == SOLID { wall } else { plain };
    }
    mark_ends(canvas, plan)
}

pub(super) fn tiled(canvas: &mut Canvas) -> Grid {
    const LONGEST_PERIOD: usize = 4;
    let palette = Palette::swarm(canvas.shape, canvas.random);
    let height = canvas.random.between(1, LONGEST_PERIOD);
    let width = canvas.random.between(1, LONGEST_PERIOD);
    let motif = Grid::from_fn(height, width, |_| palette.draw(canvas.random));
    let has_open_ends = canvas.random.percent(50);
    Grid::from_fn(canvas.rows, canvas.cols, |(row, col)| {
        if has_open_ends && (row == 0 || row + 1 == canvas.rows) {
            canvas.shape.alphabet.plain()
        } else {
            motif[(row % height, col % width)]
        }
    })
}

/// A maze's one way between the corners, in plain tiles, with the markers at its ends.
pub(super) fn planted(canvas: &mut Canvas) -> Grid {
    const LEAST_WALL_PERCENT: usize = 30;
    const MOST_WALL_PERCENT: usize = 95;
    let (_, way) = carve_maze(canvas.rows, canvas.cols, canvas.random);
    let mut grid = swarm(canvas);
    if let Some(wall) = canvas.shape.wall {
        let walls = canvas.random.between(LEAST_WALL_PERCENT, MOST_WALL_PERCENT);
        scatter(&mut grid, wall, walls, canvas.random);
    }
    for pos in way {
        grid[pos] = canvas.shape.alphabet.plain();
    }
    mark_ends(canvas, grid)
}

/// Puts the tile into about that share of the cells.
fn scatter(grid: &mut Grid, tile: Cell, percent: usize, random: &mut Random) {
    for cell in &mut grid.cells {
        if random.percent(percent) {
            *cell = tile;
        }
    }
}

/// Turns a plan of open and solid cells into tiles: walls, and a floor that is more or less plain.
fn furnish(canvas: &mut Canvas, mut plan: Grid) -> Grid {
    const SWAPPED_PERCENT: usize = 40;
    const DECORATED_PERCENTS: [usize; 4] = [0, 0, 10, 40];
    const MARKED_PERCENT: usize = 70;
    let shape = canvas.shape;
    let palette = Palette::swarm(shape, canvas.random);
    let mut floor = shape.alphabet.plain();
    let mut wall = shape.wall.unwrap_or_else(|| Palette::even(shape).draw(canvas.random));
    // Some puzzles' routes run along the other tile, so without a known wall the two may swap.
    if shape.wall.is_none() && canvas.random.percent(SWAPPED_PERCENT) {
        std::mem::swap(&mut floor, &mut wall);
    }
    let decorated = canvas.random.pick(&DECORATED_PERCENTS);
    for cell in &mut plan.cells {
        *cell = if *cell == SOLID {
            wall
        } else if canvas.random.percent(decorated) {
            let tile = palette.draw(canvas.random);
            if tile == wall { floor } else { tile }
        } else {
            floor
        };
    }
    if canvas.random.percent(MARKED_PERCENT) { mark_ends(canvas, plan) } else { plan }
}

/// Puts the first two tiles that must occur into opposite corners.
fn mark_ends(canvas: &Canvas, mut grid: Grid) -> Grid {
    let needed = canvas.shape.quotas.iter().filter(|quota| quota.min > 0);
    for (quota, pos) in needed.zip([(0, 0), grid.bottom_right()]) {
        grid[pos] = quota.cell;
    }
    grid
}

/// A perfect maze of 0 (open) and 1 (solid), and its way from the top left to the bottom right.
pub fn carve_maze(rows: usize, cols: usize, random: &mut Random) -> (Grid, Vec<Pos>) {
    let mut plan = Grid::filled(rows, cols, SOLID);
    // Rooms lie in the even rows and columns, and doors between them.
    let last_row = (rows - 1) / 2 * 2;
    let last_col = (cols - 1) / 2 * 2;
    let mut trail = vec![(0, 0)];
    let mut way = trail.clone();
    plan[(0, 0)] = OPEN;
    while let Some(&room) = trail.last() {
        let Some([door, beyond]) = way_to_new_room(&plan, room, random.below(WAYS.len())) else {
            // Back out of this room and its door.
            trail.truncate(trail.len().saturating_sub(2));
            continue;
        };
        plan[door] = OPEN;
        plan[beyond] = OPEN;
        trail.extend([door, beyond]);
        if beyond == (last_row, last_col) {
            way.clone_from(&trail);
        }
    }
    // With an even number of rows or columns, the corner lies beyond the last room.
    for pos in [(rows - 1, last_col), (rows - 1, cols - 1)] {
        if way.last() != Some(&pos) {
            plan[pos] = OPEN;
            way.push(pos);
        }
    }
    (plan, way)
}

/// A door and the solid room beyond it. The ways are tried in turn, from that with the index `first`.
fn way_to_new_room(plan: &Grid, room: Pos, first: usize) -> Option<[Pos; 2]> {
    for turn in 0..WAYS.len() {
        let way = WAYS[(first + turn) % WAYS.len()];
        if let Some(door) = plan.next(room, way)
            && let Some(beyond) = plan.next(door, way)
            && plan[beyond] == SOLID
        {
            return Some([door, beyond]);
        }
    }
    None
}

/// Open rows (0) between solid ones (1), joined at alternate ends: about the longest route there is.
pub(super) fn carve_snake(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |(row, col)| {
        // The solid rows are the odd ones. Rows 1, 5, 9, ... have their gap on the right.
        let gap = if row % 4 == 1 { cols - 1 } else { 0 };
        if row % 2 == 0 || row + 1 == rows || col == gap { OPEN } else { SOLID }
    })
}

/// A snake along the diagonals, which turns at every step.
pub(super) fn carve_stairs(rows: usize, cols: usize) -> Grid {
    // Every third diagonal is a wall. They have their gaps by turns at the upper right end and at the lower left.
    Grid::from_fn(rows, cols, |(row, col)| match (row + col) % 6 {
        2 if row > 0 && col + 1 < cols => SOLID,
        5 if col > 0 && row + 1 < rows => SOLID,
        _ => OPEN,
    })
}
