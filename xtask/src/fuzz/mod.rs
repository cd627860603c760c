//! `cargo xtask fuzz`: the overnight command.

mod campaign;
mod distill;
mod engine;
mod record;
mod seeds;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::BUILTINS;

use self::campaign::Campaign;
pub(crate) use self::distill::Distill;
pub(crate) use self::engine::{Sanitizer, build, runs_to_find};
use self::record::Plan;
pub(crate) use self::record::Record;
use crate::shard::Shard;
use crate::store::Store;
use crate::{Status, minimize, results, tools};

/// The target that feeds raw bytes to all parsers. Every other one is named after its puzzle.
pub(crate) const PARSE_TARGET: &str = "parse";

pub(crate) fn targets() -> Vec<&'static str> {
    BUILTINS.iter().map(|builtin| builtin.name).chain([PARSE_TARGET]).collect()
}

fn target_named(name: &str) -> Result<&'static str, String> {
    targets()
        .into_iter()
        .find(|&target| target == name)
        .ok_or_else(|| format!("the targets are {}", targets().join(", ")))
}

/// Fuzz, go on after failures, then minimize and store what was found
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask fuzz --time 8h\n  cargo xtask fuzz dream --time 30s --plant dream/stale-smell --root scratch"
)]
pub(crate) struct Fuzz {
    /// One target [default: all]
    #[arg(value_parser = target_named)]
    target: Option<&'static str>,
    /// Wall time for the whole campaign
    #[arg(long, default_value = "8h", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Fuzzers at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The build to run
    #[arg(long, short, default_value = "none")]
    sanitizer: Sanitizer,
    /// Stop each target after this many executions
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// Seeds libFuzzer [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Be one of N independent jobs, each with seeds of its own. A finished shard is not run again
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Add no stored or generated grids to the corpus
    #[arg(long)]
    unseeded: bool,
}

impl Fuzz {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let targets = self.target.map_or_else(targets, |target| vec![target]);
        store.lineup(BUILTINS[0])?;
        let binaries = engine::build(self.sanitizer)?;
        let record_path = store.results(&Shard::file_name(self.shard, "fuzz"));
        let _lock = results::lock(&record_path)?;
        let mut record = self.resume_or_start(store, &record_path, &targets)?;
        if record.finished {
            return Ok(report(&record, &record_path));
        }
        results::save(&record_path, &record)?;
        for target in &targets {
            seeds::weed(store, target);
            if !self.unseeded && record.slices == 0 {
                seeds::sow(store, target)?;
            }
            let left_behind = tools::entries(&campaign::staging(&record_path, target))
                .into_iter()
                .flat_map(|job| tools::entries(&job));
            for staged in left_behind {
                record
                    .tallies
                    .entry(target.to_string())
                    .or_default()
                    .artifacts
                    .extend(seeds::adopt(store, target, &staged, true)?);
            }
        }

        let interrupted = tools::interrupt_flag()?;
        let jobs = self.jobs.map_or_else(tools::cores, usize::from);
        let campaign =
            Campaign { store, binaries, record_path: record_path.clone(), jobs, interrupted: &interrupted };
        let mut record =
            campaign.run(record).context("the campaign stopped; the same command goes on from here")?;
        results::save(&record_path, &record)?;

        let artifacts: Vec<_> =
            targets.iter().flat_map(|target| tools::entries(&store.artifacts(target))).collect();
        let (finds, passing) = minimize::minimize(store, &artifacts, None, None)?;
        // An older artifact that passes is from a bug since fixed. A slow input on a busy machine is no fault.
        let is_new = |name: String| {
            !name.starts_with("slow-unit-")
                && record.tallies.values().any(|tally| tally.artifacts.contains(&name))
        };
        let unreproduced = passing.iter().filter(|path| is_new(tools::file_name(path)));
        (record.unreproduced, record.finds) = (unreproduced.map(|path| tools::shown(path)).collect(), finds);
        record.finished = !interrupted.load(Ordering::Relaxed);
        results::save(&record_path, &record)?;
        let status = report(&record, &record_path);
        anyhow::ensure!(record.finished || record.is_faulty(), "interrupted");
        Ok(status)
    }

    fn resume_or_start(&self, store: &Store, path: &Path, targets: &[&str]) -> anyhow::Result<Record> {
        let plan = Plan {
            commit: tools::commit(),
            targets: targets.iter().map(ToString::to_string).collect(),
            sanitizer: self.sanitizer,
            planned_seconds: self.time.as_secs_f64(),
            planned_runs: self.runs,
            planted: store.plant.clone(),
        };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        // Each slice takes the next seed, so shards start far apart.
        let seed = self
            .seed
            .or(self.shard.map(|_| 1))
            .map(|seed| seed.wrapping_add((shard.index - 1).wrapping_mul(1_000_003)));
        let is_continued = |earlier: &Record| {
            earlier.plan == plan
                && seed.is_none_or(|seed| seed == earlier.seed)
                && (!earlier.finished || self.shard.is_some())
        };
        let earlier = results::resume(path, is_continued)?
            .inspect(|earlier| eprintln!("Going on after {:.0} s.", earlier.seconds));
        let fresh = || (RandomState::new().hash_one(0) % 1_000_000) as u32;
        Ok(earlier.unwrap_or_else(|| Record::new(plan, shard, seed.unwrap_or_else(fresh))))
    }
}

fn report(record: &Record, path: &Path) -> Status {
    println!("{record}\nAs JSON: {}", tools::shown(path));
    Status::faulty_if(record.is_faulty())
}
