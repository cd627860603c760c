//! `phases dream|gravity|wall FILE ROUNDS` prints the median nanoseconds of parsing the file and of searching it,
//! with one solver whose buffers are warm.

use std::error::Error;
use std::time::Instant;

use gridiff_solvers::{Dream, Gravity, Solver, Wall};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, puzzle, path, rounds] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: phases dream|gravity|wall FILE ROUNDS".into());
    };
    let mut solver: Box<dyn Solver> = match puzzle.as_str() {
        "dream" => Box::new(Dream::new()),
        "gravity" => Box::new(Gravity::new()),
        _ => Box::new(Wall::new()),
    };
    let text = std::fs::read(path)?;
    let mut phases = [vec![], vec![]];
    for _ in 0..rounds.parse::<std::num::NonZeroUsize>()?.get() {
        let started = Instant::now();
        solver.reset();
        solver.feed(&text)?;
        let parsed = Instant::now();
        std::hint::black_box(solver.finish()?);
        phases[1].push(parsed.elapsed());
        phases[0].push(parsed - started);
    }
    for mut times in phases {
        times.sort();
        println!("{}", times[times.len() / 2].as_nanos());
    }
    Ok(())
}
