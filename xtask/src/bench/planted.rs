//! Programs that fail on few inputs: how few, and how often a hunt with the default settings finds one.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use gridiff_harness::check::{Check, RunMode, Tester};
use gridiff_harness::input::Random;
use gridiff_runner::Program;
use gridiff_runner::problem::Problem;

use super::Bench;
use crate::tools;

const PUZZLE: &str = "puzzle.toml";

/// The largest side of the random inputs by which rarity is measured.
const SIDE: usize = 9;

/// Each folder of the set has a puzzle file, its reference, and the programs.
fn problems(set: &str) -> anyhow::Result<Vec<(PathBuf, Vec<PathBuf>)>> {
    let is_planted = |path: &PathBuf| {
        path.is_file() && !path.ends_with(PUZZLE) && !tools::file_name(path).starts_with("reference.")
    };
    let with_programs = |folder: PathBuf| {
        Ok((folder.join(PUZZLE), tools::list_folder(&folder)?.into_iter().filter(is_planted).collect()))
    };
    tools::list_folder(&super::sources().join(set))?.into_iter().map(with_programs).collect()
}

fn name(program: &Path) -> String {
    format!("{}/{}", tools::file_name(program.parent().unwrap_or(program)), tools::file_name(program))
}

pub(super) fn hunt(set: &str, bench: &Bench, gridiff: &Path) -> anyhow::Result<()> {
    println!("\n| Program | Found, of {} seeds |\n|---|--:|", bench.seeds);
    for (puzzle, programs) in problems(set)? {
        for program in programs {
            let mut found = 0;
            for seed in (bench.seed..).take(bench.seeds.get()) {
                let mut hunt = Command::new(gridiff);
                hunt.arg("hunt").args([&puzzle, &program]).args(["--seed", &seed.to_string()]);
                found += usize::from(super::report_of(&mut hunt)?.verdict != "none-found");
            }
            println!("| {} | {found} |", name(&program));
        }
    }
    Ok(())
}

pub(super) fn measure_rarity(bench: &Bench) -> anyhow::Result<()> {
    println!("\n| Program | Wrong, of {} random inputs | One in |\n|---|--:|--:|", bench.draws);
    for (puzzle, paths) in problems("rare")? {
        let problem = Problem::load(&puzzle)?;
        let programs = paths.iter().map(|path| Program::from_file(path, &problem.options()));
        let (programs, jobs) = (programs.collect::<anyhow::Result<Vec<_>>>()?, tools::cores());
        let counts = std::thread::scope(|scope| {
            let (problem, programs) = (&problem, &programs);
            let job =
                |job| scope.spawn(move || count_faults(problem, programs, (job..bench.draws).step_by(jobs)));
            let threads: Vec<_> = (0..jobs).map(job).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().expect("no job panics"))
                .collect::<anyhow::Result<Vec<_>>>()
        })?;
        for (index, path) in paths.iter().enumerate() {
            let wrong: usize = counts.iter().map(|counts| counts[index]).sum();
            let rarity = bench.draws.checked_div(wrong).map_or("unknown".into(), |rarity| rarity.to_string());
            println!("| {} | {wrong} | {rarity} |", name(path));
        }
    }
    Ok(())
}

/// For each program, on how many of the inputs with these seeds it fails.
fn count_faults(
    problem: &Problem,
    programs: &[Program],
    seeds: impl Iterator<Item = usize>,
) -> anyhow::Result<Vec<usize>> {
    let (puzzle, mut counts) = (&problem.puzzle, vec![0; programs.len()]);
    for seed in seeds {
        let mut random = Random::new(seed as u64);
        let input =
            (0..100).find_map(|_| puzzle.generate_up_to(SIDE, &mut random)).context("no input is valid")?;
        let case = puzzle.case(input);
        let expected = puzzle.expected(&case.text, RunMode::Quick).ok().context("the reference fails")?;
        for (program, count) in programs.iter().zip(&mut counts) {
            let check = Tester::new(puzzle, program).check_against(case.clone(), expected.clone());
            ensure!(!matches!(check, Check::Unusable(_)), "{} cannot be run", program.name());
            *count += usize::from(matches!(check, Check::Fault(_)));
        }
    }
    Ok(counts)
}
