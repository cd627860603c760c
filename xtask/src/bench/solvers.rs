//! The solvers' table, in Markdown.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use gridiff_puzzles::{Builtin, builtin};

use super::options::Bench;
use super::peers::{compile, sources};
use super::stopwatch::{Contender, Stopwatch};
use super::workloads::{self, Workload};
use super::worst;
use crate::tools;

const HEADER: &str = "\
| Workload | Ours, ms | Baseline | Post | Floor, ms | Parse, ms | Search, ms | Peak, MB | 10x cells: time | memory |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|";

/// Ours, the baseline and the floor.
const WITHOUT_POST: usize = 3;

struct Table<'a> {
    bench: &'a Bench,
    builtin: &'static Builtin,
    stopwatch: &'a Stopwatch,
    /// Ours, the baseline, the floor, and the post's program if there is one.
    contenders: Vec<Contender>,
    phases: PathBuf,
}

pub(super) fn run(bench: &Bench, judged: &[Workload], scratch: &Path) -> anyhow::Result<()> {
    let install = ["install", "--quiet", "--locked", "--path", "solvers", "--example", "phases", "--root"];
    tools::output(tools::cargo().args(install).arg(scratch))?;
    let own = workloads::own(bench.seed, scratch)?;
    let stopwatch = Stopwatch(compile(&sources().join("stopwatch.cpp"), scratch)?);
    println!("{HEADER}");
    let mut small_calls = Vec::new();
    for builtin in workloads::PUZZLES.into_iter().filter_map(builtin) {
        let contenders = contenders(bench, builtin, scratch)?;
        let phases = scratch.join("bin/phases");
        let mut table = Table { bench, builtin, stopwatch: &stopwatch, contenders, phases };
        table.print("the judge's tests", judged)?;
        table.print("our workloads", &own)?;
        if bench.climb > 0 && worst::PUZZLES.contains(&builtin.name) {
            table.print_worst(scratch)?;
        }
        small_calls.push(format!("{} {:.2} µs", builtin.name, table.small_call(scratch)?));
    }
    println!("\nOne 8x8 call, text to answer: {}.", small_calls.join(", "));
    Ok(())
}

/// The baseline is a tuned program where the benchmark has one, and otherwise the puzzle's model solution.
fn contenders(bench: &Bench, builtin: &Builtin, scratch: &Path) -> anyhow::Result<Vec<Contender>> {
    let source = format!("{}.cpp", builtin.name);
    let mut baseline = sources().join(&source);
    if !baseline.exists() {
        baseline = scratch.join(&source);
        tools::write(&baseline, builtin.solution)?;
    }
    let post = bench.posts.as_ref().map(|posts| posts.join(&source)).filter(|post| post.exists());
    let mut contenders = vec![vec![scratch.join("bin/gridiff"), "solve".into(), builtin.name.into()]];
    for peer in [baseline, sources().join("floor.cpp")].iter().chain(&post) {
        contenders.push(vec![compile(peer, scratch)?]);
    }
    Ok(contenders)
}

impl Table<'_> {
    /// Prints the rows of this puzzle's full-size workloads, and their mean. The others are only checked.
    fn print(&self, title: &str, workloads: &[Workload]) -> anyhow::Result<()> {
        let name = self.builtin.name;
        let mut leads = Vec::new();
        for workload in workloads.iter().filter(|workload| workload.puzzle == name) {
            if workload.is_full_size {
                leads.push(self.row(workload)?);
            } else {
                let ours = &self.stopwatch.race(&self.contenders[..1], &workload.path, 1)?[0].answer;
                ensure!(
                    *ours == workload.answer,
                    "{}: we say {ours}, not {}",
                    workload.name,
                    workload.answer
                );
            }
        }
        let mean = |peer: usize| {
            let logs = leads.iter().map(|lead| lead[peer].map(f64::ln)).sum::<Option<f64>>();
            logs.map_or(String::new(), |sum| format!("**{:.1}x**", (sum / leads.len() as f64).exp()))
        };
        if !leads.is_empty() {
            println!("| **{name}, geometric mean of {title}** | | {} | {} | | | | | | |", mean(0), mean(1));
        }
        Ok(())
    }

    fn print_worst(&mut self, scratch: &Path) -> anyhow::Result<()> {
        let Bench { climb, seed, .. } = self.bench;
        let builtin = self.builtin;
        let path = scratch.join(format!("{}-worst-found.in", builtin.name));
        worst::climb(builtin, self.stopwatch, &self.contenders[..2], &path, *climb, *seed)?;
        // The post's program is cubic on some grids that the climb finds.
        self.contenders.truncate(WITHOUT_POST);
        self.row(&Workload::of(builtin, &path, None)?)?;
        tools::write(
            &tools::checkout().join("target/bench").join(tools::file_name(&path)),
            tools::read(&path)?,
        )
    }

    /// Prints a row, and returns our leads over the baseline and over the post.
    fn row(&self, workload: &Workload) -> anyhow::Result<[Option<f64>; 2]> {
        let Workload { name, path, answer: expected, larger, .. } = workload;
        let contenders = &self.contenders;
        let rounds = self.bench.rounds.get();
        let measures = self.stopwatch.race(contenders, path, rounds)?;
        let ours = &measures[0];
        let baseline = &measures[1];
        let floor = &measures[2];
        let post = measures.get(3);
        ensure!(
            ours.answer == *expected && baseline.answer == *expected,
            "{name}: we say {}, the baseline {}, and {expected} is expected",
            ours.answer,
            baseline.answer
        );
        let leads = [Some(baseline), post].map(|peer| peer.map(|peer| peer.millis / ours.millis));
        let flaw = if post.is_some_and(|post| post.answer != *expected) { " (wrong)" } else { "" };
        let [parse, search] = self.phases(path, rounds)?.map(|nanos| nanos / 1e6);
        let grown = larger
            .as_ref()
            .map(|path| self.stopwatch.race(&contenders[..1], path, rounds))
            .transpose()?
            .and_then(|mut all| all.pop());
        println!(
            "| {name} | {:.2} | {} | {}{flaw} | {:.2} | {parse:.2} | {search:.2} | {:.1} | {} | {} |",
            ours.millis,
            ratio(leads[0]),
            ratio(leads[1]),
            floor.millis,
            ours.megabytes,
            ratio(grown.as_ref().map(|grown| grown.millis / ours.millis)),
            ratio(grown.as_ref().map(|grown| grown.megabytes / ours.megabytes)),
        );
        Ok(leads)
    }

    fn phases(&self, path: &Path, rounds: usize) -> anyhow::Result<[f64; 2]> {
        let printed = tools::output(
            Command::new(&self.phases).arg(self.builtin.name).arg(path).arg(rounds.to_string()),
        )?;
        let (parse, search) = printed.split_once('\n').context("phases prints two lines")?;
        Ok([parse.parse()?, search.parse()?])
    }

    /// The mean microseconds over some generated grids.
    fn small_call(&self, scratch: &Path) -> anyhow::Result<f64> {
        const GRIDS: u64 = 50;
        let (puzzle, path) = (self.builtin.to_puzzle(), scratch.join("small.in"));
        let time = |seed| {
            let input = puzzle
                .generate(puzzle.styles()[0], (8, 8), &mut gridiff_harness::input::Random::new(seed))
                .context("8x8 has room")?;
            std::fs::write(&path, puzzle.write(&input))?;
            anyhow::Ok(self.phases(&path, 1001)?.iter().sum::<f64>())
        };
        Ok((0..GRIDS).map(time).sum::<anyhow::Result<f64>>()? / GRIDS as f64 / 1e3)
    }
}

fn ratio(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| format!("{ratio:.1}x"))
}
