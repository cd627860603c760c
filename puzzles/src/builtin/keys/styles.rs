//! Generator styles that know Keys' rules.

use gridiff_harness::input::{Canvas, Grid, Pos, Style, WAYS};
use gridiff_harness::search::carve_maze;

use super::tiles::{DOORS, EMPTY, EXIT, KEYS, START, WALL};

pub(super) const STYLES: &[Style] = &[
    Style {
        name: Style::PLANTED,
        about: "a maze with doors whose keys need detours",
        weight: 10,
        paint: planted,
    },
    Style {
        name: "keyring",
        about: "every set of keys in every cell, no way out",
        weight: 0,
        paint: keyring,
    },
];

/// Puts doors on a maze's way to the exit, and the key of each somewhere before it.
fn planted(canvas: &mut Canvas) -> Grid {
    let Canvas { rows, cols, ref mut random, .. } = *canvas;
    let (mut grid, way) = carve_maze(rows, cols, random);
    let gaps = random.pick(&[0, 0, 10]);
    for cell in &mut grid.cells {
        if random.percent(gaps) {
            *cell = EMPTY;
        }
    }
    // A start along the way has room for keys behind it.
    let way = &way[random.below(way.len().div_ceil(2))..];
    grid[way[0]] = START;
    grid[way[way.len() - 1]] = EXIT;
    for _ in 0..random.between(1, 8) {
        let door = random.pick(way);
        let letter = random.below(KEYS.len());
        if grid[door] == EMPTY {
            grid[door] = DOORS[letter];
            let before = vacant_before(&grid, way[0], door);
            if !before.is_empty() {
                grid[random.pick(&before)] = KEYS[letter];
            }
        }
    }
    grid
}

/// The empty cells that can be reached without that door, if all others are open.
fn vacant_before(grid: &Grid, start: Pos, door: Pos) -> Vec<Pos> {
    let mut unvisited = grid.clone();
    let mut stack = vec![start];
    let mut vacant = vec![];
    unvisited[door] = WALL;
    while let Some(at) = stack.pop() {
        let cell = std::mem::replace(&mut unvisited[at], WALL);
        if cell == EMPTY {
            vacant.push(at);
        }
        if cell != WALL {
            stack.extend(WAYS.into_iter().filter_map(|way| grid.next(at, way)));
        }
    }
    vacant
}

/// An open hall with each key apart from the others, and the exit walled in: no state is spared.
fn keyring(canvas: &mut Canvas) -> Grid {
    let rows = canvas.rows;
    let cols = canvas.cols;
    Grid::from_fn(rows, cols, |(row, col)| match (rows - 1 - row) + (cols - 1 - col) {
        0 => EXIT,
        _ if (row, col) == (0, 0) => START,
        1 => WALL,
        _ if row == 0 && col % 2 == 0 => KEYS.get(col / 2 - 1).copied().unwrap_or(EMPTY),
        _ => EMPTY,
    })
}
