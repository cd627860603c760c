//! `cargo xtask bugs`: whether real bugs in the solvers end as small red tests.

mod list;
mod scratch;

use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gridiff_campaign::fuzz::Record;
use gridiff_campaign::{Cases, Sanitizer, Specimen, Status, results};
use gridiff_puzzles::histories::SolverSet;

use self::list::Bug;
use self::scratch::Scratch;
use crate::args::puzzle_named;
use crate::project::Checkout;
use crate::tools;

// The exit statuses that mean red.
const XTASK_RED: i32 = 1;
const TEST_RED: i32 = 101;

/// Edit real bugs into a scratch copy of the solvers, and take each from the fuzzers to a red test
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask bugs\n  cargo xtask bugs flips-in-8-bits --time 10s")]
pub(crate) struct Bugs {
    /// The bugs to try [default: all]
    names: Vec<String>,
    /// How long to fuzz for each
    #[arg(long, default_value = "60s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Seeds libFuzzer
    #[arg(long, default_value = "1", value_name = "N")]
    seed: u32,
    /// Run only this build of the fuzzers [default: both]
    #[arg(long, short)]
    sanitizer: Option<Sanitizer>,
    /// Another list of bugs than xtask/bugs.toml
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
}

/// A row of the table.
#[derive(Default)]
struct Score {
    seconds: Option<f64>,
    /// The sizes of the case's inputs.
    sizes: String,
    /// Why the bug does not count as caught.
    shortfall: Option<String>,
}

impl Bugs {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let path = self.list.clone().unwrap_or_else(|| tools::checkout().join("xtask/bugs.toml"));
        let bugs = list::read(&path)?;
        for name in &self.names {
            ensure!(bugs.iter().any(|bug| bug.name == *name), "no bug is named `{name}`");
        }
        let scratch = Scratch::new(&bugs)?;
        let chosen: Vec<_> =
            bugs.iter().filter(|bug| self.names.is_empty() || self.names.contains(&bug.name)).collect();
        eprintln!("The first bug includes building a copy of the workspace, which takes a few minutes.");
        println!(
            "| Bug | Puzzle | Found after, s | Case | All steps, s | Result |\n|---|---|--:|---|--:|---|"
        );
        let mut caught = 0;
        for bug in &chosen {
            let started = Instant::now();
            let Score { seconds, sizes, shortfall } =
                self.score(&scratch, bug).with_context(|| bug.name.clone())?;
            if shortfall.is_none() {
                caught += 1;
            }
            let seconds = seconds.map_or("-".into(), |seconds| format!("{seconds:.1}"));
            let result = match shortfall {
                Some(shortfall) => format!("{shortfall}. {}", bug.about),
                None => "red test".into(),
            };
            println!(
                "| {} | {} | {seconds} | {sizes} | {} | {result} |",
                bug.name,
                bug.puzzle,
                started.elapsed().as_secs()
            );
        }
        println!(
            "\n{caught} of {} bugs end as a small red test. Their files are in target/bugs/roots/.",
            chosen.len()
        );
        Ok(Status::faulty_if(caught < chosen.len()))
    }

    fn fuzz(&self, scratch: &Scratch, root: &Path, bug: &Bug) -> anyhow::Result<Output> {
        let time = humantime::format_duration(self.time).to_string();
        let seed = self.seed.to_string();
        let mut args = vec!["xtask", "fuzz", &bug.puzzle, "--time", &time, "--seed", &seed, "--no-lines"];
        match self.sanitizer {
            Some(Sanitizer::None) => args.push("--sanitizer=none"),
            Some(Sanitizer::Address) => args.push("--sanitizer=address"),
            None => {}
        }
        scratch.cargo(&args, root, Some(bug))
    }

    fn score(&self, scratch: &Scratch, bug: &Bug) -> anyhow::Result<Score> {
        let root = scratch.fresh_root(&bug.name)?;
        let fuzzed = self.fuzz(scratch, &root, bug)?;
        tools::write(&root.join("report.txt"), &fuzzed.stdout)?;
        let has_failed = is_red(&fuzzed, XTASK_RED)?;
        let record: Record = results::load(&root.join("fuzz/campaign/fuzz.json"))?;
        let seconds = record.tallies.values().filter_map(|tally| tally.first_failure).reduce(f64::min);
        let finds = &record.findings.finds;
        if !has_failed || finds.is_empty() || !record.findings.unreproduced.is_empty() {
            let shortfall = Some(record.findings.summary().replace('.', ""));
            return Ok(Score { seconds, shortfall, ..Score::default() });
        }
        let checkout = Checkout::at(&root)?;
        let case = checkout.cases()?.into_iter().find(|case| case.id == finds[0].case);
        let case = case.context("the case is stored")?;
        let (mut sizes, cells) = measure(&checkout.read_case(&case)?)?;
        if finds.len() > 1 {
            sizes += &format!(", and {} more case(s)", finds.len() - 1);
        }
        if let Some(most) = bug.most_cells
            && cells > most
        {
            return Ok(Score { seconds, sizes, shortfall: Some(format!("more than {most} cells")) });
        }
        for find in finds {
            let shortfall = wrong_colour(scratch, &root, bug, &find.case)?;
            if shortfall.is_some() {
                return Ok(Score { seconds, sizes, shortfall });
            }
        }
        Ok(Score { seconds, sizes, shortfall: None })
    }
}

/// Tells which of the case's test and its `repro` is not red with the bug, or not green without.
fn wrong_colour(scratch: &Scratch, root: &Path, bug: &Bug, case: &str) -> anyhow::Result<Option<String>> {
    let test = ["test", "--profile=xtask", "--package=xtask", "--test=snapshots", "--", "--exact", case];
    let repro = ["xtask", "repro", case];
    for (what, args, red_status) in [("repro", &repro[..], XTASK_RED), ("test", &test[..], TEST_RED)] {
        if !is_red(&scratch.cargo(args, root, Some(bug))?, red_status)? {
            return Ok(Some(format!("its {what} is green with the bug")));
        }
        if is_red(&scratch.cargo(args, root, None)?, red_status)? {
            return Ok(Some(format!("its {what} is red without the bug")));
        }
    }
    Ok(None)
}

fn is_red(output: &Output, red_status: i32) -> anyhow::Result<bool> {
    let is_red = output.status.code() == Some(red_status);
    ensure!(
        is_red || output.status.success(),
        "{}:\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(is_red)
}

/// A case's inputs in a few words, and their cells. In a text that is no grid, two bytes count as a cell.
fn measure(specimen: &Specimen) -> anyhow::Result<(String, usize)> {
    let set = SolverSet::new(puzzle_named(&specimen.diff)?);
    let mut told = Vec::new();
    let mut cells = 0;
    for feed in &specimen.history.feeds {
        let mut words = match set.grid_of(feed) {
            Some(grid) if set.is_clean(feed) => {
                let (rows, cols) = grid.size();
                cells += rows * cols;
                grid.dimensions()
            }
            _ => {
                cells += feed.text().len() / 2;
                format!("bad text of {} bytes", feed.text().len())
            }
        };
        if !feed.cuts().is_empty() {
            words += " cut";
        }
        if feed.times() > 1 {
            words += &format!(" {} times", feed.times());
        }
        told.push(words);
    }
    if specimen.needs_sanitizer {
        told.push("sanitizer".into());
    }
    Ok((told.join(", "), cells))
}
