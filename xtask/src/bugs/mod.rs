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
        let bugs =
            list::read(&self.list.clone().unwrap_or_else(|| tools::checkout().join("xtask/bugs.toml")))?;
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
            caught += usize::from(shortfall.is_none());
            let seconds = seconds.map_or("-".into(), |seconds| format!("{seconds:.1}"));
            let result =
                shortfall.map_or("red test".into(), |shortfall| format!("{shortfall}. {}", bug.about));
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

    fn score(&self, scratch: &Scratch, bug: &Bug) -> anyhow::Result<Score> {
        let root = scratch.fresh_root(&bug.name)?;
        let time = humantime::format_duration(self.time).to_string();
        let seed = self.seed.to_string();
        let mut args = vec!["xtask", "fuzz", &bug.puzzle, "--time", &time, "--seed", &seed, "--no-lines"];
        args.extend(self.sanitizer.map(|sanitizer| match sanitizer {
            Sanitizer::None => "--sanitizer=none",
            Sanitizer::Address => "--sanitizer=address",
        }));
        let fuzzed = scratch.cargo(&args, &root, Some(bug))?;
        tools::write(&root.join("report.txt"), &fuzzed.stdout)?;
        let has_failed = is_red(&fuzzed, 1)?;
        let record: Record = results::load(&root.join("fuzz/campaign/fuzz.json"))?;
        let seconds = record.tallies.values().filter_map(|tally| tally.first_failure).reduce(f64::min);
        let ([first, others @ ..], [], true) =
            (&record.findings.finds[..], &record.findings.unreproduced[..], has_failed)
        else {
            return Ok(Score {
                seconds,
                shortfall: Some(record.findings.summary().replace('.', "")),
                ..Score::default()
            });
        };
        let checkout = Checkout::at(&root)?;
        let case =
            checkout.cases()?.into_iter().find(|case| case.id == first.case).context("the case is stored")?;
        let (mut sizes, cells) = measure(&checkout.read_case(&case)?)?;
        if !others.is_empty() {
            sizes += &format!(", and {} more case(s)", others.len());
        }
        let mut shortfall =
            bug.most_cells.filter(|&most| cells > most).map(|most| format!("more than {most} cells"));
        for find in &record.findings.finds {
            if shortfall.is_none() {
                shortfall = wrong_colour(scratch, &root, bug, &find.case)?;
            }
        }
        Ok(Score { seconds, sizes, shortfall })
    }
}

/// Tells which of the case's test and its `repro` is not red with the bug, or not green without.
fn wrong_colour(scratch: &Scratch, root: &Path, bug: &Bug, case: &str) -> anyhow::Result<Option<String>> {
    let test = ["test", "--profile=xtask", "--package=xtask", "--test=snapshots", "--", "--exact", case];
    for (what, args, red_status) in [("repro", &["xtask", "repro", case][..], 1), ("test", &test, 101)] {
        for bug in [Some(bug), None] {
            if is_red(&scratch.cargo(args, root, bug)?, red_status)? != bug.is_some() {
                let wrong = if bug.is_some() { "green with the bug" } else { "red without the bug" };
                return Ok(Some(format!("its {what} is {wrong}")));
            }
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
        let grid = set.grid_of(feed).filter(|_| set.is_clean(feed));
        cells += grid.as_ref().map_or(feed.text().len() / 2, |grid| grid.size().0 * grid.size().1);
        let mut words =
            grid.map_or(format!("bad text of {} bytes", feed.text().len()), |grid| grid.dimensions());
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
