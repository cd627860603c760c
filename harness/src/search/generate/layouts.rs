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
    let (mut plan, _) = carve_maze(canvas.rows, canvas.cols, canvas.random);
    let gaps = canvas.random.pick(&[0, 0, 3, 10]);
    plan.cells.iter_mut().filter(|_| canvas.random.percent(gaps)).for_each(|cell| *cell = OPEN);
    furnish(canvas, plan)
}

pub(super) fn corridors(canvas: &mut Canvas) -> Grid {
    let plan = match canvas.random.percent(50) {
        true => carve_snake(canvas.rows, canvas.cols),
        false => carve_snake(canvas.cols, canvas.rows).transposed(),
    };
    furnish(canvas, plan)
}

pub(super) fn open(canvas: &mut Canvas) -> Grid {
    mark_ends(canvas, Grid::filled(canvas.rows, canvas.cols, canvas.shape.alphabet.plain()))
}

pub(super) fn snake(canvas: &mut Canvas) -> Grid {
    let (shape, mut plan) = (canvas.shape, carve_snake(canvas.rows, canvas.cols));
    let plain = shape.alphabet.plain();
    let wall = shape.wall.or(shape.common_cells().nth(1)).unwrap_or(plain);
    plan.cells.iter_mut().for_each(|cell| *cell = if *cell == SOLID { wall } else { plain });
    mark_ends(canvas, plan)
}

pub(super) fn tiled(canvas: &mut Canvas) -> Grid {
    let palette = Palette::swarm(canvas.shape, canvas.random);
    let (height, width) = (canvas.random.between(1, 4), canvas.random.between(1, 4));
    let motif = Grid::from_fn(height, width, |_| palette.draw(canvas.random));
    let has_open_ends = canvas.random.percent(50);
    Grid::from_fn(canvas.rows, canvas.cols, |(row, col)| {
        match has_open_ends && (row == 0 || row + 1 == canvas.rows) {
            true => canvas.shape.alphabet.plain(),
            false => motif[(row % height, col % width)],
        }
    })
}

/// A maze's one way between the corners, in plain tiles, with the markers at its ends.
pub(super) fn planted(canvas: &mut Canvas) -> Grid {
    let (_, way) = carve_maze(canvas.rows, canvas.cols, canvas.random);
    let mut grid = swarm(canvas);
    if let Some(wall) = canvas.shape.wall {
        let walls = canvas.random.between(30, 95);
        grid.cells.iter_mut().filter(|_| canvas.random.percent(walls)).for_each(|cell| *cell = wall);
    }
    way.iter().for_each(|&pos| grid[pos] = canvas.shape.alphabet.plain());
    mark_ends(canvas, grid)
}

/// Turns a plan of open and solid cells into tiles: walls, and a floor that is more or less plain.
fn furnish(canvas: &mut Canvas, mut plan: Grid) -> Grid {
    let (shape, palette) = (canvas.shape, Palette::swarm(canvas.shape, canvas.random));
    let plain = shape.alphabet.plain();
    let wall = shape.wall.unwrap_or_else(|| Palette::even(shape).draw(canvas.random));
    // Some puzzles' routes run along the other tile, so without a known wall the two may swap.
    let (floor, wall) =
        if shape.wall.is_none() && canvas.random.percent(40) { (wall, plain) } else { (plain, wall) };
    let decorated = canvas.random.pick(&[0, 0, 10, 40]);
    for cell in &mut plan.cells {
        *cell = match *cell {
            SOLID => wall,
            _ if canvas.random.percent(decorated) => {
                Some(palette.draw(canvas.random)).filter(|&c| c != wall).unwrap_or(floor)
            }
            _ => floor,
        };
    }
    if canvas.random.percent(70) { mark_ends(canvas, plan) } else { plan }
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
    let last_room = ((rows - 1) / 2 * 2, (cols - 1) / 2 * 2);
    let (mut trail, mut way) = (vec![(0, 0)], vec![(0, 0)]);
    plan[(0, 0)] = OPEN;
    while let Some(&room) = trail.last() {
        let first = random.below(4);
        let next = (0..4).map(|turn| WAYS[(first + turn) % 4]).find_map(|step| {
            let door = plan.next(room, step)?;
            plan.next(door, step).filter(|&beyond| plan[beyond] == SOLID).map(|beyond| [door, beyond])
        });
        match next {
            None => trail.truncate(trail.len().saturating_sub(2)),
            Some(cells) => {
                cells.iter().for_each(|&pos| plan[pos] = OPEN);
                trail.extend(cells);
                if cells[1] == last_room {
                    way.clone_from(&trail);
                }
            }
        }
    }
    // With an even number of rows or columns, the corner lies beyond the last room.
    for pos in [(rows - 1, last_room.1), (rows - 1, cols - 1)] {
        if way.last() != Some(&pos) {
            plan[pos] = OPEN;
            way.push(pos);
        }
    }
    (plan, way)
}

/// Open rows (0) between solid ones (1), joined at alternate ends: about the longest route there is.
pub(super) fn carve_snake(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |(row, col)| {
        let gap = if row % 4 == 1 { cols - 1 } else { 0 };
        if row % 2 == 0 || row + 1 == rows || col == gap { OPEN } else { SOLID }
    })
}

/// A snake along the diagonals, which turns at every step.
pub(super) fn carve_stairs(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |(row, col)| match (row + col) % 6 {
        2 if row > 0 && col + 1 < cols => SOLID,
        5 if col > 0 && row + 1 < rows => SOLID,
        _ => OPEN,
    })
}
