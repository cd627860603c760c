//! The command line of `fuzz`, and the steps of a night.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::campaign::{self, Campaign};
use super::corpus;
use super::lane::Lane;
use super::lines::LineCoverage;
use super::record::{Plan, Record};
use crate::doors::Doors;
use crate::project::{Project, Sanitizer, Target};
use crate::shard::Shard;
use crate::status::Status;
use crate::triage::{Findings, Triage};
use crate::{results, tools};

/// Fuzz, go on after failures, then minimize and store what was found
#[derive(clap::Args)]
pub struct Fuzz {
    /// What to fuzz [default: all]
    target: Option<String>,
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
    /// Add no seeds to the corpus
    #[arg(long)]
    unseeded: bool,
    /// Do not measure line coverage at the end, which takes a build of its own
    #[arg(long)]
    no_lines: bool,
}

impl Fuzz {
    pub fn run(self, project: &dyn Project) -> anyhow::Result<Status> {
        let targets = project.targets(self.target.as_deref())?;
        let mut lanes = Lane::all(&targets, self.sanitizer);
        let record_path = project.workspace().results(&Shard::file_name(self.shard, "fuzz"));
        let _lock = results::lock(&record_path)?;
        let mut record = self.resume_or_start(project, &record_path, &lanes)?;
        if record.finished {
            eprintln!(
                "This shard has already finished, so this is its old report. Another --seed fuzzes anew."
            );
            return Ok(report(&record, &record_path));
        }
        results::save(&record_path, &record)?;
        project.build_fuzzers(lanes[0].sanitizer, false)?;
        for lane in &mut lanes {
            self.prepare(project, lane, &mut record, &record_path)?;
        }

        let interrupted = tools::interrupt_flag()?;
        let jobs = self.jobs.map_or_else(tools::cores, usize::from);
        let left = Duration::from_secs((record.plan.planned_seconds - record.seconds).round() as u64);
        eprintln!("Fuzzing for {}, {jobs} at a time.", humantime::format_duration(left));
        let campaign =
            Campaign { project, lanes: &lanes, record_path: &record_path, jobs, interrupted: &interrupted };
        let mut record =
            campaign.run(record).context("the campaign stopped; the same command goes on from here")?;
        results::save(&record_path, &record)?;

        let is_complete = !interrupted.load(Ordering::Relaxed);
        record.findings = self.triage(project, &targets, &record)?;
        results::save(&record_path, &record)?;
        if is_complete && !self.no_lines {
            // The finds matter more than this figure, so its failure does not cost the report.
            match LineCoverage::measure(project, &targets) {
                Ok(lines) => record.lines = lines,
                Err(error) => record.notes.push(format!("Line coverage could not be measured: {error:#}")),
            }
        }
        record.finished = is_complete;
        results::save(&record_path, &record)?;
        let status = report(&record, &record_path);
        ensure!(record.finished || status == Status::Faulty, "interrupted");
        Ok(status)
    }

    /// Seeds the lane's corpus, and takes in what a run that was killed left behind.
    fn prepare(
        &self,
        project: &dyn Project,
        lane: &mut Lane,
        record: &mut Record,
        record_path: &Path,
    ) -> anyhow::Result<()> {
        let workspace = project.workspace();
        let longest = corpus::weed(workspace, &lane.target.name)?;
        // libFuzzer cuts a longer file short, and what then failed could not be found in the corpus.
        lane.target.max_len = lane.target.max_len.map(|max_len| max_len.max(longest));
        if !self.unseeded && record.slices == 0 && !lane.is_extra {
            corpus::sow(project, &lane.target)?;
        }
        for staged in tools::list_folders(tools::list_folder(&campaign::staging(record_path, lane))?)? {
            let tally = record.tallies.entry(lane.name.clone()).or_default();
            tally.artifacts.extend(corpus::adopt(workspace, &lane.target.name, &staged, true)?);
        }
        Ok(())
    }

    fn triage(&self, project: &dyn Project, targets: &[Target], record: &Record) -> anyhow::Result<Findings> {
        let artifacts =
            tools::list_folders(targets.iter().map(|target| project.workspace().artifacts(&target.name)))?;
        let sanitizer = self.sanitizer.filter(|&sanitizer| sanitizer == Sanitizer::None);
        let triaged =
            Triage { target: self.target.as_deref(), sanitizer, ..Triage::new(project) }.run(&artifacts)?;
        let is_own = |path: &Path| {
            record.tallies.values().any(|tally| tally.artifacts.contains(&tools::file_name(path)))
        };
        let mut findings = triaged.into_findings(project, is_own).following(&record.findings);
        // A fuzzer cannot reach every stored case, and a night must not be clean while one of them is red.
        if findings.is_empty() {
            let doors = Doors::default();
            for case in project.cases()? {
                if targets.iter().any(|target| target.diffs.contains(&case.diff))
                    && let Err(error) = case.verify(project, &doors)
                {
                    findings.red_cases.push(format!("{}: {error:#}", case.id));
                }
            }
        }
        Ok(findings)
    }

    fn resume_or_start(&self, project: &dyn Project, path: &Path, lanes: &[Lane]) -> anyhow::Result<Record> {
        let names = |are_extra| {
            lanes
                .iter()
                .filter(|lane| lane.is_extra == are_extra)
                .map(|lane| lane.target.name.clone())
                .collect()
        };
        let plan = Plan {
            commit: project.workspace().commit()?,
            targets: names(false),
            sanitizer: lanes[0].sanitizer,
            also_sanitized: names(true),
            planned_seconds: self.time.as_secs_f64(),
            planned_runs: self.runs,
            planted: project.workspace().planted(),
        };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        // Shards must agree on a seed without being told one.
        let given_seed = if self.shard.is_some() { self.seed.or(Some(1)) } else { self.seed };
        let seed = given_seed.map(|seed| seed.wrapping_add(shard.seed_offset()));
        let is_continued = |earlier: &Record| {
            earlier.plan == plan
                && seed.is_none_or(|seed| seed == earlier.seed)
                && (!earlier.finished || self.shard.is_some())
        };
        if let Some(earlier) = results::resume(path, is_continued)? {
            if !earlier.finished {
                eprintln!("Going on after {:.0} s.", earlier.seconds);
            }
            return Ok(earlier);
        }
        let seed = seed.unwrap_or_else(|| (RandomState::new().hash_one(0) % 1_000_000) as u32);
        Ok(Record::new(plan, lanes, shard, seed))
    }
}

fn report(record: &Record, path: &Path) -> Status {
    println!("{record}\nAs JSON: {}", tools::shown(path));
    Status::faulty_if(!record.findings.is_empty())
}
