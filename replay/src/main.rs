//! `replay PUZZLE`: the worker alone, which is quick to build with a sanitizer or for line coverage.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = std::env::args().nth(1).ok_or("expected a puzzle's name")?;
    let plant = std::env::var(gridiff_puzzles::histories::PLANT_VARIABLE).ok();
    Ok(gridiff_replay::serve(&gridiff_puzzles::histories::SolverSet::named(&puzzle, plant.as_deref())?)?)
}
