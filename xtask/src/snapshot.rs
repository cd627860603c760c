//! A case's insta snapshot. Its drawing is plain ASCII and apart from the terminal's, so that a nicer
//! terminal picture rewrites no snapshot.

use std::fmt::Write;
use std::path::PathBuf;

use crate::store::{COVERAGE, Store, StoredCase};
use crate::tools;

/// The name and the text of a snapshot.
pub struct Snapshot {
    /// The name that insta knows it by.
    pub name: String,
    /// The grid, the answer and the route.
    pub text: String,
}

impl Snapshot {
    /// The snapshot of a case. Coverage cases have none: nobody reads their drawings.
    pub fn of(case: &StoredCase) -> anyhow::Result<Option<Self>> {
        if case.group == COVERAGE {
            return Ok(None);
        }
        let (puzzle, grid) = (case.builtin.puzzle(), case.grid()?);
        let mut text = format!("grid:\n{}\n", puzzle.write(&grid.clone().into()));
        match puzzle.route(&grid) {
            None => text += "answer: -1\n\nroute: none",
            Some(route) => {
                let (rows, cols) = grid.size();
                let mut map = vec![vec!['.'; cols]; rows];
                for step in &route.steps {
                    if let Some(heading) = step.heading() {
                        map[step.from.0][step.from.1] = ['>', 'v', '<', '^'][heading];
                    }
                }
                let (row, col) = route.steps.last().map_or((0, 0), |step| step.to);
                map[row][col] = 'x';
                let map: Vec<String> = map.into_iter().map(String::from_iter).collect();
                write!(
                    text,
                    "answer: {}\n\nroute:\n{}\n\n{}",
                    route.answer,
                    map.join("\n"),
                    route.itinerary().join("\n")
                )?;
            }
        }
        Ok(Some(Self { name: case.id().replace('/', "__"), text: text.trim_end().into() }))
    }

    pub(crate) fn path(&self, store: &Store) -> PathBuf {
        store.snapshots().join(format!("{}.snap", self.name))
    }

    /// The file as insta writes it. insta itself cannot do this for a red test, which stops before its snapshot.
    pub(crate) fn file(&self) -> String {
        format!("---\nsource: xtask/tests/snapshots.rs\n---\n{}\n", self.text)
    }

    pub(crate) fn save(&self, store: &Store) -> anyhow::Result<()> {
        tools::write(&self.path(store), self.file())
    }
}
