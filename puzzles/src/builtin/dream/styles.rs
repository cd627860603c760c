//! Generator styles that know Dream's rules.

use gridiff_harness::input::{Canvas, Grid, Style};
use gridiff_harness::search::{Palette, carve_maze};

use super::tiles::{BLUE, ORANGE, PINK, PURPLE, RED};

pub(super) const STYLES: &[Style] = &[
    Style {
        name: Style::PLANTED,
        about: "a long route that needs smell and slides",
        weight: 6,
        paint: planted,
    },
    Style { name: "slides", about: "long purple lanes with stops all along them", weight: 0, paint: slides },
    Style {
        name: "errand",
        about: "a route with more moves than the grid has tiles",
        weight: 0,
        paint: errand,
    },
];

/// Lays tiles along a maze's way so that Bessie can follow it, among walls and random tiles.
fn planted(canvas: &mut Canvas) -> Grid {
    let (_, way) = carve_maze(canvas.rows, canvas.cols, canvas.random);
    let palette = Palette::swarm(canvas.shape, canvas.random);
    let random = &mut *canvas.random;
    let walls = random.pick(&[20, 50, 80, 100]);
    let mut grid = Grid::from_fn(canvas.rows, canvas.cols, |_| {
        if random.percent(walls) { RED } else { palette.draw(random) }
    });
    let mut smells = false;
    for stretch in way.windows(3) {
        let before = stretch[0];
        let at = stretch[1];
        let after = stretch[2];
        let heading = (at.0 as isize - before.0 as isize, at.1 as isize - before.1 as isize);
        let ahead = grid.next(at, heading);
        let may_slide = ahead.is_none_or(|ahead| ahead == after || matches!(grid[ahead], RED | BLUE));
        grid[at] = random.weighted(&[
            (PINK, 2),
            (ORANGE, 2),
            (BLUE, if smells { 4 } else { 0 }),
            (PURPLE, if may_slide { 3 } else { 0 }),
        ]);
        smells = grid[at] == ORANGE || (smells && grid[at] != PURPLE);
    }
    grid
}

/// Every cell of a lane is a place to stop, so a program that walks each slide anew is cubic.
fn slides(canvas: &mut Canvas) -> Grid {
    let is_across = canvas.random.percent(50);
    let (rows, cols) = if is_across { (canvas.cols, canvas.rows) } else { (canvas.rows, canvas.cols) };
    let lane =
        |(row, col)| if row == 0 || row + 1 == rows { PINK } else { [PURPLE, PINK, PURPLE, RED][col % 4] };
    let grid = Grid::from_fn(rows, cols, lane);
    if is_across { grid.transposed() } else { grid }
}

/// Blue leads along the top and right edges to the goal, but the only orange lies at the far end of a
/// corridor that fills two thirds of the grid. Walking that twice outgrows an infinity of rows × columns.
fn errand(canvas: &mut Canvas) -> Grid {
    let rows = canvas.rows;
    let cols = canvas.cols;
    let height = rows.saturating_sub(2);
    let width = cols.saturating_sub(2);
    // Every third diagonal is a wall between two staircases, with a gap at alternate ends.
    let corridor = |row: usize, col: usize| {
        let diagonal = row + col;
        let is_gap = match diagonal % 2 {
            0 => row == 0 || col + 1 == width,
            _ => col == 0 || row + 1 == height,
        };
        if diagonal % 3 == 2 && !is_gap { RED } else { PINK }
    };
    Grid::from_fn(rows, cols, |(row, col)| match (row, col) {
        (0 | 1, 0) => PINK,
        _ if (row + 1, col + 1) == (rows, cols) => PINK,
        _ if row == 0 || col + 1 == cols => BLUE,
        _ if row == 1 || col == width => RED,
        _ if (row + 1, col + 1) == (rows, width) => ORANGE,
        _ => corridor(row - 2, col),
    })
}
