//! Runs a proof's chunks on all cores. They end in any order, but are counted in order, so that one
//! number says where to go on.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use gridiff_harness::{Builtin, Lineup, builtin};

use super::proof::{self, Proof, Size};
use crate::progress::Progress;
use crate::shard::Shard;
use crate::store::Store;
use crate::{results, tools};

/// A chunk that has been run.
struct Ended {
    puzzle: &'static str,
    size: Size,
    /// How many grids it had, or what was wrong.
    result: Result<u64, String>,
}

/// Runs the chunks that are left, and keeps the proof saved at the path.
pub(super) fn prove(store: &Store, proof: &mut Proof, path: &Path, jobs: usize) -> anyhow::Result<()> {
    let (interrupted, has_stopped) = (tools::interrupt_flag()?, AtomicBool::new(false));
    let puzzles: Vec<(&Builtin, _)> =
        proof.plan.sizes.iter().filter_map(|(name, sizes)| Some((builtin(name)?, sizes.clone()))).collect();
    let shapes: Vec<_> = puzzles.iter().map(|puzzle| puzzle.0.puzzle().shape).collect();
    let sizes = || {
        puzzles.iter().enumerate().flat_map(|(index, puzzle)| puzzle.1.iter().map(move |&size| (index, size)))
    };
    let chunks =
        sizes().flat_map(|(index, size)| shapes[index].chunks(size).map(move |chunk| (index, chunk)));
    let Shard { index, count } = proof.shard;
    let queue = Mutex::new(
        chunks.skip(index as usize - 1).step_by(count as usize).enumerate().skip(proof.next_chunk),
    );
    let progress = Progress::new(
        (sizes().map(|(index, size)| shapes[index].count(size)).sum::<u128>() / u128::from(count)) as u64,
        "grids",
    );
    let new_lineups =
        |_| puzzles.iter().map(|puzzle| store.lineup(puzzle.0)).collect::<anyhow::Result<Vec<Lineup>>>();
    let lineups = (0..jobs).map(new_lineups).collect::<anyhow::Result<Vec<_>>>()?;
    let is_stopping = || interrupted.load(Ordering::Relaxed) || has_stopped.load(Ordering::Relaxed);

    let (sender, ended) = mpsc::channel();
    std::thread::scope(|scope| {
        for lineups in lineups {
            let (sender, next) = (sender.clone(), || queue.lock().expect("no panic while locked").next());
            scope.spawn(move || {
                while let Some((number, (index, chunk))) = next().filter(|_| !is_stopping()) {
                    let lineup = &lineups[index];
                    let result = lineup.verify(&chunk).map_err(|wrong| wrong.to_string());
                    _ = sender
                        .send((number, Ended { puzzle: lineup.builtin.name, size: chunk.size, result }));
                }
            });
        }
        drop(sender);
        let counted = count_in_order(proof, ended, path, &progress);
        has_stopped.store(true, Ordering::Relaxed);
        counted
    })?;
    proof.finished |= !interrupted.load(Ordering::Relaxed);
    results::save(path, proof)
}

/// Ends after the last chunk, or at the first that has a wrong answer.
fn count_in_order(
    proof: &mut Proof,
    ended: mpsc::Receiver<(usize, Ended)>,
    path: &Path,
    progress: &Progress,
) -> anyhow::Result<()> {
    let (started, seconds_before) = (Instant::now(), proof.seconds);
    let (mut waiting, mut saved) = (BTreeMap::new(), started);
    for (number, chunk) in ended {
        waiting.insert(number, chunk);
        proof.seconds = seconds_before + started.elapsed().as_secs_f64();
        while let Some(Ended { puzzle, size, result }) = waiting.remove(&proof.next_chunk) {
            match result {
                Ok(grids) => proof.add(puzzle, proof::key(size), grids),
                Err(wrong) => {
                    (proof.failure, proof.finished) = (Some(format!("{puzzle}: {wrong}")), true);
                    return Ok(());
                }
            }
            proof.next_chunk += 1;
        }
        progress.show(proof.grids(), "");
        if saved.elapsed() >= Duration::from_secs(1) {
            saved = Instant::now();
            results::save(path, proof)?;
        }
    }
    Ok(())
}
