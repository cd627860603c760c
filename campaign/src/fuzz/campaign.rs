//! Shares time and cores between the lanes, in slices of one libFuzzer process each.
//!
//! A target goes on past a wrong answer or a panic. Any other failure ends its slice, so starting the next is all it
//! takes to go on. Slices are short, which bounds both the work that a kill can lose and the memory that a process can
//! leak.
//!
//! The extra lanes have a build of their own. It is made while the others run, and they join when it is ready.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use gridiff_harness::diff::fuzz::ARTIFACTS_VARIABLE;

use super::corpus;
use super::engine::{self, Pulse};
use super::lane::Lane;
use super::record::Record;
use super::schedule::{Schedule, Slice};
use crate::progress::Progress;
use crate::project::{Build, Project};
use crate::{results, tools};

const LOOK_FOR_BUILD_EVERY: Duration = Duration::from_millis(100);
const SAVE_EVERY: Duration = Duration::from_secs(1);

pub(super) struct Campaign<'a> {
    pub(super) project: &'a dyn Project,
    pub(super) lanes: &'a [Lane],
    pub(super) record_path: &'a Path,
    pub(super) jobs: usize,
    pub(super) interrupted: &'a AtomicBool,
}

/// What the jobs share.
struct State<'a> {
    record: Record,
    schedule: Schedule<'a>,
    /// The record's seconds when the clock was last started.
    resumed_at: f64,
    started: Instant,
    saved: Instant,
    has_failed: bool,
    has_waited: bool,
}

impl State<'_> {
    /// For when no lane can run until the extra ones are built. That time does not count as fuzzing.
    fn note_waiting(&mut self) {
        if !self.has_waited {
            eprintln!("Waiting for the build {}, so that it gets its turn.", Build::Sanitized.purpose());
        }
        self.has_waited = true;
        self.resumed_at = self.record.seconds;
        self.started = Instant::now();
    }
}

/// A campaign under way.
struct Running<'a> {
    campaign: &'a Campaign<'a>,
    state: Mutex<State<'a>>,
    progress: Progress,
}

/// How much of one slice is in the record.
struct Counted {
    executions: u64,
    until: Instant,
}

impl Campaign<'_> {
    pub(super) fn run(&self, record: Record) -> anyhow::Result<Record> {
        let progress = Progress::new(record.plan.planned_seconds as u64, "s");
        let state = State {
            resumed_at: record.seconds,
            record,
            schedule: Schedule { lanes: self.lanes, running: vec![None; self.jobs], is_building: true },
            started: Instant::now(),
            saved: Instant::now(),
            has_failed: false,
            has_waited: false,
        };
        let running = &Running { campaign: self, state: Mutex::new(state), progress };
        std::thread::scope(|scope| {
            let mut threads = vec![scope.spawn(|| running.build_extra_lanes())];
            for job in 0..self.jobs {
                threads.push(
                    scope.spawn(move || running.work(job).inspect_err(|_| running.state().has_failed = true)),
                );
            }
            threads.into_iter().try_for_each(|thread| thread.join().expect("jobs do not panic"))
        })?;
        Ok(running.state().record.clone())
    }
}

impl<'a> Running<'a> {
    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().expect("jobs do not panic")
    }

    fn is_stopping(&self, state: &State) -> bool {
        state.has_failed || self.campaign.interrupted.load(Ordering::Relaxed)
    }

    fn build_extra_lanes(&self) -> anyhow::Result<()> {
        let built = match self.campaign.lanes.iter().find(|lane| lane.is_extra) {
            Some(extra) => self.campaign.project.build_fuzzers(extra.sanitizer, true),
            None => Ok(()),
        };
        let mut state = self.state();
        state.schedule.is_building = false;
        // Ctrl-C ends Cargo too.
        if self.is_stopping(&state) {
            return Ok(());
        }
        state.has_failed = built.is_err();
        built
    }

    fn work(&self, job: usize) -> anyhow::Result<()> {
        while let Some((lane, mut command)) = self.next_slice(job)? {
            let mut counted = Counted { executions: 0, until: Instant::now() };
            let ended = engine::run(&mut command, |pulse| self.count(lane, pulse, &mut counted))?;
            let staged = tools::list_folder(&self.staging(lane, job))?;
            let has_artifact =
                staged.iter().any(|artifact| !ended.pulse.kept.contains_key(&tools::file_name(artifact)));
            for artifact in staged {
                self.adopt(lane, &artifact, &ended.pulse)?;
            }
            if !ended.is_well && !has_artifact && !self.is_stopping(&self.state()) {
                bail!("the {} target ended without an artifact:\n{}", lane.name, ended.pulse.tail());
            }
        }
        Ok(())
    }

    /// Returns whether the slice is to go on.
    fn count(&self, lane: &Lane, pulse: &Pulse, counted: &mut Counted) -> anyhow::Result<bool> {
        let mut state = self.state();
        let seconds = state.resumed_at + state.started.elapsed().as_secs_f64();
        state.record.seconds = seconds;
        let tally = state.record.tallies.entry(lane.name.clone()).or_default();
        tally.executions += pulse.executions - counted.executions;
        tally.seconds += counted.until.elapsed().as_secs_f64();
        *counted = Counted { executions: pulse.executions, until: Instant::now() };
        tally.note_coverage(seconds as u64, pulse.coverage);
        if pulse.has_failed() {
            tally.first_failure.get_or_insert(seconds);
        }
        if state.saved.elapsed() >= SAVE_EVERY {
            state.saved = Instant::now();
            self.progress.show(seconds as u64, &state.record.totals());
            results::save(self.campaign.record_path, &state.record)?;
        }
        Ok(!self.is_stopping(&state))
    }

    fn adopt(&self, lane: &Lane, artifact: &Path, pulse: &Pulse) -> anyhow::Result<()> {
        let mut state = self.state();
        let tally = state.record.tallies.entry(lane.name.clone()).or_default();
        let is_wanted = tally.note_failure(pulse.kind_of(&tools::file_name(artifact)));
        tally.artifacts.extend(corpus::adopt(
            self.campaign.project.workspace(),
            &lane.target.name,
            artifact,
            is_wanted,
        )?);
        Ok(())
    }

    fn staging(&self, lane: &Lane, job: usize) -> PathBuf {
        staging(self.campaign.record_path, lane).join(job.to_string())
    }

    fn next_slice(&self, job: usize) -> anyhow::Result<Option<(&'a Lane, Command)>> {
        loop {
            let mut state = self.state();
            state.schedule.running[job] = None;
            if self.is_stopping(&state) {
                return Ok(None);
            }
            if let Some(slice) = state.schedule.next(&state.record) {
                let command = self.command(slice, job, &state.record)?;
                state.record.slices += 1;
                state.schedule.running[job] = Some(slice);
                return Ok(Some((slice.lane, command)));
            }
            if !state.schedule.is_building {
                return Ok(None);
            }
            if state.schedule.running.iter().all(Option::is_none) {
                state.note_waiting();
            }
            drop(state);
            std::thread::sleep(LOOK_FOR_BUILD_EVERY);
        }
    }

    fn command(
        &self,
        Slice { lane, seconds }: Slice,
        job: usize,
        record: &Record,
    ) -> anyhow::Result<Command> {
        let project = self.campaign.project;
        let staging = self.staging(lane, job);
        let corpus = project.workspace().corpus(&lane.target.name);
        for folder in [&staging, &corpus] {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        let mut command = project.fuzzer(&lane.target, lane.sanitizer)?;
        engine::add_defaults(&mut command, lane.target.max_len, &staging);
        command.env(ARTIFACTS_VARIABLE, &staging).arg(format!("-max_total_time={seconds}"));
        command.args(record.runs_left(lane).map(|runs| format!("-runs={runs}")));
        // To libFuzzer, seed 0 means a random one.
        command.arg(format!("-seed={}", record.seed.wrapping_add(record.slices).max(1))).arg(corpus);
        Ok(command)
    }
}

/// Where libFuzzer writes artifacts, which it does not do atomically, before they are adopted.
pub(super) fn staging(record_path: &Path, lane: &Lane) -> PathBuf {
    record_path.with_extension("staging").join(&lane.name)
}
