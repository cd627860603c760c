//! `cargo xtask fuzz`: the overnight command.

pub(crate) mod build;
mod campaign;
mod distill;
pub(crate) mod engine;
mod lane;
mod lines;
mod record;
mod seeds;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Context;
use gridiff_puzzles::histories::Target;
use gridiff_puzzles::{BUILTINS, Builtin};

use self::campaign::{Campaign, Fuzzer};
pub(crate) use self::distill::Distill;
use self::lane::Lane;
use self::lines::LineCoverage;
use self::record::Plan;
pub(crate) use self::record::Record;
pub(crate) use self::seeds::seeds;
use crate::args::{Sanitizer, target_named};
use crate::shard::Shard;
use crate::store::Store;
use crate::triage::{Findings, Triage};
use crate::{Status, results, tools};

/// Fuzz, go on after failures, then minimize and store what was found
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask fuzz --time 8h\n  cargo xtask fuzz dream --time 60s\n  cargo xtask fuzz dream --time 30s --plant dream/stale-smell --root scratch"
)]
pub(crate) struct Fuzz {
    /// A puzzle, for all targets that test it; or one other target, such as dream-history [default: all]
    #[arg(value_parser = target_named, value_name = "PUZZLE | TARGET")]
    target: Option<Target>,
    /// Wall time for the whole campaign
    #[arg(long, default_value = "8h", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Fuzzers at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run only this build [default: both, the sanitizer for a fifth of the time]
    #[arg(long, short)]
    sanitizer: Option<Sanitizer>,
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
    /// Do not measure line coverage at the end, which takes a build of its own
    #[arg(long)]
    no_lines: bool,
}

impl Fuzz {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let lanes = Lane::all(self.target, self.sanitizer);
        // A misspelt plant is refused before the builds.
        store.solver_set(BUILTINS[0])?;
        let record_path = store.results(&Shard::file_name(self.shard, "fuzz"));
        let _lock = results::lock(&record_path)?;
        let mut record = self.resume_or_start(store, &record_path, &lanes)?;
        if record.finished {
            eprintln!(
                "This shard has already finished, so this is its old report. Another --seed fuzzes anew."
            );
            return Ok(report(&record, &record_path));
        }
        results::save(&record_path, &record)?;
        build::build(tools::checkout(), lanes[0].sanitizer)?;
        let fuzzers = self.prepare(store, &lanes, &mut record, &record_path)?;

        let (interrupted, jobs) =
            (tools::interrupt_flag()?, self.jobs.map_or_else(tools::cores, usize::from));
        let left = Duration::from_secs((record.plan.planned_seconds - record.seconds).round() as u64);
        eprintln!("Fuzzing for {}, {jobs} at a time.", humantime::format_duration(left));
        let campaign = Campaign {
            store,
            fuzzers,
            only: self.puzzle(),
            record_path: record_path.clone(),
            jobs,
            interrupted: &interrupted,
        };
        let mut record =
            campaign.run(record).context("the campaign stopped; the same command goes on from here")?;
        results::save(&record_path, &record)?;

        let is_complete = !interrupted.load(Ordering::Relaxed);
        let targets: Vec<_> = lanes.iter().filter(|lane| !lane.is_extra).map(|lane| lane.target).collect();
        record.findings = self.triage(store, &targets, &record)?;
        results::save(&record_path, &record)?;
        if is_complete && !self.no_lines {
            // The finds matter more than this figure, so its failure does not cost the report.
            match LineCoverage::measure(store, &targets, self.puzzle()) {
                Ok(lines) => record.lines = lines,
                Err(error) => record.notes.push(format!("Line coverage could not be measured: {error:#}")),
            }
        }
        record.finished = is_complete;
        results::save(&record_path, &record)?;
        let status = report(&record, &record_path);
        anyhow::ensure!(record.finished || status == Status::Faulty, "interrupted");
        Ok(status)
    }

    fn puzzle(&self) -> Option<&'static Builtin> {
        self.target.and_then(|target| target.builtin)
    }

    /// Seeds the lanes' corpora, and takes in what a run that was killed left behind.
    fn prepare(
        &self,
        store: &Store,
        lanes: &[Lane],
        record: &mut Record,
        record_path: &Path,
    ) -> anyhow::Result<Vec<Fuzzer>> {
        let mut fuzzers = Vec::new();
        for same_build in lanes.chunk_by(|one, other| one.sanitizer == other.sanitizer) {
            let binaries = build::binaries(tools::checkout(), same_build[0].sanitizer)?;
            for &lane in same_build {
                let max_len = seeds::weed(store, lane.target)?;
                if !self.unseeded && record.slices == 0 && !lane.is_extra {
                    seeds::sow(store, lane.target)?;
                }
                for staged in tools::list_folders(tools::list_folder(&campaign::staging(record_path, lane))?)?
                {
                    let tally = record.tallies.entry(lane.to_string()).or_default();
                    tally.artifacts.extend(seeds::adopt(store, lane.target, &staged, true)?);
                }
                fuzzers.push(Fuzzer { lane, program: binaries.join(lane.target.to_string()), max_len });
            }
        }
        Ok(fuzzers)
    }

    fn triage(&self, store: &Store, targets: &[Target], record: &Record) -> anyhow::Result<Findings> {
        let artifacts: Vec<_> =
            tools::list_folders(targets.iter().map(|target| store.artifacts(&target.to_string())))?;
        let mut triage = Triage::new(store);
        triage.target = self.puzzle().map(Target::of_grids);
        triage.sanitizer = self.sanitizer.filter(|&sanitizer| sanitizer == Sanitizer::None);
        let is_own = |path: &Path| {
            record.tallies.values().any(|tally| tally.artifacts.contains(&tools::file_name(path)))
        };
        Ok(Findings::new(store, triage.run(&artifacts)?, is_own).following(&record.findings))
    }

    fn resume_or_start(&self, store: &Store, path: &Path, lanes: &[Lane]) -> anyhow::Result<Record> {
        let targets = |are_extra| {
            lanes
                .iter()
                .filter(|lane| lane.is_extra == are_extra)
                .map(|lane| lane.target.to_string())
                .collect()
        };
        let plan = Plan {
            commit: tools::commit()?,
            targets: targets(false),
            sanitizer: lanes[0].sanitizer,
            also_sanitized: targets(true),
            planned_seconds: self.time.as_secs_f64(),
            planned_runs: self.runs,
            planted: store.plant.clone(),
        };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let seed = self.seed.or(self.shard.map(|_| 1)).map(|seed| seed.wrapping_add(shard.seed_offset()));
        let is_continued = |earlier: &Record| {
            earlier.plan == plan
                && seed.is_none_or(|seed| seed == earlier.seed)
                && (!earlier.finished || self.shard.is_some())
        };
        let earlier = results::resume(path, is_continued)?;
        if let Some(unfinished) = earlier.as_ref().filter(|earlier| !earlier.finished) {
            eprintln!("Going on after {:.0} s.", unfinished.seconds);
        }
        let fresh = || (RandomState::new().hash_one(0) % 1_000_000) as u32;
        Ok(earlier.unwrap_or_else(|| Record::new(plan, lanes, shard, seed.unwrap_or_else(fresh))))
    }
}

fn report(record: &Record, path: &Path) -> Status {
    println!("{record}\nAs JSON: {}", tools::shown(path));
    Status::faulty_if(!record.findings.is_empty())
}
