//! A campaign's record: its state while it runs, and its report when it is over.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::engine::Sanitizer;
use crate::minimize::Find;
use crate::results::VERSION;
use crate::shard::Shard;

/// What must be the same for a command to go on with an unfinished campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) commit: String,
    pub(super) targets: Vec<String>,
    pub(super) sanitizer: Sanitizer,
    pub(super) planned_seconds: f64,
    /// The most executions of each target, if limited.
    pub(super) planned_runs: Option<u64>,
    pub(super) planted: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) executions: u64,
    /// Summed over all jobs.
    pub(super) seconds: f64,
    /// Seconds into the campaign, and the edges reached by then.
    pub(super) coverage: Vec<(u64, u64)>,
    /// How often each kind of failure ended a run.
    pub(super) failures: BTreeMap<String, u64>,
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
    pub(super) tallies: BTreeMap<String, Tally>,
    pub(super) finds: Vec<Find>,
    /// Artifacts that fail only under the fuzzer, such as a sanitizer's findings.
    pub(super) unreproduced: Vec<String>,
}

impl Tally {
    pub(super) fn edges(&self) -> u64 {
        self.coverage.last().map_or(0, |sample| sample.1)
    }

    fn absorb(&mut self, other: Self) {
        (self.executions, self.seconds) = (self.executions + other.executions, self.seconds + other.seconds);
        other.failures.into_iter().for_each(|(kind, count)| *self.failures.entry(kind).or_default() += count);
        self.artifacts.extend(other.artifacts);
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
    pub(super) fn new(plan: Plan, shard: Shard, seed: u32) -> Self {
        let tallies = plan.targets.iter().map(|target| (target.clone(), Tally::default())).collect();
        Self {
            version: VERSION,
            plan,
            shard,
            seed,
            seconds: 0.0,
            slices: 0,
            finished: false,
            tallies,
            finds: vec![],
            unreproduced: vec![],
        }
    }

    /// Joins all shards of one plan, as if they had run side by side.
    pub(crate) fn merged(shards: Vec<Self>) -> Self {
        let mut whole =
            Self { finished: true, ..Self::new(shards[0].plan.clone(), Shard::WHOLE, shards[0].seed) };
        for shard in shards {
            for (target, tally) in shard.tallies {
                whole.tallies.entry(target).or_default().absorb(tally);
            }
            (whole.seconds, whole.slices) = (whole.seconds.max(shard.seconds), whole.slices + shard.slices);
            shard.finds.into_iter().for_each(|find| find.add_to(&mut whole.finds));
            whole.unreproduced.extend(shard.unreproduced);
        }
        whole
    }

    pub(super) fn totals(&self) -> String {
        let executions: u64 = self.tallies.values().map(|tally| tally.executions).sum();
        format!(
            "{executions} executions, {} failures",
            self.tallies.values().flat_map(|tally| tally.failures.values()).sum::<u64>()
        )
    }

    pub(crate) fn is_faulty(&self) -> bool {
        !self.finds.is_empty() || !self.unreproduced.is_empty()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time = |seconds: f64| humantime::format_duration(Duration::from_secs(seconds.round() as u64));
        let sanitizer =
            if self.plan.sanitizer == Sanitizer::Address { "AddressSanitizer" } else { "no sanitizer" };
        writeln!(
            f,
            "Fuzzed for {} at commit {}, seed {}, {sanitizer}.\n",
            time(self.seconds),
            self.plan.commit,
            self.seed
        )?;
        writeln!(
            f,
            "{:10}{:>12}{:>11}{:>10}  edges after 0, 1/4, 1/2, 3/4 and all of the time",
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
                "{target:10}{:>12}{rate:>11.0}{failures:>10}  {}",
                tally.executions,
                [0, 1, 2, 3, 4].map(edges_at).join(" ")
            )?;
        }
        for find in &self.finds {
            writeln!(f, "\n{find}")?;
        }
        for artifact in &self.unreproduced {
            writeln!(
                f,
                "\n{artifact} failed only under the fuzzer. To see it: cargo fuzz run TARGET {artifact}"
            )?;
        }
        match (self.finished, self.is_faulty()) {
            (false, _) => write!(f, "\nStopped early. The same command goes on from here."),
            (true, false) => write!(f, "\nNothing was found."),
            (true, true) => write!(f, "\n{} find(s).", self.finds.len() + self.unreproduced.len()),
        }
    }
}
