//! `cargo xtask bench`. Every speed is a ratio to a peer in the same run.

mod fuzzers;
mod hunts;
mod planted;
mod rates;
mod solvers;
mod stopwatch;
mod workloads;
mod worst;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Context;
use gridiff_puzzles::{BUILTINS, Builtin};

use crate::{Status, tools};

/// Time the solvers against C++ peers, and `hunt` against a shell loop; or run one of the longer parts
#[derive(clap::Args)]
pub(crate) struct Bench {
    /// One part only [default: solvers and hunt]
    part: Option<Part>,
    /// The workloads' seed
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Runs of each program on each workload; the median counts
    #[arg(long, default_value = "21")]
    rounds: NonZeroUsize,
    /// Steps of the search for each solver's worst grid, which is left in target/bench/
    #[arg(long, default_value = "240", value_name = "STEPS")]
    climb: usize,
    /// A judge's tests, as PUZZLE/NAME.in with NAME.out or NAME.ans. All are checked, the full-size ones timed
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// A folder with further peers, such as dream.cpp
    #[arg(long, value_name = "DIR")]
    posts: Option<PathBuf>,
    /// A further right solution to hunt, with its puzzle's name in its own
    #[arg(long = "hunt", value_name = "FILE")]
    hunted: Vec<PathBuf>,
    /// Hunts of each planted program
    #[arg(long, default_value = "10", value_name = "N")]
    seeds: NonZeroUsize,
    /// Random inputs by which rarity is measured
    #[arg(long, default_value = "100000", value_name = "N")]
    draws: usize,
    /// The commit whose fuzz target or `hunt` is the peer
    #[arg(long, default_value = "HEAD", value_name = "COMMIT")]
    against: String,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The solvers against C++ peers
    Solvers,
    /// `hunt` against a shell loop
    Hunt,
    /// A fuzz target against an earlier commit's
    Fuzz,
    /// The inputs a second of `hunt` against an earlier commit's
    Rate,
    /// How often `hunt` finds programs that are seldom wrong
    Rare,
    /// How seldom those programs are wrong on random inputs
    Rarity,
    /// How often `hunt` finds programs that are seldom too slow
    Slow,
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        // Before the build, which takes minutes.
        let judged = self.tests.as_deref().map_or(Ok(vec![]), workloads::of_judge)?;
        let scratch = tempfile::tempdir()?;
        let (scratch, gridiff) = (scratch.path(), scratch.path().join("bin/gridiff"));
        if !matches!(self.part, Some(Part::Fuzz | Part::Rarity)) {
            tools::install(tools::checkout(), scratch)?;
        }
        for part in self.part.map_or(vec![Part::Solvers, Part::Hunt], |part| vec![part]) {
            match part {
                Part::Solvers => solvers::run(&self, &judged, scratch)?,
                Part::Hunt => hunts::run(&self, scratch)?,
                Part::Fuzz => fuzzers::run(&self.against, self.seed)?,
                Part::Rate => rates::run(&self, scratch, &gridiff)?,
                Part::Rare => planted::hunt("rare", &self, &gridiff)?,
                Part::Rarity => planted::measure_rarity(&self)?,
                Part::Slow => planted::hunt("slow", &self, &gridiff)?,
            }
        }
        Ok(Status::Clean)
    }
}

fn sources() -> PathBuf {
    tools::checkout().join("xtask/bench")
}

fn puzzle_of(path: &Path) -> anyhow::Result<&'static Builtin> {
    let name = tools::file_name(path);
    BUILTINS
        .iter()
        .copied()
        .find(|builtin| name.contains(builtin.name))
        .with_context(|| format!("{name} names no puzzle"))
}

fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

fn compile(source: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
    let binary = folder.join(tools::sha1(tools::read(source)?));
    if !binary.exists() {
        tools::output(Command::new("g++").args(["-O2", "-w", "-o"]).arg(&binary).arg(source))?;
    }
    Ok(binary)
}

/// Clones the commit outside the checkout, under which it would take on today's Cargo settings.
/// Returns its hash.
fn check_out(commit: &str, folder: &Path) -> anyhow::Result<String> {
    let git =
        |folder: &Path, args: &[&str]| tools::output(Command::new("git").current_dir(folder).args(args));
    let hash = git(
        tools::checkout(),
        &["rev-parse", "--verify", "--end-of-options", &format!("{commit}^{{commit}}")],
    )?;
    git(tools::checkout(), &["clone", "--quiet", "--no-checkout", ".", &folder.display().to_string()])?;
    git(folder, &["checkout", "--quiet", &hash])?;
    Ok(hash)
}

/// The fields of a hunt's JSON that every release has.
#[derive(serde::Deserialize)]
struct Report {
    verdict: String,
    cases: u64,
    seconds: f64,
}

impl Report {
    fn rate(&self) -> f64 {
        self.cases as f64 / self.seconds
    }
}

fn report_of(hunt: &mut Command) -> anyhow::Result<Report> {
    let output = hunt.arg("--json").stderr(Stdio::inherit()).output().context("cannot start gridiff")?;
    serde_json::from_slice(&output.stdout).with_context(|| format!("{hunt:?} gave no report"))
}
