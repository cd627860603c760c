//! Runs a built program, through a server or in a fresh process.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::{Failure, Limits, Outcome, RunMode, Signature, Subject};
use gridiff_harness::search::Clues;

use super::bounds::{BoundsPolicy, TINY_BYTES};
use super::clues::clues_in;
use super::fast_path::FastPath;
use super::options::Options;
use super::slots::{RunSlot, RunSlots, locked};
use super::verdict;
use crate::language::{
    Build, Call, CrashReport, Language, SanitizerReports, build_command, build_file, build_sanitized,
    read_crash,
};
use crate::process::{
    ARGUMENT_FILE, Ending, FolderCopy, IoFiles, Mirror, Run, RunBounds, Server, WorkDir, quoted_file_names,
    run_fresh, shared_target, with_changing_argument,
};

/// From this size on, start-up no longer matters and exact measurement does, so no server is used.
const LARGE_BYTES: usize = 100 << 10;

/// What a program without input may print. It makes a test, which may be large.
const MOST_GENERATED_BYTES: usize = 64 << 20;

/// The first tiny input that a program answered, and what it printed.
pub(super) struct FirstAnswer {
    pub(super) input: String,
    pub(super) printed: String,
}

/// A built program, which any number of threads may run at once.
pub struct Program {
    pub(super) build: Build,
    pub(super) options: Options,
    pub(super) io_files: IoFiles,
    pub(super) is_sanitized: bool,
    pub(super) policy: BoundsPolicy,
    pub(super) fast_path: FastPath,
    slots: RunSlots,
    /// The name of a file that all runs write to. Each run holds the lock, so they take turns.
    pub(super) shared_file: Option<Mutex<String>>,
    /// A note for each piece of harmless undefined behaviour, by its signature and line.
    pub(super) harmless_reports: Mutex<BTreeMap<(Signature, Option<u32>), String>>,
    pub(super) first_answer: OnceLock<FirstAnswer>,
    /// A script runs from here, since it may change to its own folder and write there.
    _script_folder: Option<FolderCopy>,
}

impl Program {
    /// Builds a source file, or takes an executable as it is.
    pub fn from_file(path: &Path, options: &Options) -> anyhow::Result<Self> {
        let mut build = build_file(path, &options.build, |runtime| options.limits_for(runtime).memory_mb)?;
        let Some(script) = &build.script else { return Ok(Self::new(build, options, false)) };
        let (folder_copy, copy) = FolderCopy::around(script).context("cannot copy the script's folder")?;
        for word in &mut build.fresh.words {
            if word == script {
                *word = copy.clone().into();
            }
        }
        Ok(Self { _script_folder: Some(folder_copy), ..Self::new(build, options, false) })
    }

    /// A shell command. It runs in a mirror of the current folder.
    pub fn from_command(command: &str, options: &Options) -> anyhow::Result<Self> {
        let mut program = Self::new(build_command(command), options, false);
        let mirror =
            Mirror::new(&std::env::current_dir()?, command).context("cannot copy the current folder")?;
        program.io_files.mirror = Some(mirror);
        program.shared_file = shared_target(command).map(Mutex::new);
        Ok(program)
    }

    /// A C or C++ file under sanitizers, or `None` for any other.
    pub fn sanitized(path: &Path, options: &Options) -> anyhow::Result<Option<Self>> {
        let build = build_sanitized(path, &options.build, |runtime| options.limits_for(runtime).memory_mb)?;
        Ok(build.map(|build| Self::new(build, options, true)))
    }

    fn new(build: Build, options: &Options, is_sanitized: bool) -> Self {
        let io_files = if options.build.is_for_package {
            IoFiles::as_on_the_judge(options.files.clone())
        } else {
            IoFiles::new(&quoted_file_names(&build.source), options.files.clone())
        };
        Self {
            options: options.clone(),
            io_files,
            is_sanitized,
            policy: BoundsPolicy::new(options, &build.runtime, is_sanitized),
            fast_path: FastPath::new(build.server.is_some()),
            slots: RunSlots::default(),
            shared_file: None,
            harmless_reports: Mutex::default(),
            first_answer: OnceLock::new(),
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

    /// A generator that takes its seed on the fast paths too.
    pub(crate) fn taking_seeds(mut self) -> Self {
        self.build.server = self.build.server.map(with_changing_argument);
        // Only a new fork can be given another argument.
        self.fast_path.persistent.close();
        self
    }

    /// The file's name, or the command.
    pub fn name(&self) -> &str {
        &self.build.name
    }

    /// What its source gives away. A command or an executable gives nothing.
    pub fn clues(&self) -> Clues {
        match Language::of(Path::new(&self.build.name)) {
            Some(language) => clues_in(&self.build.source, language.name, &language.syntax),
            None => Clues::default(),
        }
    }

    /// The limits that it is held to.
    pub fn limits(&self) -> Limits {
        self.options.limits_for(&self.build.runtime)
    }

    /// Whether a fork server or a warm virtual machine is still in use.
    pub fn is_on_fast_path(&self) -> bool {
        self.fast_path.is_open()
    }

    /// Whether it is a function under our driver, which answers any number of calls in one run.
    pub fn is_driven(&self) -> bool {
        self.build.is_driven
    }

    pub(crate) fn is_native(&self) -> bool {
        self.build.runtime.is_native
    }

    /// Runs it, and tells whether it is a function that answered with what it left in its first argument.
    pub(crate) fn probe_in_place(&self, input: &str) -> io::Result<bool> {
        let run = self.execute(input, &[], RunMode::Quick)?;
        Ok(run.stderr_text().contains(Call::IN_PLACE_MARK))
    }

    /// What its runtime reported on standard error, if it crashed.
    pub(crate) fn crash_report(&self, run: &Run) -> Option<CrashReport> {
        read_crash(&run.stderr_text(), &self.build)
    }

    /// What a generator prints, given this seed as its argument, if any, and this input.
    pub(crate) fn generate(&self, seed: Option<u32>, input: &str) -> anyhow::Result<String> {
        let bounds = RunBounds {
            output_bytes: MOST_GENERATED_BYTES,
            grace: Duration::ZERO,
            ..self.policy.bounds(0, RunMode::Confirmed)
        };
        let seed = seed.map(|seed| seed.to_string());
        let run = self.with_slot(|slot| {
            if let Some(seed) = &seed
                && self.fast_path.is_open()
                && let Some(run) = self.run_on_fast_path(slot, input, &[(ARGUMENT_FILE, seed)], &bounds)?
            {
                return Ok(run);
            }
            let launch = self.build.fresh.clone().args(&seed);
            slot.work_dir.run(input, &[], &bounds, || run_fresh(&launch, &slot.work_dir, &bounds))
        })?;
        match self.judge(&run) {
            Outcome::Printed(text) => Ok(text),
            Outcome::Failed(Failure { detail, .. }) | Outcome::Aborted(detail) => {
                anyhow::bail!("{} failed: {detail}", self.name())
            }
        }
    }

    pub(crate) fn judge(&self, run: &Run) -> Outcome {
        if self.is_sanitized {
            return self.judge_sanitized(run);
        }
        let certain_time = self.options.certain_time(&self.build.runtime);
        verdict::judged(run, &self.build, self.limits(), certain_time)
    }

    /// Also keeps a note on each harmless finding.
    fn judge_sanitized(&self, run: &Run) -> Outcome {
        let findings = SanitizerReports::read(&run.stderr_text(), &self.build);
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
        let run = self.with_slot(|slot| {
            let mut run = self.run_in_slot(slot, input, files, mode, &bounds)?;
            if let Ending::Exited(exit) = &mut run.ending
                && !self.is_sanitized
                && verdict::is_memory_in_doubt(exit, self.limits())
            {
                slot.work_dir.prepare(input, files)?;
                let measured = self.peak_in_a_fork_server(&slot.work_dir, &bounds)?;
                exit.peak_bytes = exit.peak_bytes.max(measured);
            }
            Ok(run)
        })?;
        self.policy.record(input.len(), &run);
        Ok(run)
    }

    /// Runs through the server where that is possible and worthwhile, and otherwise in a fresh process.
    fn run_in_slot(
        &self,
        slot: &mut RunSlot,
        input: &str,
        files: &[(&str, &str)],
        mode: RunMode,
        bounds: &RunBounds,
    ) -> io::Result<Run> {
        let wants_server = mode == RunMode::Quick && input.len() < LARGE_BYTES;
        if wants_server && self.fast_path.is_open() {
            let served = self.run_on_fast_path(slot, input, files, bounds)?;
            if let Some(run) = served {
                return Ok(run);
            }
        }
        slot.work_dir.run(input, files, bounds, || run_fresh(&self.build.fresh, &slot.work_dir, bounds))
    }

    /// Runs again to measure memory; 0 if that cannot be done.
    /// The system counts a parent's size toward its child's peak, and a fork server is a small parent.
    fn peak_in_a_fork_server(&self, work_dir: &WorkDir, bounds: &RunBounds) -> io::Result<u64> {
        if self.build.runtime.is_served_in_process {
            return Ok(0);
        }
        let Some(launch) = &self.build.server else { return Ok(0) };
        let Some(mut server) = Server::start(launch, work_dir, bounds)? else { return Ok(0) };
        Ok(match server.run(false, bounds)?.ending {
            Ending::Exited(exit) => exit.peak_bytes,
            Ending::TooMuchMemory => bounds.resident_bytes,
            _ => 0,
        })
    }

    fn with_slot<T>(&self, work: impl FnOnce(&mut RunSlot) -> io::Result<T>) -> io::Result<T> {
        let _turn = self.shared_file.as_ref().map(locked);
        self.slots.lend(&self.io_files, work)
    }

    fn outcome(&self, input: &str, mode: RunMode) -> Outcome {
        let outcome = match self.execute(input, &[], mode) {
            Ok(run) => self.judge(&run),
            Err(error) => Outcome::Aborted(format!("cannot run {}: {error}", self.name())),
        };
        if let Outcome::Printed(printed) = &outcome
            && input.len() <= TINY_BYTES
        {
            self.first_answer.get_or_init(|| FirstAnswer { input: input.into(), printed: printed.clone() });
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
