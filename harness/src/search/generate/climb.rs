//! Hill climbs toward a large answer, which needs many rules at once.

use super::mutate::mutate;
use crate::input::grid::Grid;
use crate::input::style::Canvas;

/// As many steps as a fraction of a second allows.
pub(super) fn long(canvas: &mut Canvas) -> Grid {
    const CELLS_IN_ALL: usize = 20_000_000;
    const STEPS_PER_CELL: usize = 30;
    const LEAST_STEPS: usize = 8;
    const MOST_CHEAP_STEPS: usize = 4000;
    const MOST_COSTLY_STEPS: usize = 200;
    let cells = canvas.rows * canvas.cols;
    let most = if canvas.answerer.is_cheap { MOST_CHEAP_STEPS } else { MOST_COSTLY_STEPS };
    climb(canvas, (CELLS_IN_ALL / cells).min(STEPS_PER_CELL * cells).clamp(LEAST_STEPS, most))
}

pub(super) fn short(canvas: &mut Canvas) -> Grid {
    const STEPS: usize = 40;
    climb(canvas, STEPS)
}

fn climb(canvas: &mut Canvas, steps: usize) -> Grid {
    /// One part in so many of the steps chooses among fresh starts, since most single edits leave a dead grid dead.
    const FRESH_PARTS: usize = 8;
    const LEAST_FRESH_STEPS: usize = 3;
    const MOST_FRESH_STEPS: usize = 20;
    let last_fresh_step = (steps / FRESH_PARTS).clamp(LEAST_FRESH_STEPS, MOST_FRESH_STEPS);
    let mut best: Option<Grid> = None;
    let mut record = None;
    for step in 0..steps {
        let candidate = match &best {
            Some(grid) if step > last_fresh_step => mutate(canvas.shape, grid.clone(), canvas.random),
            _ => canvas.any_layout(),
        };
        let Some(grid) = canvas.finish(candidate) else { continue };
        let reached = (canvas.answerer.answer)(&grid);
        // Any answer beats `None`, and a tie moves on.
        if reached >= record {
            record = reached;
            best = Some(grid);
        }
    }
    best.unwrap_or_else(|| canvas.any_layout())
}
