//! The inputs a second of a hunt whose reference is a program too, against those of an earlier commit.

use std::path::Path;
use std::process::Command;

use anyhow::ensure;

use super::hunt_report::report_of;
use super::options::Bench;
use super::peers;
use super::stopwatch::median;
use crate::tools;

const ROUNDS: usize = 3;

/// Small grids, since only there does the start of a run matter.
const HUNT: &[&str] = &["--time", "4s", "--max-cells", "36", "--no-sanitizers"];

pub(super) fn run(bench: &Bench, scratch: &Path, gridiff: &Path) -> anyhow::Result<()> {
    let earlier = scratch.join("earlier");
    let root = tools::checkout().join("target/bench").join(peers::check_out(&bench.against, &earlier)?);
    if !root.join("bin/gridiff").exists() {
        tools::install(&earlier, &root)?;
    }
    println!("\n| Solution and reference | {}, inputs/s | Now | Ratio |\n|---|--:|--:|--:|", bench.against);
    for name in ["dream.py", "dream.cpp", "Main.java"] {
        let (program, puzzle) = (scratch.join(name), scratch.join("dream.toml"));
        tools::write(&program, tools::read(&tools::checkout().join("cli/tests/programs").join(name))?)?;
        let rules = tools::read_text(&peers::sources().join("dream.toml"))?;
        tools::write(&puzzle, format!("reference = \"{name}\"\n{rules}"))?;
        let mut rates = [vec![], vec![]];
        for seed in (bench.seed..).take(ROUNDS) {
            for (gridiff, rates) in [&root.join("bin/gridiff"), gridiff].into_iter().zip(&mut rates) {
                let mut hunt = Command::new(gridiff);
                hunt.arg("hunt").args([&puzzle, &program]).args(HUNT).args(["--seed", &seed.to_string()]);
                let report = report_of(&mut hunt)?;
                ensure!(report.verdict == "none-found", "{name} differs from itself");
                rates.push(report.rate());
            }
        }
        let [before, now] = rates.map(median);
        println!("| {name} | {before:.0} | {now:.0} | {:.2}x |", now / before);
    }
    Ok(())
}
