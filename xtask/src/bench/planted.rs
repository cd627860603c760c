//! Programs that fail on few inputs: how few, and how often a hunt with the default settings finds one.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;

use super::hunt_report::report_of;
use super::options::Bench;
use super::peers;
use crate::tools;

const PUZZLE: &str = "puzzle.toml";

/// Each folder of the set has a puzzle file, its reference, and the programs.
fn problems(set: &str) -> anyhow::Result<Vec<(PathBuf, Vec<PathBuf>)>> {
    let is_planted = |path: &PathBuf| {
        path.is_file() && !path.ends_with(PUZZLE) && !tools::file_name(path).starts_with("reference.")
    };
    let with_programs = |folder: PathBuf| {
        Ok((folder.join(PUZZLE), tools::list_folder(&folder)?.into_iter().filter(is_planted).collect()))
    };
    tools::list_folder(&peers::sources().join(set))?.into_iter().map(with_programs).collect()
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
                found += usize::from(report_of(&mut hunt)?.verdict != "none-found");
            }
            println!("| {} | {found} |", name(&program));
        }
    }
    Ok(())
}

pub(super) fn measure_rarity(bench: &Bench) -> anyhow::Result<()> {
    println!("\n| Program | Wrong, of {} random inputs | One in |\n|---|--:|--:|", bench.draws);
    for (puzzle, programs) in problems("rare")? {
        // An example of the runner counts them, so that no other command waits for the runner's build.
        let mut count = tools::cargo();
        count.args([
            "run",
            "--quiet",
            "--profile=xtask",
            "--package=gridiff-runner",
            "--example=rarity",
            "--",
        ]);
        let counts = tools::output(count.arg(bench.draws.to_string()).arg(puzzle).args(&programs))?;
        ensure!(counts.lines().count() == programs.len(), "expected a count for each program: {counts}");
        for (program, wrong) in programs.iter().zip(counts.lines()) {
            let rarity = match bench.draws.checked_div(wrong.parse()?) {
                Some(rarity) => rarity.to_string(),
                None => "unknown".into(),
            };
            println!("| {} | {wrong} | {rarity} |", name(program));
        }
    }
    Ok(())
}
