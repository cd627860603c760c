//! The solvers' table.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::ensure;

use super::{Bench, compile};
use crate::tools;

pub(super) fn run(bench: &Bench, scratch: &Path) -> anyhow::Result<()> {
    let (grids, sources) = (scratch.join("grids"), super::sources());
    tools::output(
        Command::new("python3").arg(sources.join("workloads.py")).arg(&grids).arg(bench.seed.to_string()),
    )?;
    println!("{:16}{:>10}{:>13}{:>8}", "workload", "ours, ms", "baseline, ms", "ratio");
    for path in tools::entries(&grids) {
        let name = tools::file_name(&path.with_extension(""));
        let builtin = super::puzzle_of(&path)?;
        let answer = builtin.reference_answer(&tools::read_text(&path)?).to_string();
        let mut ours = Command::new(scratch.join("bin/gridiff"));
        ours.args(["solve", builtin.name]);
        let mut programs =
            [ours, Command::new(compile(&sources.join(format!("{}.cpp", builtin.name)), scratch)?)];
        let mut times = [vec![], vec![]];
        for _ in 0..bench.rounds.get() {
            for (program, times) in programs.iter_mut().zip(&mut times) {
                let (stdin, started) = (File::open(&path)?, Instant::now());
                let got = tools::output(program.stdin(stdin))?;
                times.push(started.elapsed().as_secs_f64() * 1e3);
                ensure!(got == answer, "{program:?} says {got} on {name}; the reference says {answer}");
            }
        }
        let [ours, baseline] = times.map(median);
        println!("{name:16}{ours:>10.2}{baseline:>13.2}{:>7.1}x", baseline / ours);
    }
    Ok(())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
