//! A campaign's record: its state while it runs, and its report when it is over.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::engine::FailureKind;
use super::lane::Lane;
use super::lines::LineCoverage;
use crate::project::Sanitizer;
use crate::results::VERSION;
use crate::shard::Shard;
use crate::triage::Findings;

/// A shallow bug fails thousands of times a night; more artifacts of one kind tell nothing new.
const ARTIFACTS_PER_SYMPTOM: u64 = 20;
const ARTIFACTS_PER_CLASS: u64 = 3;
const MOST_CLASSES: usize = 100;

/// What must be the same for a command to go on with an unfinished campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) commit: String,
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
pub struct Tally {
    pub(super) executions: u64,
    /// Summed over all jobs.
    pub(super) seconds: f64,
    /// Seconds into the campaign, and the edges reached by then.
    pub(super) coverage: Vec<(u64, u64)>,
    /// By symptom, the artifacts that were written.
    pub(super) failures: BTreeMap<String, u64>,
    /// The same by symptom and by what the input shrinks to.
    #[serde(default)]
    classes: BTreeMap<String, u64>,
    /// Seconds into the campaign.
    #[serde(default)]
    pub first_failure: Option<f64>,
    /// The names of the artifacts that this campaign kept.
    #[serde(default)]
    pub(super) artifacts: BTreeSet<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    #[serde(flatten)]
    pub(super) plan: Plan,
    pub(super) shard: Shard,
    pub(super) seed: u32,
    pub(super) seconds: f64,
    /// libFuzzer processes started so far. Each takes the next seed.
    pub(super) slices: u32,
    pub(super) finished: bool,
    /// When the campaign began, in UTC.
    #[serde(default)]
    pub(super) began: Option<String>,
    /// By lane.
    pub tallies: BTreeMap<String, Tally>,
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(default)]
    pub(super) lines: LineCoverage,
    /// What could not be done.
    #[serde(default)]
    pub(super) notes: Vec<String>,
}

impl Tally {
    fn edges(&self) -> u64 {
        self.coverage.last().map_or(0, |sample| sample.1)
    }

    fn absorb(&mut self, other: Self) {
        self.executions += other.executions;
        self.seconds += other.seconds;
        for (counts, others) in [(&mut self.failures, other.failures), (&mut self.classes, other.classes)] {
            for (kind, count) in others {
                *counts.entry(kind).or_default() += count;
            }
        }
        self.artifacts.extend(other.artifacts);
        self.first_failure = self.first_failure.into_iter().chain(other.first_failure).reduce(f64::min);
        let mut samples = [std::mem::take(&mut self.coverage), other.coverage].concat();
        samples.sort_unstable();
        for (second, edges) in samples {
            self.note_coverage(second, edges);
        }
    }

    /// Counts an artifact, and returns whether it is worth keeping.
    pub(super) fn note_failure(&mut self, FailureKind { symptom, class }: FailureKind) -> bool {
        let key = format!("{symptom}: {class}");
        let of_symptom = self.failures.entry(symptom).or_default();
        *of_symptom += 1;
        if class.is_empty() || self.classes.len() >= MOST_CLASSES && !self.classes.contains_key(&key) {
            return *of_symptom <= ARTIFACTS_PER_SYMPTOM;
        }
        let of_class = self.classes.entry(key).or_default();
        *of_class += 1;
        *of_class <= ARTIFACTS_PER_CLASS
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
        let tallies = lanes.iter().map(|lane| (lane.name.clone(), Tally::default())).collect();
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
    pub(super) fn side_by_side(shards: Vec<Self>) -> Self {
        let began = shards.iter().map(|shard| shard.began.clone()).min().flatten();
        let mut whole = Self {
            finished: true,
            began,
            ..Self::new(shards[0].plan.clone(), &[], Shard::WHOLE, shards[0].seed)
        };
        let given_seed = |record: &Self| record.seed.wrapping_sub(record.shard.seed_offset());
        if let Some(odd) = shards.iter().find(|other| given_seed(other) != given_seed(&shards[0])) {
            let [one, other] = [shards[0].shard, odd.shard];
            whole.notes.push(format!(
                "Shards {one} and {other} got different seeds, so one may be from another night."
            ));
        }
        for shard in shards {
            for (target, tally) in shard.tallies {
                whole.tallies.entry(target).or_default().absorb(tally);
            }
            whole.seconds = whole.seconds.max(shard.seconds);
            whole.slices += shard.slices;
            whole.findings.absorb(shard.findings);
            whole.lines.absorb(shard.lines);
            whole.notes.extend(shard.notes);
        }
        whole.notes.sort();
        whole.notes.dedup();
        whole
    }

    pub(super) fn tally(&self, lane: &Lane) -> &Tally {
        &self.tallies[&lane.name]
    }

    /// The executions that the lane has yet to make, if they are limited.
    pub(super) fn runs_left(&self, lane: &Lane) -> Option<u64> {
        self.plan.planned_runs.map(|runs| runs.saturating_sub(self.tally(lane).executions))
    }

    pub(super) fn totals(&self) -> String {
        let executions: u64 = self.tallies.values().map(|tally| tally.executions).sum();
        let failures: u64 = self.tallies.values().flat_map(|tally| tally.failures.values()).sum();
        format!("{executions} executions, {failures} failures")
    }
}
