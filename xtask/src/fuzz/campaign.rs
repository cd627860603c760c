//! Shares time and cores between the targets, in slices of one libFuzzer process each.
//!
//! A slice ends on its first failure, so starting the next is all it takes to go on after one. Slices
//! are short, which bounds both the work that a kill can lose and the memory that a process can leak.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use gridiff_harness::PLANT_VARIABLE;

use super::engine::{self, Pulse};
use super::record::Record;
use super::seeds;
use crate::progress::Progress;
use crate::store::Store;
use crate::{results, tools};

const LONGEST_SLICE: f64 = 120.0;
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A shallow bug fails thousands of times a night; more artifacts of one kind tell nothing new.
const ARTIFACTS_PER_KIND: u64 = 20;

pub(super) struct Campaign<'a> {
    pub(super) store: &'a Store,
    pub(super) binaries: PathBuf,
    pub(super) record_path: PathBuf,
    pub(super) jobs: usize,
    pub(super) interrupted: &'a AtomicBool,
}

struct Shared {
    record: Record,
    /// The target and the length of each job's slice.
    running: Vec<Option<(String, f64)>>,
    resumed_at: f64,
    started: Instant,
    saved: Instant,
    has_failed: bool,
}

impl Campaign<'_> {
    pub(super) fn run(&self, record: Record) -> anyhow::Result<Record> {
        let progress = Progress::new(record.plan.planned_seconds as u64, "s");
        let (resumed_at, now) = (record.seconds, Instant::now());
        let shared = Mutex::new(Shared {
            record,
            running: vec![None; self.jobs],
            resumed_at,
            started: now,
            saved: now,
            has_failed: false,
        });
        let results: Vec<_> = std::thread::scope(|scope| {
            let (shared, progress) = (&shared, &progress);
            let job = |job| {
                scope.spawn(move || {
                    self.work(job, shared, progress).inspect_err(|_| lock(shared).has_failed = true)
                })
            };
            let jobs: Vec<_> = (0..self.jobs).map(job).collect();
            jobs.into_iter().map(|job| job.join().expect("jobs do not panic")).collect()
        });
        results.into_iter().collect::<anyhow::Result<()>>()?;
        Ok(lock(&shared).record.clone())
    }

    fn work(&self, job: usize, shared: &Mutex<Shared>, progress: &Progress) -> anyhow::Result<()> {
        while let Some((target, mut command)) = self.next_slice(job, shared)? {
            let (mut counted, mut last_tick, mut error) = (0, Instant::now(), None);
            let mut watch = |pulse: &Pulse| {
                let mut shared = lock(shared);
                shared.record.seconds = shared.resumed_at + shared.started.elapsed().as_secs_f64();
                let second = shared.record.seconds as u64;
                let tally = shared.record.tallies.entry(target.clone()).or_default();
                tally.executions += pulse.executions - std::mem::replace(&mut counted, pulse.executions);
                tally.seconds += std::mem::replace(&mut last_tick, Instant::now()).elapsed().as_secs_f64();
                tally.note_coverage(second, pulse.coverage);
                if shared.saved.elapsed() >= SAVE_EVERY {
                    shared.saved = Instant::now();
                    progress.show(second, &shared.record.totals());
                    error = error.take().or(results::save(&self.record_path, &shared.record).err());
                }
                error.is_none() && !self.is_stopping(&shared)
            };
            let (ended_well, pulse) = engine::run(&mut command, &mut watch)?;
            watch(&pulse);
            error.map_or(Ok(()), Err)?;
            let staged = tools::entries(&self.staging(&target, job));
            if !ended_well && staged.is_empty() && !self.is_stopping(&lock(shared)) {
                bail!("the {target} target ended without an artifact:\n{}", pulse.tail.join("\n"));
            }
            for artifact in staged {
                let mut shared = lock(shared);
                let kind = pulse.failure.clone().unwrap_or("slow input".into());
                let tally = shared.record.tallies.entry(target.clone()).or_default();
                let count = *tally.failures.entry(kind).and_modify(|count| *count += 1).or_insert(1);
                tally.artifacts.extend(seeds::adopt(
                    self.store,
                    &target,
                    &artifact,
                    count <= ARTIFACTS_PER_KIND,
                )?);
            }
        }
        Ok(())
    }

    fn is_stopping(&self, shared: &Shared) -> bool {
        shared.has_failed || self.interrupted.load(Ordering::Relaxed)
    }

    fn staging(&self, target: &str, job: usize) -> PathBuf {
        staging(&self.record_path, target).join(job.to_string())
    }

    /// The target that has had the least time, and the command for its next slice.
    fn next_slice(
        &self,
        job: usize,
        shared: &Mutex<Shared>,
    ) -> anyhow::Result<Option<(String, std::process::Command)>> {
        let mut shared = lock(shared);
        shared.running[job] = None;
        let Record { plan, tallies, seconds, .. } = &shared.record;
        let promised = |target: &String| {
            shared
                .running
                .iter()
                .flatten()
                .filter(|slice| slice.0 == *target)
                .map(|slice| slice.1)
                .sum::<f64>()
        };
        let runs_left =
            |target: &String| plan.planned_runs.map(|runs| runs.saturating_sub(tallies[target].executions));
        let is_due =
            |target: &&String| runs_left(target).is_none_or(|left| left > 0 && promised(target) == 0.0);
        let used = |target: &String| tallies[target].seconds + promised(target);
        let next = plan.targets.iter().filter(is_due).min_by(|one, other| used(one).total_cmp(&used(other)));
        // Even a campaign of a second gives each target a turn.
        let left = plan.planned_seconds - seconds;
        let Some(target) =
            next.filter(|target| (left >= 0.5 || used(target) == 0.0) && !self.is_stopping(&shared)).cloned()
        else {
            return Ok(None);
        };
        let slice =
            (plan.planned_seconds / plan.targets.len() as f64).min(LONGEST_SLICE).min(left).round().max(1.0);

        let (staging, corpus) = (self.staging(&target, job), seeds::corpus(self.store, &target));
        for folder in [&staging, &corpus] {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        let mut command = engine::command(&self.binaries.join(&target), &staging);
        command
            .arg(format!("-max_total_time={slice}"))
            .args(runs_left(&target).map(|runs| format!("-runs={runs}")));
        // To libFuzzer, seed 0 means a random one.
        command
            .arg(format!("-seed={}", shared.record.seed.wrapping_add(shared.record.slices).max(1)))
            .arg(corpus);
        command.env(PLANT_VARIABLE, plan.planted.as_deref().unwrap_or_default());
        shared.record.slices += 1;
        shared.running[job] = Some((target.clone(), slice));
        Ok(Some((target, command)))
    }
}

/// Where libFuzzer writes artifacts, which it does not do atomically, before they are adopted.
pub(super) fn staging(record_path: &Path, target: &str) -> PathBuf {
    record_path.with_extension("staging").join(target)
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().expect("jobs do not panic")
}
