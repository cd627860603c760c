//! Hill climbs toward a large answer, which needs many rules at once.

use super::{Canvas, any_layout, mutate};
use crate::builtin::NO_ROUTE;
use crate::check::Rigor;
use crate::grid::{Grid, Input};

/// As many steps as a fraction of a second allows.
pub(super) fn long(canvas: &mut Canvas) -> Grid {
    let cells = canvas.rows * canvas.cols;
    let most = if canvas.puzzle.builtin.is_some() { 4000 } else { 200 };
    climb(canvas, (20_000_000 / cells).min(30 * cells).clamp(8, most))
}

pub(super) fn short(canvas: &mut Canvas) -> Grid {
    climb(canvas, 40)
}

fn climb(canvas: &mut Canvas, steps: usize) -> Grid {
    let puzzle = canvas.puzzle;
    let height = |grid: &Grid| match puzzle.builtin {
        // Never the optimized solver: a bug in it would steer the generator away, or hang it.
        Some(builtin) => Some(builtin.second_solver()(grid)).filter(|&answer| answer != NO_ROUTE),
        None => {
            let text = puzzle.write(&Input { grids: vec![grid.clone(); *puzzle.shape.grids.start()] });
            puzzle.expected(&text, Rigor::Quick).ok()?.split_whitespace().find_map(|word| word.parse().ok())
        }
    };
    let mut best: Option<(Option<i64>, Grid)> = None;
    for step in 0..steps {
        // The first steps choose among fresh starts, since most single edits leave a dead grid dead.
        let candidate = match &best {
            Some((_, grid)) if step > (steps / 8).clamp(3, 20) => {
                mutate(canvas.shape, grid.clone(), canvas.random)
            }
            _ => any_layout(canvas),
        };
        if let Some(grid) = canvas.finish(candidate) {
            let reached = height(&grid);
            if best.as_ref().is_none_or(|(record, _)| reached >= *record) {
                best = Some((reached, grid));
            }
        }
    }
    best.map_or_else(|| any_layout(canvas), |(_, grid)| grid)
}
