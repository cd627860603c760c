//! `replay PUZZLE`: a puzzle's solvers as a worker, without xtask around them.

use gridiff_harness::diff::fuzz::Parent;
use gridiff_puzzles::histories::{PLANT_VARIABLE, SolverSet};

fn main() -> Result<(), String> {
    let puzzle = std::env::args().nth(1).ok_or("expected a puzzle's name")?;
    let plant = std::env::var(PLANT_VARIABLE).ok();
    let parent = Parent::of_this_process().ok_or("only xtask starts this program")?;
    SolverSet::named(&puzzle, plant.as_deref())?.into_diff().serve(parent)
}
