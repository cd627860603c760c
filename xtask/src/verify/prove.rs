//! Runs a proof's chunks on all cores. They end in any order, but are counted in order, so that one
//! number says where to go on.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use gridiff_puzzles::histories::{Chunk, History};
use gridiff_puzzles::{Builtin, builtin};

use super::proof::{self, Proof, Size};
use crate::progress::Progress;
use crate::replay::{Build, Care, Replayer};
use crate::shard::Shard;
use crate::store::Store;
use crate::triage::Triage;
use crate::{results, tools};

/// A chunk that has been run.
struct Ended {
    builtin: &'static Builtin,
    size: Size,
    result: anyhow::Result<Tried>,
}

enum Tried {
    /// This many grids.
    Passed(u64),
    Failed(History, String),
}

fn try_chunk(replayer: &Replayer, chunk: &Chunk) -> anyhow::Result<Tried> {
    let mut grids = 0;
    for (history, count) in replayer.set.histories(chunk) {
        if let Some(failure) = replayer.run(&history, Care::Quick)? {
            return Ok(Tried::Failed(history, failure.detail));
        }
        grids += count;
    }
    Ok(Tried::Passed(grids))
}

/// Runs the chunks that are left, and keeps the proof saved at the path.
pub(super) fn prove(store: &Store, proof: &mut Proof, path: &Path, jobs: usize) -> anyhow::Result<()> {
    let (interrupted, has_stopped) = (tools::interrupt_flag()?, AtomicBool::new(false));
    let puzzles: Vec<(&Builtin, _)> =
        proof.plan.sizes.iter().filter_map(|(name, sizes)| Some((builtin(name)?, sizes.clone()))).collect();

    let sizes = || {
        puzzles.iter().enumerate().flat_map(|(index, puzzle)| puzzle.1.iter().map(move |&size| (index, size)))
    };
    let chunks =
        sizes().flat_map(|(index, size)| puzzles[index].0.chunks(size).map(move |chunk| (index, chunk)));
    let Shard { index, count } = proof.shard;
    let queue = Mutex::new(
        chunks.skip(index as usize - 1).step_by(count as usize).enumerate().skip(proof.next_chunk),
    );
    let progress = Progress::new(
        (sizes().map(|(index, size)| puzzles[index].0.count(size)).sum::<u128>() / u128::from(count)) as u64,
        "grids",
    );
    let replayers = puzzles.iter().map(|puzzle| Replayer::new(store, puzzle.0, Build::Plain));
    let replayers = &replayers.collect::<anyhow::Result<Vec<_>>>()?;
    let is_stopping = || interrupted.load(Ordering::Relaxed) || has_stopped.load(Ordering::Relaxed);

    let (sender, ended) = mpsc::channel();
    let failed = std::thread::scope(|scope| {
        for _ in 0..jobs {
            let (sender, next) = (sender.clone(), || queue.lock().expect("no panic while locked").next());
            scope.spawn(move || {
                while let Some((number, (index, chunk))) = next().filter(|_| !is_stopping()) {
                    let (replayer, size) = (&replayers[index], chunk.size);
                    _ = sender.send((
                        number,
                        Ended { builtin: replayer.set.builtin, size, result: try_chunk(replayer, &chunk) },
                    ));
                }
            });
        }
        drop(sender);
        let counted = count_in_order(proof, ended, path, &progress);
        has_stopped.store(true, Ordering::Relaxed);
        counted
    })?;
    if let Some((builtin, history, detail)) = failed {
        proof.findings = Triage::of_failures(store, "verify", vec![(builtin, history)])?;
        let detail = proof.findings.finds.first().map_or(detail + "\n", |find| find.description.clone());
        proof.failure = Some(format!("{}: {detail}", builtin.name));
    }
    proof.finished = proof.failure.is_some() || !interrupted.load(Ordering::Relaxed);
    results::save(path, proof)
}

/// Ends after the last chunk, or at the first that fails, and then returns its history and what was wrong.
fn count_in_order(
    proof: &mut Proof,
    ended: mpsc::Receiver<(usize, Ended)>,
    path: &Path,
    progress: &Progress,
) -> anyhow::Result<Option<(&'static Builtin, History, String)>> {
    let (started, seconds_before) = (Instant::now(), proof.seconds);
    let (mut waiting, mut saved) = (BTreeMap::new(), started);
    for (number, chunk) in ended {
        waiting.insert(number, chunk);
        proof.seconds = seconds_before + started.elapsed().as_secs_f64();
        while let Some(Ended { builtin, size, result }) = waiting.remove(&proof.next_chunk) {
            match result? {
                Tried::Passed(grids) => proof.add(builtin.name, proof::key(size), grids),
                Tried::Failed(history, detail) => return Ok(Some((builtin, history, detail))),
            }
            proof.next_chunk += 1;
        }
        progress.show(proof.grids(), "");
        if saved.elapsed() >= Duration::from_secs(1) {
            saved = Instant::now();
            results::save(path, proof)?;
        }
    }
    Ok(None)
}
