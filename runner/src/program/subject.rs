//! Runs a built program, through a server or in a fresh process.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::{Failure, Limits, Outcome, RunMode, Signature, Subject};

use super::bounds::{BoundsPolicy, TINY_BYTES};
use super::fast_path::FastPath;
use super::options::Options;
use super::verdict;
use crate::language::{
    Build, BuildOptions, Call, CrashReport, SanitizerReports, build_command, build_file, build_sanitized,
    read_crash,
};
use crate::process::{
    Bounds, Ending, IoFiles, Mirror, Run, Server, Snapshot, WorkDir, current_cpu, quoted_file_names,
    run_fresh, shared_target,
};

/// From this size on, start-up no longer matters and exact measurement does, so no server is used.
const LARGE_BYTES: usize = 100 << 10;

/// What one thread needs to run the program: a work folder, and the server that runs in it.
pub(super) struct Worker {
    /// Declared first so that it ends first, and writes nothing to a folder that is being removed.
    pub(super) server: Option<Server>,
    pub(super) work_dir: WorkDir,
}

/// A built program, which any number of threads may run at once.
pub struct Program {
    pub(super) build: Build,
    pub(super) options: Options,
    pub(super) io_files: IoFiles,
    pub(super) is_sanitized: bool,
    pub(super) policy: BoundsPolicy,
    pub(super) fast_path: FastPath,
    idle_workers: Mutex<Vec<Worker>>,
    /// The name of a file that all runs write to. Each run holds the lock, so they take turns.
    pub(super) shared_file: Option<Mutex<String>>,
    /// A note for each piece of harmless undefined behaviour, by its signature and line.
    pub(super) harmless_reports: Mutex<BTreeMap<(Signature, Option<u32>), String>>,
    /// The first tiny input that it answered, and what it printed.
    pub(super) first_answered: OnceLock<(String, String)>,
    /// A script runs from here, since it may change to its own folder and write there.
    _script_folder: Option<Snapshot>,
}

impl Program {
    /// Builds a source file, or takes an executable as it is.
    pub fn from_file(path: &Path, options: &Options) -> anyhow::Result<Self> {
        let how = BuildOptions { allows_lean_headers: options.is_trusted, ..options.build.clone() };
        let mut build = build_file(path, &how, |runtime| options.limits_for(runtime).memory_mb)?;
        let Some(script) = &build.script else { return Ok(Self::new(build, options, false)) };
        let (snapshot, copy) = Snapshot::around(script).context("cannot copy the script's folder")?;
        for word in build.fresh.words.iter_mut().filter(|word| *word == script) {
            *word = copy.clone().into();
        }
        Ok(Self { _script_folder: Some(snapshot), ..Self::new(build, options, false) })
    }

    /// A shell command. It runs in a mirror of the current folder.
    pub fn from_command(command: &str, options: &Options) -> anyhow::Result<Self> {
        let mut program = Self::new(build_command(command), options, false);
        program.io_files.mirror =
            Some(Mirror::new(&std::env::current_dir()?, command).context("cannot copy the current folder")?);
        program.shared_file = shared_target(command).map(Mutex::new);
        Ok(program)
    }

    /// A C or C++ file under sanitizers, where the compiler has them.
    pub fn sanitized(path: &Path, options: &Options) -> Option<Self> {
        Self::try_sanitized(path, options).ok()?
    }

    /// A C or C++ file under sanitizers, or `None` for any other.
    pub fn try_sanitized(path: &Path, options: &Options) -> anyhow::Result<Option<Self>> {
        let how = BuildOptions { allows_lean_headers: true, ..options.build.clone() };
        let build = build_sanitized(path, &how, |runtime| options.limits_for(runtime).memory_mb)?;
        Ok(build.map(|build| Self::new(build, options, true)))
    }

    fn new(build: Build, options: &Options, is_sanitized: bool) -> Self {
        Self {
            options: options.clone(),
            io_files: if options.build.is_for_package {
                IoFiles::as_on_the_judge(options.files.clone())
            } else {
                IoFiles::new(&quoted_file_names(&build.source), options.files.clone())
            },
            is_sanitized,
            policy: BoundsPolicy::new(options, &build.runtime, is_sanitized),
            fast_path: FastPath::new(build.server.is_some()),
            idle_workers: Mutex::default(),
            shared_file: None,
            harmless_reports: Mutex::default(),
            first_answered: OnceLock::new(),
            _script_folder: None,
            build,
        }
    }

    /// The same program, always started with these arguments.
    pub fn with_args(mut self, args: &[&str]) -> Self {
        self.build.fresh = self.build.fresh.args(args);
        self.build.server = self.build.server.map(|server| server.args(args));
        self
    }

    /// The file's name, or the command.
    pub fn name(&self) -> &str {
        &self.build.name
    }

    /// The limits that it is held to.
    pub fn limits(&self) -> Limits {
        self.options.limits_for(&self.build.runtime)
    }

    /// Whether a fork server or a warm virtual machine is still in use.
    pub fn is_on_fast_path(&self) -> bool {
        self.fast_path.is_open()
    }

    pub(crate) fn is_native(&self) -> bool {
        self.build.runtime.is_native
    }

    /// Whether it is a function whose answer to this input is what it left in its first argument.
    pub(crate) fn works_in_place(&self, input: &str) -> bool {
        let run = self.execute(input, &[], RunMode::Quick);
        run.is_ok_and(|run| String::from_utf8_lossy(&run.stderr).contains(Call::IN_PLACE_MARK))
    }

    /// What its runtime reported on standard error, if it crashed.
    pub(crate) fn crash_report(&self, run: &Run) -> Option<CrashReport> {
        read_crash(&String::from_utf8_lossy(&run.stderr), &self.build)
    }

    /// What it prints with these arguments and no input.
    pub(crate) fn output(&self, args: &[&str]) -> anyhow::Result<String> {
        let bounds = Bounds {
            output_bytes: 64 << 20,
            grace: Duration::ZERO,
            ..self.policy.bounds(0, RunMode::Confirmed)
        };
        let run = self.with_worker(|Worker { work_dir, .. }| {
            work_dir.prepare("", &[])?;
            run_fresh(&self.build.fresh.clone().args(args), work_dir, &bounds)
        })?;
        match self.judge(&run) {
            Outcome::Printed(text) => Ok(text),
            Outcome::Failed(Failure { detail, .. }) | Outcome::Aborted(detail) => {
                anyhow::bail!("{} failed: {detail}", self.name())
            }
        }
    }

    pub(crate) fn judge(&self, run: &Run) -> Outcome {
        if !self.is_sanitized {
            return verdict::judged(
                run,
                &self.build,
                self.limits(),
                self.options.certain_time(&self.build.runtime),
            );
        }
        let findings = SanitizerReports::read(&String::from_utf8_lossy(&run.stderr), &self.build);
        for (report, excuse) in findings.harmless {
            locked(&self.harmless_reports)
                .entry((report.signature.clone(), report.line))
                .or_insert_with(|| format!("{}. {excuse}", report.describe(&self.build)));
        }
        verdict::sanitized(run, &self.build, findings.harmful)
    }

    /// Runs once, with further `files` beside the input.
    pub(crate) fn execute(&self, input: &str, files: &[(&str, &str)], mode: RunMode) -> io::Result<Run> {
        let bounds = self.policy.bounds(input.len(), mode);
        let wants_server = mode == RunMode::Quick && input.len() < LARGE_BYTES;
        let run = self.with_worker(|worker| {
            let mut served = None;
            if wants_server && self.fast_path.is_open() {
                served = self.run_on_fast_path(worker, input, files, &bounds)?;
            }
            let work_dir = &worker.work_dir;
            let mut run = match served {
                Some(run) => run,
                None => {
                    work_dir.run(input, files, &bounds, || run_fresh(&self.build.fresh, work_dir, &bounds))?
                }
            };
            if let Ending::Exited(exit) = &mut run.ending
                && !self.is_sanitized
                && verdict::is_memory_in_doubt(exit, self.limits())
            {
                work_dir.prepare(input, files)?;
                exit.peak_bytes = exit.peak_bytes.max(self.peak_in_a_fork_server(work_dir, &bounds)?);
            }
            Ok(run)
        })?;
        self.policy.record(input.len(), &run);
        Ok(run)
    }

    /// Runs again to measure memory; 0 if that cannot be done.
    /// The system counts a parent's size toward its child's peak, and a fork server is a small parent.
    fn peak_in_a_fork_server(&self, work_dir: &WorkDir, bounds: &Bounds) -> io::Result<u64> {
        let fork_server = self.build.server.as_ref().filter(|_| !self.build.runtime.is_served_in_process);
        let Some(launch) = fork_server else { return Ok(0) };
        let Some(mut server) = Server::start(launch, work_dir, bounds)? else { return Ok(0) };
        Ok(match server.run(false, bounds)?.ending {
            Ending::Exited(exit) => exit.peak_bytes,
            Ending::TooMuchMemory => bounds.resident_bytes,
            _ => 0,
        })
    }

    /// Lends an idle worker, or a new one. After an error the worker is discarded.
    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> io::Result<T>) -> io::Result<T> {
        let _turn = self.shared_file.as_ref().map(locked);
        let mut worker = match self.take_idle_worker() {
            Some(worker) => worker,
            None => Worker { server: None, work_dir: WorkDir::new(&self.io_files)? },
        };
        let result = work(&mut worker)?;
        locked(&self.idle_workers).push(worker);
        Ok(result)
    }

    /// One that last ran on this CPU, if there is one.
    fn take_idle_worker(&self) -> Option<Worker> {
        let (here, mut idle) = (current_cpu(), locked(&self.idle_workers));
        let near = idle.iter().rposition(|worker| worker.server.as_ref().and_then(Server::cpu) == here);
        near.map(|index| idle.swap_remove(index)).or_else(|| idle.pop())
    }

    fn outcome(&self, input: &str, mode: RunMode) -> Outcome {
        let outcome = match self.execute(input, &[], mode) {
            Ok(run) => self.judge(&run),
            Err(error) => Outcome::Aborted(format!("cannot run {}: {error}", self.name())),
        };
        if let Outcome::Printed(printed) = &outcome
            && input.len() <= TINY_BYTES
        {
            self.first_answered.get_or_init(|| (input.into(), printed.clone()));
        }
        outcome
    }
}

impl Subject for Program {
    fn run(&self, text: &str) -> Outcome {
        self.outcome(text, RunMode::Quick)
    }

    fn confirm(&self, text: &str) -> Outcome {
        self.outcome(text, RunMode::Confirmed)
    }

    fn give_up_shortcuts(&self) -> bool {
        self.fast_path.give_up()
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
