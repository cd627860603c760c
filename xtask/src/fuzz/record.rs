//! A campaign's record: its state while it runs, and its report when it is over.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::lines::LineCoverage;
use crate::args::Sanitizer;
use crate::results::VERSION;
use crate::shard::Shard;
use crate::triage::Findings;

/// What must be the same for a command to go on with an unfinished campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) commit: String,
    pub(super) targets: Vec<String>,
    pub(super) sanitizer: Sanitizer,
    /// The targets that also run under AddressSanitizer.
    #[serde(default)]
    pub(super) also_sanitized: Vec<String>,
    pub(super) planned_seconds: f64,
    /// The most executions of each target, if limited.
    pub(super) planned_runs: Option<u64>,
    pub(super) planted: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(super) executions: u64,
    /// Summed over all jobs.
    pub(super) seconds: f64,
    /// Seconds into the campaign, and the edges reached by then.
    pub(super) coverage: Vec<(u64, u64)>,
    /// How often each kind of failure ended a run.
    pub(super) failures: BTreeMap<String, u64>,
    /// Seconds into the campaign.
    #[serde(default)]
    pub(crate) first_failure: Option<f64>,
    /// The names of the artifacts that this campaign kept.
    #[serde(default)]
    pub(super) artifacts: BTreeSet<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    version: u32,
    #[serde(flatten)]
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    pub(super) seed: u32,
    pub(super) seconds: f64,
    /// libFuzzer processes started so far. Each takes the next seed.
    pub(super) slices: u32,
    pub(crate) finished: bool,
    /// When the campaign began, in UTC.
    #[serde(default)]
    began: Option<String>,
    /// By lane.
    pub(crate) tallies: BTreeMap<String, Tally>,
    #[serde(flatten)]
    pub(crate) findings: Findings,
    #[serde(default)]
    pub(super) lines: LineCoverage,
    /// What could not be done.
    #[serde(default)]
    pub(super) notes: Vec<String>,
}

impl Tally {
    pub(super) fn edges(&self) -> u64 {
        self.coverage.last().map_or(0, |sample| sample.1)
    }

    fn absorb(&mut self, other: Self) {
        (self.executions, self.seconds) = (self.executions + other.executions, self.seconds + other.seconds);
        other.failures.into_iter().for_each(|(kind, count)| *self.failures.entry(kind).or_default() += count);
        self.artifacts.extend(other.artifacts);
        self.first_failure = self.first_failure.into_iter().chain(other.first_failure).reduce(f64::min);
        let mut samples = [std::mem::take(&mut self.coverage), other.coverage].concat();
        samples.sort_unstable();
        samples.into_iter().for_each(|(second, edges)| self.note_coverage(second, edges));
    }

    /// Keeps one sample for each second in which coverage grew.
    pub(super) fn note_coverage(&mut self, second: u64, edges: u64) {
        if edges > self.edges() {
            self.coverage.pop_if(|sample| sample.0 == second);
            self.coverage.push((second, edges));
        }
    }
}

impl Record {
    pub(super) fn new(plan: Plan, lanes: &[Lane], shard: Shard, seed: u32) -> Self {
        let tallies = lanes.iter().map(|lane| (lane.to_string(), Tally::default())).collect();
        Self {
            version: VERSION,
            plan,
            shard,
            seed,
            seconds: 0.0,
            slices: 0,
            finished: false,
            began: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
            tallies,
            findings: Findings::default(),
            lines: LineCoverage::default(),
            notes: vec![],
        }
    }

    /// Joins all shards of one plan, as if they had run side by side.
    pub(crate) fn merged(shards: Vec<Self>) -> Self {
        let began = shards.iter().map(|shard| shard.began.clone()).min().flatten();
        let mut whole = Self {
            finished: true,
            began,
            ..Self::new(shards[0].plan.clone(), &[], Shard::WHOLE, shards[0].seed)
        };
        let given_seed = |record: &Self| record.seed.wrapping_sub(record.shard.seed_offset());
        if let Some(odd) = shards.iter().find(|other| given_seed(other) != given_seed(&shards[0])) {
            let (one, other) = (shards[0].shard, odd.shard);
            whole.notes.push(format!(
                "Shards {one} and {other} got different seeds, so one may be from another night."
            ));
        }
        for shard in shards {
            for (target, tally) in shard.tallies {
                whole.tallies.entry(target).or_default().absorb(tally);
            }
            (whole.seconds, whole.slices) = (whole.seconds.max(shard.seconds), whole.slices + shard.slices);
            whole.findings.absorb(shard.findings);
            whole.lines.absorb(shard.lines);
            whole.notes.extend(shard.notes);
        }
        whole.notes.sort();
        whole.notes.dedup();
        whole
    }

    pub(super) fn tally(&self, lane: Lane) -> &Tally {
        &self.tallies[&lane.to_string()]
    }

    /// The executions that the lane has yet to make, if they are limited.
    pub(super) fn runs_left(&self, lane: Lane) -> Option<u64> {
        self.plan.planned_runs.map(|runs| runs.saturating_sub(self.tally(lane).executions))
    }

    pub(super) fn totals(&self) -> String {
        let executions: u64 = self.tallies.values().map(|tally| tally.executions).sum();
        format!(
            "{executions} executions, {} failures",
            self.tallies.values().flat_map(|tally| tally.failures.values()).sum::<u64>()
        )
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time = |seconds: f64| humantime::format_duration(Duration::from_secs(seconds.round() as u64));
        let sanitizer = match self.plan.sanitizer {
            Sanitizer::Address => "AddressSanitizer",
            Sanitizer::None if self.plan.also_sanitized.is_empty() => "no sanitizer",
            Sanitizer::None => "partly under AddressSanitizer",
        };
        let began = self.began.as_ref().map(|began| format!(" from {began}")).unwrap_or_default();
        let (commit, seed) = (&self.plan.commit, self.seed);
        writeln!(
            f,
            "Fuzzed for {}{began} at commit {commit}, seed {seed}, {sanitizer}.\n",
            time(self.seconds)
        )?;
        writeln!(
            f,
            "{:24}{:>12}{:>11}{:>10}  edges after 0, 1/4, 1/2, 3/4 and all of the time",
            "target", "executions", "per second", "failures"
        )?;
        for (target, tally) in &self.tallies {
            let edges_at = |quarter: u8| {
                let second = (self.seconds * f64::from(quarter) / 4.0).ceil() as u64;
                let reached =
                    tally.coverage.iter().rfind(|sample| sample.0 <= second).or(tally.coverage.first());
                reached.map_or(0, |sample| sample.1).to_string()
            };
            let (rate, failures) =
                (tally.executions as f64 / tally.seconds.max(1e-3), tally.failures.values().sum::<u64>());
            writeln!(
                f,
                "{target:24}{:>12}{rate:>11.0}{failures:>10}  {}",
                tally.executions,
                [0, 1, 2, 3, 4].map(edges_at).join(" ")
            )?;
        }
        if self.plan.targets.iter().any(|target| target.ends_with("-recipe")) {
            writeln!(
                f,
                "The recipe targets also make the checks of crosscheck: embeddings, symmetries and routes."
            )?;
        }
        write!(f, "\n{}", self.lines)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}\n"))?;
        write!(f, "{}", self.findings)?;
        match (self.finished, self.findings.is_empty()) {
            (false, _) => write!(f, "Stopped early. The same command goes on from here."),
            (true, true) => write!(f, "Nothing was found."),
            (true, false) => write!(f, "{}", self.findings.summary()),
        }
    }
}
