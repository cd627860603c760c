//! The result of `verify`: its state while it runs, and its report when it is over.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Context;
use gridiff_puzzles::builtin;
use serde::{Deserialize, Serialize};

use crate::shard::Shard;
use crate::triage::Findings;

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
            version: crate::results::VERSION,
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

    /// Joins all shards of one plan.
    pub(crate) fn merged(shards: Vec<Self>) -> Self {
        let mut whole = Self { finished: true, ..Self::new(shards[0].plan.clone(), Shard::WHOLE) };
        for shard in shards {
            for (puzzle, counts) in shard.counts {
                counts.into_iter().for_each(|(size, grids)| whole.add(&puzzle, size, grids));
            }
            whole.seconds += shard.seconds;
            whole.failure = whole.failure.or(shard.failure);
            whole.findings.absorb(shard.findings);
        }
        whole
    }

    /// The report, and whether anything is wrong. Only a whole proof can be held against the formula.
    pub(crate) fn report(&self) -> anyhow::Result<(String, bool)> {
        let is_whole = self.finished && self.shard == Shard::WHOLE && self.failure.is_none();
        let (mut out, mut is_faulty) = (
            format!(
                "{:10}{:>12}{:>7}{:>14}{:>14}\n",
                "puzzle", "most cells", "sizes", "grids run", "by formula"
            ),
            false,
        );
        for (name, sizes) in &self.plan.sizes {
            let puzzle = builtin(name).with_context(|| format!("no puzzle is named `{name}`"))?;
            let run = |size: Size| {
                u128::from(
                    self.counts.get(name).and_then(|counts| counts.get(&key(size))).copied().unwrap_or(0),
                )
            };
            let (most, all_run) = (
                sizes.iter().map(|size| size.0 * size.1).max().unwrap_or(0),
                sizes.iter().map(|&size| run(size)).sum::<u128>(),
            );
            writeln!(
                out,
                "{name:10}{most:>12}{:>7}{all_run:>14}{:>14}",
                sizes.len(),
                sizes.iter().map(|&size| puzzle.count(size)).sum::<u128>()
            )?;
            for &size in sizes.iter().filter(|&&size| is_whole && run(size) != puzzle.count(size)) {
                writeln!(
                    out,
                    "  {}: {} grids were run, but there are {}",
                    key(size),
                    run(size),
                    puzzle.count(size)
                )?;
                is_faulty = true;
            }
        }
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
        Ok((out, is_faulty || self.failure.is_some()))
    }
}

pub(super) fn key((rows, cols): Size) -> String {
    format!("{rows}x{cols}")
}
