//! `cargo xtask repro`.

use std::path::PathBuf;

use anstream::println;
use gridiff_harness::{Builtin, Grid, Lineup, Outcome, Picture};

use crate::Status;
use crate::store::Store;
use crate::suspect::{Suspect, puzzle_named, text_complaint};

/// Draw a case's grid and route, and give each solver's answer
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask repro dream/sample\n  cargo xtask repro fuzz/artifacts/dream/crash-0a1b"
)]
pub(crate) struct Repro {
    /// A case's name, an artifact or a grid file
    #[arg(value_name = "CASE | ARTIFACT | GRID_FILE")]
    what: PathBuf,
    /// The puzzle, where neither the folder nor the text tells
    #[arg(long, value_parser = puzzle_named)]
    puzzle: Option<&'static Builtin>,
}

impl Repro {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        match Suspect::find(store, &self.what, self.puzzle)? {
            Suspect::Text(bytes) => {
                let complaint = text_complaint(&bytes);
                println!("{}", complaint.as_deref().unwrap_or("All parsers agree on this text."));
                Ok(Status::faulty_if(complaint.is_some()))
            }
            Suspect::Grids(builtin, grids) => {
                let lineup = store.isolated(builtin)?;
                let failing = grids.iter().find(|grid| lineup.confirm(grid).is_err());
                Ok(Status::faulty_if(show(&lineup, failing.unwrap_or(&grids[0]))))
            }
        }
    }
}

/// Returns whether any solver is wrong.
fn show(lineup: &Lineup, grid: &Grid) -> bool {
    const MOST_STEPS: usize = 40;
    let puzzle = &lineup.puzzle;
    let (text, route) = (puzzle.write(&grid.clone().into()), puzzle.route(grid));
    let expected = lineup.builtin.reference_answer(&text).to_string();
    println!("{text}\n{}", Picture::new(puzzle, grid, route.as_ref()).text_with_steps(MOST_STEPS));
    let width = lineup.solvers.iter().map(|(name, _)| name.len()).fold("reference".len(), usize::max);
    println!("{:width$}  {expected}", "reference");
    let mut is_any_wrong = false;
    for (name, solver) in &lineup.solvers {
        let got = match solver.confirm(&text) {
            Outcome::Printed(answer) => answer.trim().into(),
            Outcome::Failed(failure) => failure.detail,
            Outcome::Aborted(cause) => cause,
        };
        println!("{name:width$}  {got}{}", if got == expected { "" } else { "  <- wrong" });
        is_any_wrong |= got != expected;
    }
    is_any_wrong
}
