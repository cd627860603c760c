//! The result of `verify`: its state while it runs, and its report when it is over.

use std::collections::BTreeMap;
use std::fmt::Write;

use gridiff_campaign::triage::Findings;
use gridiff_campaign::{Shard, Shardable, Status, results};
use serde::{Deserialize, Serialize};

use crate::args::puzzle_named;

/// Rows and columns.
pub(super) type Size = (usize, usize);

/// What must be the same for a command to go on with a proof, or for shards to be joined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) commit: String,
    /// For each puzzle, the sizes to go through.
    pub(super) sizes: BTreeMap<String, Vec<Size>>,
    pub(super) planted: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Proof {
    version: u32,
    #[serde(flatten)]
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    /// All of this shard's chunks before this one are counted.
    pub(super) next_chunk: usize,
    pub(crate) finished: bool,
    /// Wall time; in a merged result, the sum over the shards.
    pub(super) seconds: f64,
    /// For each puzzle, the grids of each size that passed.
    pub(super) counts: BTreeMap<String, BTreeMap<String, u64>>,
    /// A grid with the answers that differ on it.
    pub(super) failure: Option<String>,
    #[serde(flatten)]
    pub(super) findings: Findings,
}

impl Proof {
    pub(super) fn new(plan: Plan, shard: Shard) -> Self {
        Self {
            version: results::VERSION,
            plan,
            shard,
            next_chunk: 0,
            finished: false,
            seconds: 0.0,
            counts: BTreeMap::new(),
            failure: None,
            findings: Findings::default(),
        }
    }

    pub(super) fn add(&mut self, puzzle: &str, size: String, grids: u64) {
        *self.counts.entry(puzzle.into()).or_default().entry(size).or_default() += grids;
    }

    pub(super) fn grids(&self) -> u64 {
        self.counts.values().flat_map(BTreeMap::values).sum()
    }

    fn count(&self, puzzle: &str, size: Size) -> u128 {
        self.counts.get(puzzle).and_then(|counts| counts.get(&key(size))).map_or(0, |&count| count.into())
    }

    /// Writes a row for each puzzle, and returns whether a count of a whole proof differs from the formula's.
    fn write_table(&self, out: &mut String, is_whole: bool) -> anyhow::Result<bool> {
        let mut is_miscounted = false;
        writeln!(
            out,
            "{:10}{:>12}{:>7}{:>14}{:>14}",
            "puzzle", "most cells", "sizes", "grids run", "by formula"
        )?;
        for (name, sizes) in &self.plan.sizes {
            let puzzle = puzzle_named(name)?;
            let most = sizes.iter().map(|(rows, cols)| rows * cols).max().unwrap_or(0);
            let all_run: u128 = sizes.iter().map(|&size| self.count(name, size)).sum();
            let by_formula: u128 = sizes.iter().map(|&size| puzzle.count(size)).sum();
            writeln!(out, "{name:10}{most:>12}{:>7}{all_run:>14}{by_formula:>14}", sizes.len())?;
            for &size in sizes {
                let run = self.count(name, size);
                let all = puzzle.count(size);
                if is_whole && run != all {
                    writeln!(out, "  {}: {run} grids were run, but there are {all}", key(size))?;
                    is_miscounted = true;
                }
            }
        }
        Ok(is_miscounted)
    }
}

impl Shardable for Proof {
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
        &[]
    }

    fn merged(shards: Vec<Self>) -> Self {
        let mut whole = Self { finished: true, ..Self::new(shards[0].plan.clone(), Shard::WHOLE) };
        for shard in shards {
            for (puzzle, counts) in shard.counts {
                for (size, grids) in counts {
                    whole.add(&puzzle, size, grids);
                }
            }
            whole.seconds += shard.seconds;
            whole.failure = whole.failure.or(shard.failure);
            whole.findings.absorb(shard.findings);
        }
        whole
    }

    /// Only a whole proof can be held against the formula.
    fn report(&self) -> anyhow::Result<(String, Status)> {
        let is_whole = self.finished && self.shard == Shard::WHOLE && self.failure.is_none();
        let mut out = String::new();
        let is_faulty = self.write_table(&mut out, is_whole)?;
        writeln!(out, "\n{} grids in {:.0} s, at commit {}.", self.grids(), self.seconds, self.plan.commit)?;
        match &self.failure {
            Some(failure) if self.findings.is_empty() => out += failure.trim_end(),
            Some(_) => write!(out, "\n{}{}", self.findings, self.findings.summary())?,
            None if !self.finished => out += "Stopped early. The same command goes on from here.",
            None if !is_whole => write!(
                out,
                "Shard {} passed. The results of all shards are joined by the merge command.",
                self.shard
            )?,
            None if is_faulty => out += "The counts are wrong, so nothing is proved.",
            None => out += "Every solver and back end agrees with the reference on every one.",
        }
        Ok((out, Status::faulty_if(is_faulty || self.failure.is_some())))
    }
}

pub(super) fn key((rows, cols): Size) -> String {
    format!("{rows}x{cols}")
}
