//! A case's insta snapshot. Its drawing is plain ASCII and apart from the terminal's, so that a nicer
//! terminal picture rewrites no snapshot.

use std::path::PathBuf;

use gridiff_harness::check::Route;
use gridiff_harness::input::Grid;
use gridiff_puzzles::histories::{History, SolverSet};

use crate::case::StoredCase;
use crate::store::{COVERAGE, Store};
use crate::{history_file, tools};

/// The name and the text of a snapshot.
pub struct Snapshot {
    /// The name that insta knows it by.
    pub name: String,
    /// The grid, the answer and the route; or the inputs and their answers.
    pub text: String,
}

impl Snapshot {
    /// The snapshot of a case. Coverage cases have none: nobody reads their drawings.
    pub fn of(case: &StoredCase) -> anyhow::Result<Option<Self>> {
        if case.group == COVERAGE {
            return Ok(None);
        }
        let (set, specimen) = (SolverSet::new(case.builtin), case.specimen()?);
        let shown = set.describe(&specimen.history);
        let text = match case.grid()? {
            Some(grid) => {
                let route = set.puzzle.route(&grid);
                let answer = route.as_ref().map_or(-1, |route| route.answer as i64);
                // A change outside the window must still change the snapshot.
                let digest = grid
                    .window()
                    .map(|_| format!("sha1: {}\n", tools::sha1(specimen.history.feeds[0].text())));
                let route = route_text(&grid, route.as_ref());
                format!("grid:\n{shown}{}\nanswer: {answer}\n\n{route}", digest.unwrap_or_default())
            }
            None => {
                let sanitizer = if specimen.needs_sanitizer { "\nsanitizer: address" } else { "" };
                format!("{shown}\nanswers: {}{sanitizer}", answers(&set, &specimen.history))
            }
        };
        Ok(Some(Self { name: case.id().replace('/', "__"), text: text.trim_end().into() }))
    }

    pub(crate) fn path(&self, store: &Store) -> PathBuf {
        store.snapshots().join(format!("{}.snap", self.name))
    }

    /// The file as insta writes it. insta itself cannot do this for a red test, which stops before its snapshot.
    pub(crate) fn file(&self) -> String {
        format!("---\nsource: xtask/tests/snapshots.rs\n---\n{}\n", self.text)
    }
}

impl StoredCase {
    pub(crate) fn save_snapshot(&self, store: &Store) -> anyhow::Result<()> {
        Snapshot::of(self)?.map_or(Ok(()), |snapshot| tools::write(&snapshot.path(store), snapshot.file()))
    }
}

/// The reference's answer to each input.
pub(crate) fn answers(set: &SolverSet, history: &History) -> String {
    let told = |feed| history_file::answer(set, feed).map_or("refused".into(), |answer| answer.to_string());
    history.feeds.iter().map(told).collect::<Vec<_>>().join(", ")
}

/// The route as a map and in words. Of a large grid, the map of its window, and the route's first and last lines.
pub(crate) fn route_text(grid: &Grid, route: Option<&Route>) -> String {
    const END_LINES: usize = 6;
    let Some(route) = route else { return "route: none".into() };
    let ((rows, cols), window) = (grid.size(), grid.window());
    let mut map = vec![vec!['.'; cols]; rows];
    for step in &route.steps {
        if let Some(heading) = step.heading() {
            map[step.from.0][step.from.1] = ['>', 'v', '<', '^'][heading];
        }
    }
    let (row, col) = route.steps.last().map_or((0, 0), |step| step.to);
    map[row][col] = 'x';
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
