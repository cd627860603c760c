//! A campaign's record, for a person and for `merge`.

use std::fmt;
use std::time::Duration;

use super::record::{Record, Tally};
use crate::merge::Shardable;
use crate::project::Sanitizer;
use crate::shard::Shard;
use crate::status::Status;
use crate::triage::Findings;

impl Shardable for Record {
    fn commit(&self) -> &str {
        &self.plan.commit
    }

    fn shard(&self) -> Shard {
        self.shard
    }

    fn is_finished(&self) -> bool {
        self.finished
    }

    fn has_plan_of(&self, other: &Self) -> bool {
        self.plan == other.plan
    }

    fn findings(&self) -> &Findings {
        &self.findings
    }

    fn targets(&self) -> &[String] {
        &self.plan.targets
    }

    fn merged(shards: Vec<Self>) -> Self {
        Self::side_by_side(shards)
    }

    fn report(&self) -> anyhow::Result<(String, Status)> {
        Ok((self.to_string(), Status::faulty_if(!self.findings.is_empty())))
    }
}

impl Record {
    fn heading(&self) -> String {
        let time = humantime::format_duration(Duration::from_secs(self.seconds.round() as u64));
        let began = self.began.as_ref().map(|began| format!(" from {began}")).unwrap_or_default();
        let sanitizer = match self.plan.sanitizer {
            Sanitizer::Address => "AddressSanitizer",
            Sanitizer::None if self.plan.also_sanitized.is_empty() => "no sanitizer",
            Sanitizer::None => "partly under AddressSanitizer",
        };
        format!("Fuzzed for {time}{began} at commit {}, seed {}, {sanitizer}.", self.plan.commit, self.seed)
    }

    fn edges_by_quarter(&self, tally: &Tally) -> String {
        let edges_at = |quarter: u8| {
            let second = (self.seconds * f64::from(quarter) / 4.0).ceil() as u64;
            let reached = tally.coverage.iter().rfind(|sample| sample.0 <= second).or(tally.coverage.first());
            reached.map_or(0, |sample| sample.1).to_string()
        };
        [0, 1, 2, 3, 4].map(edges_at).join(" ")
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n", self.heading())?;
        writeln!(
            f,
            "{:24}{:>12}{:>11}{:>10}  edges after 0, 1/4, 1/2, 3/4 and all of the time",
            "target", "executions", "per second", "failures"
        )?;
        for (target, tally) in &self.tallies {
            let executions = tally.executions;
            let rate = executions as f64 / tally.seconds.max(1e-3);
            let failures: u64 = tally.failures.values().sum();
            writeln!(
                f,
                "{target:24}{executions:>12}{rate:>11.0}{failures:>10}  {}",
                self.edges_by_quarter(tally)
            )?;
        }
        write!(f, "\n{}", self.lines)?;
        for note in &self.notes {
            writeln!(f, "{note}\n")?;
        }
        write!(f, "{}", self.findings)?;
        if !self.finished {
            write!(f, "Stopped early. The same command goes on from here.")
        } else if self.findings.is_empty() {
            write!(f, "Nothing was found.")
        } else {
            write!(f, "{}", self.findings.summary())
        }
    }
}
