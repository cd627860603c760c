//! Generator styles that know Wall's rules.

use gridiff_harness::input::{Canvas, Grid, Style};
use gridiff_harness::search::carve_maze;

use super::tiles::{FREE, WALL};

pub(super) const STYLES: &[Style] = &[
    Style {
        name: Style::PLANTED,
        about: "a winding way whose one break is needed late",
        weight: 10,
        paint: planted,
    },
    Style { name: "pillars", about: "many walls to try, and none that helps", weight: 0, paint: pillars },
];

/// A maze's way with a wall across its second half, so that the shortcuts before it are traps.
fn planted(canvas: &mut Canvas) -> Grid {
    let Canvas { rows, cols, ref mut random, .. } = *canvas;
    let (_, way) = carve_maze(rows, cols, random);
    let walls = random.pick(&[50, 80, 100]);
    let mut grid = Grid::from_fn(rows, cols, |_| if random.percent(walls) { WALL } else { FREE });
    for &pos in &way {
        grid[pos] = FREE;
    }
    grid[way[random.between(way.len() / 2, way.len() - 1)]] = WALL;
    grid
}

/// A hall of pillars, and the goal behind two walls: a search for each wall in turn is quadratic.
fn pillars(canvas: &mut Canvas) -> Grid {
    let rows = canvas.rows;
    let cols = canvas.cols;
    Grid::from_fn(rows, cols, |(row, col)| {
        let to_goal = (rows - 1 - row) + (cols - 1 - col);
        if to_goal <= 2 || (row % 2, col % 2) == (1, 1) { WALL } else { FREE }
    })
}
