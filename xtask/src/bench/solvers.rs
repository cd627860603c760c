//! The solvers' table.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use gridiff_harness::builtin;

use crate::tools;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The workloads' seed
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Runs of each program on each workload; the median counts
    #[arg(long, default_value = "21")]
    rounds: std::num::NonZeroUsize,
}

impl Options {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let (scratch, sources) = (tempfile::tempdir()?, tools::checkout().join("xtask/bench"));
        let grids = scratch.path().join("grids");
        tools::output(
            tools::cargo()
                .args(["install", "--quiet", "--locked", "--path", "cli", "--root"])
                .arg(scratch.path()),
        )?;
        tools::output(
            Command::new("python3").arg(sources.join("workloads.py")).arg(&grids).arg(self.seed.to_string()),
        )?;
        println!("{:16}{:>10}{:>13}{:>8}", "workload", "ours, ms", "baseline, ms", "ratio");
        for path in tools::entries(&grids) {
            let name = tools::file_name(&path.with_extension(""));
            let builtin =
                name.split('-').next().and_then(builtin).context("workloads are named after puzzles")?;
            let answer = builtin.reference_answer(&tools::read_text(&path)?).to_string();
            let mut ours = Command::new(scratch.path().join("bin/gridiff"));
            ours.args(["solve", builtin.name]);
            let mut programs = [
                ours,
                Command::new(compile(&sources.join(format!("{}.cpp", builtin.name)), scratch.path())?),
            ];
            let mut times = [vec![], vec![]];
            for _ in 0..self.rounds.get() {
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
}

fn compile(source: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
    let binary = folder.join(tools::sha1(tools::read(source)?));
    if !binary.exists() {
        tools::output(Command::new("g++").args(["-O2", "-w", "-o"]).arg(&binary).arg(source))?;
    }
    Ok(binary)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
