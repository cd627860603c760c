//! A case's insta snapshot. Its drawing is plain ASCII and apart from the terminal's, so that a nicer
//! terminal picture rewrites no snapshot.

use gridiff_campaign::Specimen;
use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::Grid;
use gridiff_puzzles::histories::{SolverSet, route_text};

use crate::tools;

/// The file as insta writes it. insta itself cannot do this for a red test, which stops before its snapshot.
pub(super) fn file(set: &SolverSet, specimen: &Specimen, grid: Option<Grid>) -> String {
    let text = match grid {
        Some(grid) => of_grid(set, specimen, &grid),
        None => of_history(set, specimen),
    };
    format!("---\nsource: xtask/tests/snapshots.rs\n---\n{}\n", text.trim_end())
}

/// The grid, the answer and the route.
fn of_grid(set: &SolverSet, specimen: &Specimen, grid: &Grid) -> String {
    let mut shown = set.describe(&specimen.history);
    // A change outside the window must still change the snapshot.
    if grid.window().is_some() {
        shown += &format!("sha1: {}\n", tools::sha1(specimen.history.feeds[0].text()));
    }
    let route = set.puzzle.route(grid);
    let answer = route.as_ref().map_or(NO_ROUTE, |route| route.answer as i64);
    format!("grid:\n{shown}\nanswer: {answer}\n\n{}", route_text(grid, route.as_ref()))
}

/// The inputs and their answers.
fn of_history(set: &SolverSet, Specimen { history, needs_sanitizer, .. }: &Specimen) -> String {
    let sanitizer = if *needs_sanitizer { "\nsanitizer: address" } else { "" };
    format!("{}\nanswers: {}{sanitizer}", set.describe(history), set.answers(history))
}
