//! Hill climbs toward a large answer, which needs many rules at once.

use super::mutate::mutate;
use crate::input::grid::Grid;
use crate::input::style::Canvas;

/// As many steps as a fraction of a second allows.
pub(super) fn long(canvas: &mut Canvas) -> Grid {
    let cells = canvas.rows * canvas.cols;
    let most = if canvas.answerer.is_cheap { 4000 } else { 200 };
    climb(canvas, (20_000_000 / cells).min(30 * cells).clamp(8, most))
}

pub(super) fn short(canvas: &mut Canvas) -> Grid {
    climb(canvas, 40)
}

fn climb(canvas: &mut Canvas, steps: usize) -> Grid {
    let mut best: Option<(Option<i64>, Grid)> = None;
    for step in 0..steps {
        // The first steps choose among fresh starts, since most single edits leave a dead grid dead.
        let candidate = match &best {
            Some((_, grid)) if step > (steps / 8).clamp(3, 20) => {
                mutate(canvas.shape, grid.clone(), canvas.random)
            }
            _ => canvas.any_layout(),
        };
        if let Some(grid) = canvas.finish(candidate) {
            let reached = (canvas.answerer.answer)(&grid);
            if best.as_ref().is_none_or(|(record, _)| reached >= *record) {
                best = Some((reached, grid));
            }
        }
    }
    best.map_or_else(|| canvas.any_layout(), |(_, grid)| grid)
}
