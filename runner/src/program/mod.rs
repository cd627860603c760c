//! A user's program as a subject.

mod notes;
mod options;
pub(crate) mod verdict;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use gridiff_harness::{Failure, Limits, Outcome, Rigor, Subject, Verdict};

pub use self::options::Options;
pub use self::verdict::exit_status;
use crate::language::crash_report::{self, CrashReport};
use crate::language::sanitizer;
use crate::language::{Build, Runtime};
use crate::process::{Bounds, Ending, IoFiles, Mirror, Run, Server, WorkDir, shared_target};

/// Up to this size an input is tiny: any program answers it in about its start-up time.
const TINY_BYTES: usize = 1 << 10;

/// From this size on, start-up no longer matters and exact measurement does, so no server is used.
const LARGE_BYTES: usize = 100 << 10;

/// A work folder, and the server that runs at it. The server ends first, so that nothing writes to a work folder that is being removed.
struct Worker {
    server: Option<Server>,
    work_dir: WorkDir,
}

/// A built program, which any number of threads may run at once.
pub struct Program {
    build: Build,
    limits: Limits,
    io_files: IoFiles,
    is_sanitized: bool,
    options: Options,
    /// A file that all runs write to. Each holds the lock.
    shared_file: Option<Mutex<String>>,
    /// Undefined behaviour that is no fault, by its kind and line.
    harmless: Mutex<BTreeMap<(String, Option<u32>), String>>,
    /// A tiny input, and what the program printed on it.
    specimen: OnceLock<(String, String)>,
    idle: Mutex<Vec<Worker>>,
    uses_server: AtomicBool,
    /// Whether a server has answered since shortcuts were last given up.
    has_served: AtomicBool,
    /// Since the last run that a server completed.
    servers_lost: AtomicU32,
    /// The microseconds of the slowest run on a tiny input; 0 before the first.
    slowest_tiny: AtomicU64,
}

impl Program {
    /// Builds a source file, or takes an executable as it is.
    pub fn from_file(path: &Path, options: &Options) -> anyhow::Result<Self> {
        Ok(Self::new(
            Build::of_file(path, &options.build, |runtime| options.limits_for(runtime).memory_mb)?,
            options,
        ))
    }

    /// A shell command. It runs in a mirror of the current folder.
    pub fn from_command(command: &str, options: &Options) -> anyhow::Result<Self> {
        let mut program = Self::new(Build::of_command(command), options);
        program.io_files.mirror = Some(Mirror::new(&std::env::current_dir()?, command));
        program.shared_file = shared_target(command).map(Mutex::new);
        Ok(program)
    }

    /// A C or C++ file under sanitizers, where the compiler has them.
    pub fn sanitized(path: &Path, options: &Options) -> Option<Self> {
        Self::try_sanitized(path, options).ok()?
    }

    /// A C or C++ file under sanitizers, or `None` for any other.
    pub fn try_sanitized(path: &Path, options: &Options) -> anyhow::Result<Option<Self>> {
        let build = Build::sanitized(path, &options.build)?;
        Ok(build.map(|build| Self { is_sanitized: true, ..Self::new(build, options) }))
    }

    fn new(build: Build, options: &Options) -> Self {
        let io_files = IoFiles::new(&build.file_names, options.files.clone());
        Self {
            limits: options.limits_for(build.runtime),
            uses_server: AtomicBool::new(build.server.is_some()),
            build,
            io_files,
            is_sanitized: false,
            options: options.clone(),
            shared_file: None,
            harmless: Mutex::default(),
            specimen: OnceLock::new(),
            idle: Mutex::default(),
            has_served: AtomicBool::new(false),
            servers_lost: AtomicU32::new(0),
            slowest_tiny: AtomicU64::new(0),
        }
    }

    /// The same program, always started with these arguments.
    pub fn with_args(mut self, args: &[&str]) -> Self {
        self.build.fresh = self.build.fresh.args(args);
        self.build.server = self.build.server.map(|server| server.args(args));
        self
    }

    pub(crate) fn is_native(&self) -> bool {
        matches!(self.build.runtime, Runtime::Native | Runtime::Rust)
    }

    /// What its runtime reported on standard error, if it crashed.
    pub(crate) fn crash_report(&self, run: &Run) -> Option<CrashReport> {
        crash_report::uncaught(&String::from_utf8_lossy(&run.stderr), &self.build.traced_as)
    }

    /// Whether the program caused this crash on purpose, as a validator does to refuse an input.
    pub(crate) fn is_deliberate(&self, crash: &CrashReport) -> bool {
        let code = crash.line.map_or(&*self.build.source, |line| self.build.source_line(line));
        crash_report::is_deliberate(crash, code)
    }

    /// What it prints with these arguments and no input.
    pub(crate) fn output(&self, args: &[&str]) -> anyhow::Result<String> {
        let bounds =
            Bounds { output_bytes: 64 << 20, grace: Duration::ZERO, ..self.bounds(0, Rigor::Confirmed) };
        let launch = self.build.fresh.clone().args(args);
        match self.judge(&self.with_worker(|worker| {
            worker.work_dir.lay("", &[]).and_then(|()| launch.run_fresh(&worker.work_dir, &bounds))
        })?) {
            Outcome::Printed(text) => Ok(text),
            Outcome::Failed(Failure { detail, .. }) | Outcome::Aborted(detail) => {
                anyhow::bail!("{} failed: {detail}", self.name())
            }
        }
    }

    pub(crate) fn judge(&self, run: &Run) -> Outcome {
        if !self.is_sanitized {
            return verdict::judged(run, &self.build, self.limits);
        }
        let findings = sanitizer::findings(&String::from_utf8_lossy(&run.stderr), &self.build);
        for cause in findings.harmless {
            locked(&self.harmless)
                .entry((cause.kind.clone(), cause.line))
                .or_insert_with(|| format!("{}. {}", cause.describe(&self.build), sanitizer::excuse(&cause)));
        }
        verdict::sanitized(run, &self.build, findings.harmful)
    }

    /// The file's name, or the command.
    pub fn name(&self) -> &str {
        &self.build.name
    }

    /// The limits that it is held to.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Whether a fork server or a warm virtual machine is still in use.
    pub fn is_on_fast_path(&self) -> bool {
        self.uses_server.load(Relaxed)
    }

    fn bounds(&self, input_bytes: usize, rigor: Rigor) -> Bounds {
        let slowest = Duration::from_micros(self.slowest_tiny.load(Relaxed));
        let (time, memory) =
            (self.limits.time * if self.is_sanitized { 2 } else { 1 }, self.limits.memory_mb << 20);
        let (time, sleep) = match rigor {
            Rigor::Confirmed => (time, 2 * time + Duration::from_millis(500)),
            // An endless loop would otherwise cost the whole limit at each step of shrinking.
            Rigor::Quick if input_bytes <= TINY_BYTES && !slowest.is_zero() && !self.options.is_trusted => {
                let scaled = Duration::from_millis(50) + 5 * slowest;
                (time.min(scaled), scaled)
            }
            // The margin keeps a slow grid from being shrunk until it is only just too slow.
            Rigor::Quick => (time * 5 / 4, 2 * time),
        };
        Bounds {
            time,
            sleep,
            // The margin lets an endless recursion overflow its stack first.
            resident_bytes: match self.is_sanitized || self.build.runtime.is_served_in_process() {
                true => 3 * memory + (256 << 20),
                false => memory * 5 / 4 + (32 << 20),
            },
            stack_bytes: memory,
            output_bytes: self.options.output_bytes + 16 * input_bytes,
            grace: if rigor == Rigor::Confirmed { Duration::from_millis(500) } else { Duration::ZERO },
        }
    }

    /// Runs once, with further files beside the input.
    pub(crate) fn execute(&self, input: &str, files: &[(&str, &str)], rigor: Rigor) -> io::Result<Run> {
        let bounds = self.bounds(input.len(), rigor);
        let wants_server = rigor == Rigor::Quick && input.len() < LARGE_BYTES;
        let run = self.with_worker(|worker| {
            let served = match wants_server && self.is_on_fast_path() {
                true => worker.work_dir.lay(input, files).and_then(|()| self.serve(worker, &bounds))?,
                false => None,
            };
            let mut run = match served {
                Some(run) => run,
                None => worker
                    .work_dir
                    .lay(input, files)
                    .and_then(|()| self.build.fresh.run_fresh(&worker.work_dir, &bounds))?,
            };
            take_written_output(&worker.work_dir, &mut run, &bounds);
            if let Ending::Exited(exit) = &mut run.ending
                && !self.is_sanitized
                && (exit.peak_bytes >> 20..exit.peak_bound >> 20).contains(&self.limits.memory_mb)
            {
                worker.work_dir.lay(input, files)?;
                exit.peak_bytes = exit.peak_bytes.max(self.peak_in_a_server(&worker.work_dir, &bounds)?);
            }
            Ok(run)
        })?;
        if input.len() <= TINY_BYTES {
            self.note_pace(&run);
        }
        Ok(run)
    }

    /// The system counts our own size toward a child's peak. A server's child has a small parent.
    fn peak_in_a_server(&self, work_dir: &WorkDir, bounds: &Bounds) -> io::Result<u64> {
        let Some(launch) = self.build.server.as_ref().filter(|_| !self.build.runtime.is_served_in_process())
        else {
            return Ok(0);
        };
        let Some(mut server) = Server::start(launch, work_dir, bounds)? else { return Ok(0) };
        Ok(match server.run(bounds)?.ending {
            Ending::Exited(exit) => exit.peak_bytes,
            Ending::Hog => bounds.resident_bytes,
            _ => 0,
        })
    }

    fn note_pace(&self, run: &Run) {
        const GUESS: Duration = Duration::from_millis(10);
        let time = match run.ending {
            Ending::Exited(exit) if exit.status.success() => exit.cpu + run.asleep,
            Ending::Interrupted => return,
            // It may fail on every input, and so never give a measure.
            _ if self.slowest_tiny.load(Relaxed) == 0 => GUESS,
            _ => return,
        };
        self.slowest_tiny.fetch_max((time.as_micros() as u64).max(1), Relaxed);
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> io::Result<T>) -> io::Result<T> {
        let (_turn, idle) = (self.shared_file.as_ref().map(locked), || locked(&self.idle));
        let spare = idle().pop();
        let mut worker = spare.map_or_else(
            || WorkDir::new(&self.io_files).map(|work_dir| Worker { server: None, work_dir }),
            Ok,
        )?;
        let result = work(&mut worker)?;
        idle().push(worker);
        Ok(result)
    }

    /// A run by the worker's server, or `None` if a fresh process must do it.
    fn serve(&self, worker: &mut Worker, bounds: &Bounds) -> io::Result<Option<Run>> {
        const MOST_LOSSES: u32 = 3;
        let Some(launch) = &self.build.server else { return Ok(None) };
        // A virtual machine's first run loads its library, which takes longer than any later one.
        let (server, bounds) = match worker.server.take() {
            Some(server) => (Some(server), *bounds),
            None if self.build.runtime.is_served_in_process() => (
                Server::start(launch, &worker.work_dir, bounds)?,
                Bounds { time: bounds.time.max(Duration::from_millis(500)), ..*bounds },
            ),
            None => (Server::start(launch, &worker.work_dir, bounds)?, *bounds),
        };
        let Some(mut server) = server else {
            self.uses_server.store(false, Relaxed);
            return Ok(None);
        };
        let run = server.run(&bounds)?;
        match run.ending {
            // What fills a warm process may be left from earlier runs.
            _ if self.build.runtime.is_served_in_process() && self.is_out_of_memory(&run) => return Ok(None),
            Ending::Exited(_) => {
                worker.server = Some(server);
                self.servers_lost.store(0, Relaxed);
            }
            Ending::Lost => {
                self.uses_server
                    .fetch_and(self.servers_lost.fetch_add(1, Relaxed) + 1 < MOST_LOSSES, Relaxed);
                return Ok(None);
            }
            _ => {}
        }
        self.has_served.store(true, Relaxed);
        Ok(Some(run))
    }

    fn is_out_of_memory(&self, run: &Run) -> bool {
        matches!(self.judge(run), Outcome::Failed(failure) if failure.verdict == Verdict::Memory)
    }

    fn outcome(&self, input: &str, rigor: Rigor) -> Outcome {
        let outcome = match self.execute(input, &[], rigor) {
            Ok(run) => self.judge(&run),
            Err(error) => Outcome::Aborted(format!("cannot run {}: {error}", self.name())),
        };
        if let Outcome::Printed(printed) = &outcome
            && input.len() <= TINY_BYTES
        {
            self.specimen.get_or_init(|| (input.into(), printed.clone()));
        }
        outcome
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An output file counts in place of what was printed.
fn take_written_output(work_dir: &WorkDir, run: &mut Run, bounds: &Bounds) {
    if let Some(written) = work_dir.written_output(bounds.output_bytes + 1, !run.stdout.is_empty()) {
        run.ending = if written.len() > bounds.output_bytes { Ending::Flood } else { run.ending };
        run.stdout = written;
    }
}

impl Subject for Program {
    fn run(&self, text: &str) -> Outcome {
        self.outcome(text, Rigor::Quick)
    }

    fn confirm(&self, text: &str) -> Outcome {
        self.outcome(text, Rigor::Confirmed)
    }

    fn give_up_shortcuts(&self) -> bool {
        self.uses_server.swap(false, Relaxed) | self.has_served.swap(false, Relaxed)
    }
}
