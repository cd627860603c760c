//! A history with its route and its answers, for `repro` and for snapshots.

use gridiff_harness::check::{Failure, Route};
use gridiff_harness::draw::Picture;
use gridiff_harness::history::{Feed, History};
use gridiff_harness::input::Grid;

use super::solver_set::SolverSet;

const REFERENCE: &str = "reference";

impl SolverSet {
    /// The reference's answer to the input's good lines, if they make a grid.
    pub fn answer(&self, feed: &Feed) -> Option<i64> {
        self.grid_of(feed).map(|grid| self.builtin.reference_answer(&self.write_grid(&grid)))
    }

    /// The same for each input, in words.
    pub fn answers(&self, history: &History) -> String {
        let told = |feed| self.answer(feed).map_or("refused".into(), |answer| answer.to_string());
        history.feeds.iter().map(told).collect::<Vec<_>>().join(", ")
    }

    /// The inputs, and a lone grid's drawing with its route.
    pub(super) fn picture(&self, history: &History) -> String {
        const MOST_STEPS: usize = 40;
        let mut shown = self.describe(history) + "\n";
        let Some(grid) = self.as_grid(history) else { return shown };
        if grid.window().is_some() {
            return shown + &route_text(&grid, self.puzzle.route(&grid).as_ref()) + "\n\n";
        }
        if let Some(input) = self.puzzle.schema.input_with(grid) {
            for picture in Picture::of_each(&self.puzzle, &input, |_| true) {
                shown += &(picture.text_with_steps(MOST_STEPS) + "\n");
            }
        }
        shown
    }

    /// A line for the reference and for each solver.
    pub(super) fn table(&self, history: &History, failures: &[Option<Failure>]) -> String {
        let expected = self.answers(history);
        let is_grid = self.as_grid(history).is_some();
        let width = self.names().map(str::len).fold(REFERENCE.len(), usize::max);
        let mut table = format!("{REFERENCE:width$}  {expected}\n");
        for (name, failure) in self.names().zip(failures) {
            let Some(failure) = failure else {
                table += &format!("{name:width$}  {expected}\n");
                continue;
            };
            let is_number = failure.printed.parse::<i64>().is_ok();
            let got = if is_grid && is_number { &failure.printed } else { &failure.detail };
            table += &format!("{name:width$}  {got}  <- wrong\n");
        }
        table
    }
}

/// The route as a map and in words, in plain ASCII. Of a large grid, the map of its window, and the route's first and
/// last lines.
pub fn route_text(grid: &Grid, route: Option<&Route>) -> String {
    const END_LINES: usize = 6;
    let Some(route) = route else { return "route: none".into() };
    let (rows, cols) = grid.size();
    let mut map = vec![vec!['.'; cols]; rows];
    for step in &route.steps {
        if let Some(heading) = step.heading() {
            map[step.from.0][step.from.1] = ['>', 'v', '<', '^'][heading];
        }
    }
    let (row, col) = route.steps.last().map_or((0, 0), |step| step.to);
    map[row][col] = 'x';
    let window = grid.window();
    let mut lines = route.itinerary();
    if window.is_some() && lines.len() > 2 * END_LINES {
        let left_out = END_LINES..lines.len() - END_LINES;
        lines.splice(left_out.clone(), [format!("... {} more lines", left_out.len())]);
    }
    let heading = if window.is_some() { "route, in the same window:" } else { "route:" };
    let (rows, cols) = window.unwrap_or((0..rows, 0..cols));
    let map: Vec<_> = map[rows].iter().map(|line| String::from_iter(&line[cols.clone()])).collect();
    format!("{heading}\n{}\n\n{}", map.join("\n"), lines.join("\n"))
}
