//! Runs a proof's chunks on all cores. They end in any order, but are counted in order, so that one
//! number says where to go on.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use gridiff_campaign::{Build, Progress, Shard, Solvers, Specimen, results};
use gridiff_harness::worker::{Care, Replayer};
use gridiff_puzzles::histories::{Chunk, SolverSet};

use super::proof::{self, Proof, Size};
use crate::args::puzzle_named;
use crate::project::Checkout;
use crate::{failures, tools};

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// One puzzle's part of a proof.
struct Part<'a> {
    set: &'a SolverSet,
    replayer: Replayer<'a>,
    sizes: Vec<Size>,
}

/// A chunk that has been run.
struct Ended {
    puzzle: &'static str,
    size: Size,
    result: anyhow::Result<Tried>,
}

enum Tried {
    /// This many grids.
    Passed(u64),
    Failed(Refutation),
}

/// A history that fails, and what is wrong.
struct Refutation(Specimen, String);

impl Part<'_> {
    fn chunks(&self) -> impl Iterator<Item = (&Self, Chunk)> {
        self.sizes.iter().flat_map(|&size| self.set.builtin.chunks(size)).map(move |chunk| (self, chunk))
    }

    fn grids(&self) -> u128 {
        self.sizes.iter().map(|&size| self.set.builtin.count(size)).sum()
    }

    fn try_chunk(&self, chunk: &Chunk) -> anyhow::Result<Tried> {
        let mut grids = 0;
        for (history, count) in self.set.histories(chunk) {
            if let Some(failure) = self.replayer.run(&history, Care::QUICK).map_err(|error| anyhow!(error))? {
                let specimen = Specimen::new(self.set.builtin.name, history);
                return Ok(Tried::Failed(Refutation(specimen, failure.detail)));
            }
            grids += count;
        }
        Ok(Tried::Passed(grids))
    }
}

/// Runs the chunks that are left, and keeps the proof saved at the path.
pub(super) fn prove(checkout: &Checkout, proof: &mut Proof, path: &Path, jobs: usize) -> anyhow::Result<()> {
    let interrupted = tools::interrupt_flag()?;
    let mut diffs = Vec::new();
    for name in proof.plan.sizes.keys() {
        diffs.push(checkout.solver_set(puzzle_named(name)?)?.into_diff());
    }
    let mut parts = Vec::new();
    for (diff, (name, sizes)) in diffs.iter().zip(&proof.plan.sizes) {
        let replayer = diff.replayer(checkout.launch(name, Build::Plain)?);
        parts.push(Part { set: diff.suite(), replayer, sizes: sizes.clone() });
    }
    if let Some(Refutation(specimen, detail)) = run_parts(&parts, proof, path, jobs, &interrupted)? {
        let puzzle = specimen.diff.clone();
        proof.findings = failures::triage(checkout, "verify", &[specimen])?;
        let detail = match proof.findings.finds.first() {
            Some(find) => find.description.clone(),
            None => detail + "\n",
        };
        proof.failure = Some(format!("{puzzle}: {detail}"));
    }
    proof.finished = proof.failure.is_some() || !interrupted.load(Ordering::Relaxed);
    results::save(path, proof)
}

fn run_parts(
    parts: &[Part],
    proof: &mut Proof,
    path: &Path,
    jobs: usize,
    interrupted: &AtomicBool,
) -> anyhow::Result<Option<Refutation>> {
    let Shard { index, count } = proof.shard;
    let own_chunks = parts.iter().flat_map(Part::chunks).skip(index as usize - 1).step_by(count as usize);
    let queue = Mutex::new(own_chunks.enumerate().skip(proof.next_chunk));
    let next = || queue.lock().expect("no panic while locked").next();
    let all_grids: u128 = parts.iter().map(Part::grids).sum();
    let progress = Progress::new((all_grids / u128::from(count)) as u64, "grids");
    let (sender, ended) = mpsc::channel();
    std::thread::scope(|scope| {
        for _ in 0..jobs {
            let sender = sender.clone();
            scope.spawn(move || {
                while !interrupted.load(Ordering::Relaxed)
                    && let Some((number, (part, chunk))) = next()
                {
                    let ended = Ended {
                        puzzle: part.set.builtin.name,
                        size: chunk.size,
                        result: part.try_chunk(&chunk),
                    };
                    // Nobody listens after the first failure.
                    if sender.send((number, ended)).is_err() {
                        return;
                    }
                }
            });
        }
        drop(sender);
        count_in_order(proof, ended, path, &progress)
    })
}

/// Ends after the last chunk, or at the first that fails.
fn count_in_order(
    proof: &mut Proof,
    ended: mpsc::Receiver<(usize, Ended)>,
    path: &Path,
    progress: &Progress,
) -> anyhow::Result<Option<Refutation>> {
    let started = Instant::now();
    let seconds_before = proof.seconds;
    let mut waiting = BTreeMap::new();
    let mut saved = started;
    for (number, chunk) in ended {
        waiting.insert(number, chunk);
        proof.seconds = seconds_before + started.elapsed().as_secs_f64();
        while let Some(Ended { puzzle, size, result }) = waiting.remove(&proof.next_chunk) {
            match result? {
                Tried::Passed(grids) => proof.add(puzzle, proof::key(size), grids),
                Tried::Failed(refutation) => return Ok(Some(refutation)),
            }
            proof.next_chunk += 1;
        }
        progress.show(proof.grids(), "");
        if saved.elapsed() >= SAVE_EVERY {
            saved = Instant::now();
            results::save(path, proof)?;
        }
    }
    Ok(None)
}
