//! Shares time and cores between the lanes, in slices of one libFuzzer process each.
//!
//! A slice ends on its first failure, so starting the next is all it takes to go on after one. Slices
//! are short, which bounds both the work that a kill can lose and the memory that a process can leak.
//!
//! The extra lanes have a build of their own. It is made while the others run, and they join when it is ready.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{PLANT_VARIABLE, Target};

use super::engine::{self, Pulse};
use super::lane::Lane;
use super::record::Record;
use super::{build, seeds};
use crate::progress::Progress;
use crate::store::Store;
use crate::{results, tools};

const LONGEST_SLICE: f64 = 120.0;
const LOOK_FOR_BUILD_EVERY: Duration = Duration::from_millis(100);
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A shallow bug fails thousands of times a night; more artifacts of one kind tell nothing new.
const ARTIFACTS_PER_KIND: u64 = 20;

/// A lane that is ready to run.
pub(super) struct Fuzzer {
    pub(super) lane: Lane,
    pub(super) program: PathBuf,
    pub(super) max_len: usize,
}

pub(super) struct Campaign<'a> {
    pub(super) store: &'a Store,
    pub(super) fuzzers: Vec<Fuzzer>,
    /// The one puzzle for `parse`, if not all.
    pub(super) only: Option<&'static Builtin>,
    pub(super) record_path: PathBuf,
    pub(super) jobs: usize,
    pub(super) interrupted: &'a AtomicBool,
}

struct Shared {
    record: Record,
    /// The lane and the length of each job's slice.
    running: Vec<Option<(String, f64)>>,
    resumed_at: f64,
    started: Instant,
    saved: Instant,
    has_failed: bool,
    /// Whether the extra lanes still lack their build.
    is_building: bool,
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
            is_building: true,
        });
        let results: Vec<_> = std::thread::scope(|scope| {
            let (shared, progress) = (&shared, &progress);
            let job = |job| {
                scope.spawn(move || {
                    self.work(job, shared, progress).inspect_err(|_| lock(shared).has_failed = true)
                })
            };
            let mut jobs: Vec<_> = (0..self.jobs).map(job).collect();
            jobs.push(scope.spawn(|| self.build_extra_lanes(shared)));
            jobs.into_iter().map(|job| job.join().expect("jobs do not panic")).collect()
        });
        results.into_iter().collect::<anyhow::Result<()>>()?;
        Ok(lock(&shared).record.clone())
    }

    fn build_extra_lanes(&self, shared: &Mutex<Shared>) -> anyhow::Result<()> {
        let mut built = Ok(());
        if let Some(extra) = self.fuzzers.iter().find(|fuzzer| fuzzer.lane.is_extra) {
            built = build::build_quietly(extra.lane.sanitizer);
        }
        let mut shared = lock(shared);
        shared.is_building = false;
        // Ctrl-C ends Cargo too.
        if self.is_stopping(&shared) {
            return Ok(());
        }
        shared.has_failed = built.is_err();
        built
    }

    fn work(&self, job: usize, shared: &Mutex<Shared>, progress: &Progress) -> anyhow::Result<()> {
        while let Some((lane, mut command)) = self.next_slice(job, shared)? {
            let name = lane.to_string();
            let (mut counted, mut last_tick, mut error) = (0, Instant::now(), None);
            let mut watch = |pulse: &Pulse| {
                let mut shared = lock(shared);
                shared.record.seconds = shared.resumed_at + shared.started.elapsed().as_secs_f64();
                let second = shared.record.seconds as u64;
                let tally = shared.record.tallies.entry(name.clone()).or_default();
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
            let staged = tools::list_folder(&self.staging(lane, job))?;
            if !ended_well && staged.is_empty() && !self.is_stopping(&lock(shared)) {
                bail!("the {lane} target ended without an artifact:\n{}", pulse.tail.join("\n"));
            }
            for artifact in staged {
                let mut shared = lock(shared);
                let (kind, second) =
                    (pulse.failure.clone().unwrap_or("slow input".into()), shared.record.seconds);
                let tally = shared.record.tallies.entry(name.clone()).or_default();
                tally.first_failure.get_or_insert(second);
                let count = *tally.failures.entry(kind).and_modify(|count| *count += 1).or_insert(1);
                tally.artifacts.extend(seeds::adopt(
                    self.store,
                    lane.target,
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

    fn staging(&self, lane: Lane, job: usize) -> PathBuf {
        staging(&self.record_path, lane).join(job.to_string())
    }

    /// The lane that is furthest behind its share of the time, and the seconds of its next slice.
    fn next_turn(&self, shared: &Shared) -> Option<(&Fuzzer, f64)> {
        let Record { plan, seconds, .. } = &shared.record;
        let promised = |lane: Lane| {
            let slices = shared.running.iter().flatten().filter(|slice| slice.0 == lane.to_string());
            slices.map(|slice| slice.1).sum::<f64>()
        };
        let is_due =
            |lane| shared.record.runs_left(lane).is_none_or(|left| left > 0 && promised(lane) == 0.0);
        let used = |lane: Lane| (shared.record.tally(lane).seconds + promised(lane)) / lane.weight();
        let is_built = |lane: Lane| !lane.is_extra || !shared.is_building;
        let due = self.fuzzers.iter().filter(|fuzzer| is_built(fuzzer.lane) && is_due(fuzzer.lane));
        let next = due.min_by(|one, other| used(one.lane).total_cmp(&used(other.lane)))?;
        let weights: f64 = self.fuzzers.iter().map(|fuzzer| fuzzer.lane.weight()).sum();
        let (share, left) = (
            plan.planned_seconds * self.jobs as f64 * next.lane.weight() / weights,
            plan.planned_seconds - seconds,
        );
        // Each lane gets a turn, even in a campaign of a second, or if its build comes late.
        let seconds = if used(next.lane) == 0.0 {
            share
        } else if left >= 0.5 {
            share.min(left)
        } else {
            return None;
        };
        Some((next, seconds.min(LONGEST_SLICE).round().max(1.0)))
    }

    fn next_slice(&self, job: usize, mutex: &Mutex<Shared>) -> anyhow::Result<Option<(Lane, Command)>> {
        let mut shared = lock(mutex);
        shared.running[job] = None;
        while shared.is_building && !self.is_stopping(&shared) && self.next_turn(&shared).is_none() {
            drop(shared);
            std::thread::sleep(LOOK_FOR_BUILD_EVERY);
            shared = lock(mutex);
        }
        let Some((Fuzzer { lane, program, max_len }, seconds)) =
            self.next_turn(&shared).filter(|_| !self.is_stopping(&shared))
        else {
            return Ok(None);
        };
        let (staging, corpus) = (self.staging(*lane, job), self.store.corpus(lane.target));
        for folder in [&staging, &corpus] {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        let (record, mut command) = (&shared.record, engine::command(program, *max_len, &staging));
        command
            .arg(format!("-max_total_time={seconds}"))
            .args(record.runs_left(*lane).map(|runs| format!("-runs={runs}")));
        // To libFuzzer, seed 0 means a random one.
        command.arg(format!("-seed={}", record.seed.wrapping_add(record.slices).max(1))).arg(corpus);
        command.env(PLANT_VARIABLE, record.plan.planted.as_deref().unwrap_or_default());
        command.env(Target::PUZZLE_VARIABLE, self.only.map_or("", |only| only.name));
        shared.record.slices += 1;
        shared.running[job] = Some((lane.to_string(), seconds));
        Ok(Some((*lane, command)))
    }
}

/// Where libFuzzer writes artifacts, which it does not do atomically, before they are adopted.
pub(super) fn staging(record_path: &Path, lane: Lane) -> PathBuf {
    record_path.with_extension("staging").join(lane.to_string())
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().expect("jobs do not panic")
}
