//! `rarity DRAWS PUZZLE PROGRAM...` prints, for each program, on how many of that many random inputs it fails.
//! `cargo xtask bench rarity` runs it.

use std::path::Path;
use std::thread;

use anyhow::{Context, bail};
use gridiff_harness::check::{Check, RunMode, Tester};
use gridiff_harness::input::Random;
use gridiff_runner::Program;
use gridiff_runner::problem::Problem;

/// The largest side of the random inputs.
const SIDE: usize = 9;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [draws, puzzle, paths @ ..] = &arguments[..] else { bail!("expected DRAWS PUZZLE PROGRAM...") };
    let draws: u64 = draws.parse()?;
    let problem = Problem::load(Path::new(puzzle))?;
    let mut programs = Vec::new();
    for path in paths {
        programs.push(Program::from_file(Path::new(path), &problem.options())?);
    }
    let jobs = thread::available_parallelism()?.get();
    let mut totals = vec![0; programs.len()];
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for job in 0..jobs {
            let seeds = (job as u64..draws).step_by(jobs);
            threads.push(scope.spawn(|| count_faults(&problem, &programs, seeds)));
        }
        for thread in threads {
            for (total, count) in totals.iter_mut().zip(thread.join().expect("no job panics")?) {
                *total += count;
            }
        }
        anyhow::Ok(())
    })?;
    for total in totals {
        println!("{total}");
    }
    Ok(())
}

/// For each program, on how many of the inputs with these seeds it fails.
fn count_faults(
    problem: &Problem,
    programs: &[Program],
    seeds: impl Iterator<Item = u64>,
) -> anyhow::Result<Vec<u64>> {
    let puzzle = &problem.puzzle;
    let mut counts = vec![0; programs.len()];
    for seed in seeds {
        let mut random = Random::new(seed);
        let input =
            (0..100).find_map(|_| puzzle.generate_up_to(SIDE, &mut random)).context("no input is valid")?;
        let case = puzzle.case(input);
        let expected = puzzle.expected(&case.text, RunMode::Quick).ok().context("the reference fails")?;
        for (program, count) in programs.iter().zip(&mut counts) {
            match Tester::new(puzzle, program).check_against(case.clone(), Some(expected.clone())) {
                Check::Pass => {}
                Check::Fault(_) => *count += 1,
                Check::Unusable(_) => bail!("{} cannot be run", program.name()),
            }
        }
    }
    Ok(counts)
}
