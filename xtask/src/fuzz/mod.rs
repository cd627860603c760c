//! `cargo xtask fuzz`: the overnight command.

mod campaign;
mod distill;
mod engine;
mod record;
mod seeds;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, anyhow};
use gridiff_harness::BUILTINS;

use self::campaign::Campaign;
pub(crate) use self::distill::Distill;
use self::engine::Sanitizer;
use self::record::{Plan, Record};
use crate::store::Store;
use crate::{Status, minimize, tools};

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
    /// Add no stored or generated grids to the corpus
    #[arg(long)]
    unseeded: bool,
}

impl Fuzz {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let targets = self.target.map_or_else(targets, |target| vec![target]);
        store.lineup(BUILTINS[0])?;
        let binaries = engine::build(self.sanitizer)?;
        let record_path = store.path("fuzz/campaign/report.json");
        let _lock = lock(&store.path("fuzz/campaign"))?;
        let record = self.resume_or_start(store, &record_path, &targets)?;
        for target in &targets {
            seeds::weed(store, target)?;
            if !self.unseeded && record.slices == 0 {
                seeds::sow(store, target)?;
            }
            let left_behind = tools::entries(&campaign::staging(&record_path, target))
                .into_iter()
                .flat_map(|job| tools::entries(&job));
            left_behind.into_iter().try_for_each(|staged| seeds::adopt(store, target, &staged, true))?;
        }

        let interrupted = tools::interrupt_flag()?;
        let jobs = self.jobs.map_or_else(tools::cores, usize::from);
        let campaign =
            Campaign { store, binaries, record_path: record_path.clone(), jobs, interrupted: &interrupted };
        let mut record =
            campaign.run(record).context("the campaign stopped; the same command goes on from here")?;
        record.save(&record_path)?;

        let artifacts: Vec<_> =
            targets.iter().flat_map(|target| tools::entries(&store.artifacts(target))).collect();
        let (finds, passing) = minimize::minimize(store, &artifacts, None, None)?;
        // An artifact that passes is from a bug since fixed, unless its target failed in this campaign.
        let is_unexplained = |target: &&&str| {
            let is_its_own = |find: &minimize::Find| find.case.split('/').any(|part| part == **target);
            !record.tallies[**target].failures.is_empty() && !finds.iter().any(is_its_own)
        };
        let folders: Vec<_> =
            targets.iter().filter(is_unexplained).map(|target| store.artifacts(target)).collect();
        let unreproduced =
            passing.iter().filter(|path| folders.iter().any(|folder| path.starts_with(folder)));
        (record.unreproduced, record.finds) = (unreproduced.map(|path| tools::shown(path)).collect(), finds);
        record.finished = !interrupted.load(Ordering::Relaxed);
        record.save(&record_path)?;
        println!("{record}\nAs JSON: {}", tools::shown(&record_path));
        Ok(Status::faulty_if(record.is_faulty()))
    }

    /// Goes on with the unfinished campaign of the same plan. Any other is kept under a number.
    fn resume_or_start(&self, store: &Store, path: &Path, targets: &[&str]) -> anyhow::Result<Record> {
        let plan = Plan {
            commit: tools::commit(),
            targets: targets.iter().map(ToString::to_string).collect(),
            sanitizer: self.sanitizer,
            planned_seconds: self.time.as_secs_f64(),
            planned_runs: self.runs,
            planted: store.plant.clone(),
        };
        if path.exists() {
            let earlier = Record::load(path)?;
            if !earlier.finished && earlier.plan == plan && self.seed.is_none_or(|seed| seed == earlier.seed)
            {
                eprintln!("Going on after {:.0} of {:.0} s.", earlier.seconds, plan.planned_seconds);
                return Ok(earlier);
            }
            let mut numbered = (1..).map(|number| path.with_file_name(format!("report-{number}.json")));
            fs::rename(path, numbered.find(|path| !path.exists()).context("numbers do not run out")?)?;
        }
        Ok(Record::new(
            plan,
            self.seed.unwrap_or_else(|| (RandomState::new().hash_one(0) % 1_000_000) as u32),
        ))
    }
}

/// Keeps a second campaign out of the folder. The system lifts the lock however the process ends.
fn lock(folder: &Path) -> anyhow::Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
    let file = file.with_context(|| format!("cannot write in {}", folder.display()))?;
    file.try_lock().map_err(|_| anyhow!("another campaign is running in {}", folder.display()))?;
    Ok(file)
}
