//! The solvers' table, in Markdown.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use gridiff_harness::builtin::{Builtin, builtin};

use super::stopwatch::{Contender, Stopwatch};
use super::{Bench, compile, sources, worst};
use crate::tools;

/// The puzzles that have workloads and baselines.
const PUZZLES: [&str; 2] = ["dream", "gravity"];

const HEADER: &str = "\
| Workload | Ours, ms | Baseline | Post | Floor, ms | Parse, ms | Search, ms | Peak, MB | 10x cells: time | memory |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|";

struct Table<'a> {
    bench: &'a Bench,
    builtin: &'static Builtin,
    stopwatch: &'a Stopwatch,
    /// Ours, the baseline, the floor, and the post's program if there is one.
    contenders: Vec<Contender>,
    phases: PathBuf,
}

pub(super) fn run(bench: &Bench, scratch: &Path) -> anyhow::Result<()> {
    let install = ["install", "--quiet", "--locked", "--path", "solvers", "--example", "phases", "--root"];
    tools::output(tools::cargo().args(install).arg(scratch))?;
    for scale in ["1", "10"] {
        let mut workloads = Command::new("python3");
        tools::output(
            workloads
                .arg(sources().join("workloads.py"))
                .arg(scratch.join(scale))
                .args([&bench.seed.to_string(), scale]),
        )?;
    }
    let stopwatch = Stopwatch(compile(&sources().join("stopwatch.cpp"), scratch)?);
    println!("{HEADER}");
    let mut small_calls = Vec::new();
    for builtin in PUZZLES.into_iter().filter_map(builtin) {
        let source = format!("{}.cpp", builtin.name);
        let post = Some(tools::checkout().join(&bench.posts).join(&source)).filter(|post| post.exists());
        let mut contenders = vec![vec![scratch.join("bin/gridiff"), "solve".into(), builtin.name.into()]];
        for peer in [sources().join(&source), sources().join("floor.cpp")].iter().chain(&post) {
            contenders.push(vec![compile(peer, scratch)?]);
        }
        let table =
            Table { bench, builtin, stopwatch: &stopwatch, contenders, phases: scratch.join("bin/phases") };
        table.print(scratch)?;
        small_calls.push(format!("{} {:.2} µs", builtin.name, table.small_call(scratch)?));
    }
    println!("\nOne 8x8 call, text to answer: {}.", small_calls.join(", "));
    Ok(())
}

impl Table<'_> {
    fn print(&self, scratch: &Path) -> anyhow::Result<()> {
        let name = self.builtin.name;
        let mut workloads = tools::list_folder(&scratch.join("1"))?;
        workloads.retain(|path| tools::file_name(path).starts_with(name));
        let larger = |path: &PathBuf| scratch.join("10").join(tools::file_name(path));
        let leads = workloads
            .iter()
            .map(|path| self.row(path, Some(&larger(path))))
            .collect::<anyhow::Result<Vec<_>>>()?;
        let mean = |peer: usize| {
            let logs = leads.iter().map(|lead| lead[peer].map(f64::ln)).sum::<Option<f64>>();
            ratio(logs.map(|sum| (sum / leads.len() as f64).exp()))
        };
        println!("| **{name}, geometric mean** | | **{}** | **{}** | | | | | | |", mean(0), mean(1));
        if self.bench.climb > 0 {
            let path = scratch.join(format!("{name}-worst-found.in"));
            worst::climb(
                self.builtin,
                self.stopwatch,
                &self.contenders[..2],
                &path,
                self.bench.climb,
                self.bench.seed,
            )?;
            self.row(&path, None)?;
            tools::write(
                &tools::checkout().join("target/bench").join(tools::file_name(&path)),
                tools::read(&path)?,
            )?;
        }
        Ok(())
    }

    /// Prints a row, and returns our leads over the baseline and over the post.
    fn row(&self, path: &Path, larger: Option<&Path>) -> anyhow::Result<[Option<f64>; 2]> {
        let (name, rounds) = (tools::file_name(&path.with_extension("")), self.bench.rounds.get());
        let expected = self.builtin.reference_answer(&tools::read_text(path)?).to_string();
        // The post's program is cubic on some grids that the climb finds.
        let contenders = &self.contenders[..if larger.is_some() { self.contenders.len() } else { 3 }];
        let measures = self.stopwatch.race(contenders, path, rounds)?;
        let (ours, baseline, floor, post) = (&measures[0], &measures[1], &measures[2], measures.get(3));
        ensure!(
            ours.answer == expected && baseline.answer == expected,
            "{name}: we say {}, the baseline {}, the reference {expected}",
            ours.answer,
            baseline.answer
        );
        let leads = [Some(baseline), post].map(|peer| peer.map(|peer| peer.millis / ours.millis));
        let flaw = if post.is_some_and(|post| post.answer != expected) { " (wrong)" } else { "" };
        let [parse, search] = self.phases(path, rounds)?.map(|nanos| nanos / 1e6);
        let grown = larger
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
