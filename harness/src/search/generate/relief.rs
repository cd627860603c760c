//! A grid with a winding channel, at any size.

use super::layouts::{SOLID, carve_maze, carve_snake, carve_stairs};
use super::wave::{Spot, Wave};
use crate::input::Grid;
use crate::input::style::Canvas;

const RIM_PERCENT: usize = 40;

#[derive(Clone, Copy)]
enum Winding {
    AlongRows,
    AlongCols,
    Stairs,
    Maze,
}

/// A winding channel between walls, each with its wave along the diagonal. It may have a rim with one outlet.
pub(super) fn relief(canvas: &mut Canvas, [channel, walls]: [Wave; 2]) -> Grid {
    let Canvas { shape, rows, cols, ref mut random, .. } = *canvas;
    let rim = if random.percent(RIM_PERCENT) && rows.min(cols) > 2 { 1 } else { 0 };
    let height = rows - 2 * rim;
    let width = cols - 2 * rim;
    let plan = match random.pick(&[Winding::AlongRows, Winding::AlongCols, Winding::Stairs, Winding::Maze]) {
        Winding::AlongRows => carve_snake(height, width),
        Winding::AlongCols => carve_snake(width, height).transposed(),
        Winding::Stairs => carve_stairs(height, width),
        Winding::Maze => {
            let (maze, _) = carve_maze(height, width, random);
            maze
        }
    };
    let span = shape.alphabet.span();
    Grid::from_fn(rows, cols, |(row, col)| {
        let is_inside = (rim..rim + height).contains(&row) && (rim..rim + width).contains(&col);
        // The outlet is the corner and the cell above the channel's start.
        let is_outlet = row == 0 && col <= 1;
        let is_wall = if is_inside { plan[(row - rim, col - rim)] == SOLID } else { !is_outlet };
        let wave = if is_wall { walls } else { channel };
        span.clamp(wave.value(Spot { index: row + col, len: rows + cols - 1, span, previous: 0 }, random))
    })
}
