//! A campaign's record: its state while it runs, and its report when it is over.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::engine::Sanitizer;
use crate::minimize::Find;
use crate::tools;

const VERSION: u32 = 1;

/// What must be the same for a command to go on with an unfinished campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) commit: String,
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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    version: u32,
    #[serde(flatten)]
    pub(super) plan: Plan,
    pub(super) seed: u32,
    pub(super) seconds: f64,
    /// libFuzzer processes started so far. Each takes the next seed.
    pub(super) slices: u32,
    pub(super) finished: bool,
    pub(super) tallies: BTreeMap<String, Tally>,
    pub(super) finds: Vec<Find>,
    /// Artifacts that fail only under the fuzzer, such as a sanitizer's findings.
    pub(super) unreproduced: Vec<String>,
}

impl Tally {
    pub(super) fn edges(&self) -> u64 {
        self.coverage.last().map_or(0, |sample| sample.1)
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
    pub(super) fn new(plan: Plan, seed: u32) -> Self {
        let tallies = plan.targets.iter().map(|target| (target.clone(), Tally::default())).collect();
        Self {
            version: VERSION,
            plan,
            seed,
            seconds: 0.0,
            slices: 0,
            finished: false,
            tallies,
            finds: vec![],
            unreproduced: vec![],
        }
    }

    pub(super) fn load(path: &Path) -> anyhow::Result<Self> {
        let json: serde_json::Value =
            serde_json::from_slice(&tools::read(path)?).with_context(|| path.display().to_string())?;
        ensure!(
            json["version"] == VERSION,
            "{} has version {}; this xtask reads {VERSION}",
            path.display(),
            json["version"]
        );
        serde_json::from_value(json).with_context(|| path.display().to_string())
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        tools::write(path, serde_json::to_string_pretty(self)? + "\n")
    }

    pub(super) fn is_faulty(&self) -> bool {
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
