//! One worker process, and what its death says about the solver that it was running.

use std::fs::File;
use std::io::{BufReader, BufWriter, ErrorKind, Read, Seek};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, bail};
use gridiff_harness::check::{Failure, RunMode, Signature, Verdict};
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{History, PLANT_VARIABLE, SolverSet};
use gridiff_replay::{Reply, Request};

use super::build::Build;
use crate::store::Store;

/// The exit status that the sanitizer is told to end with.
const SANITIZER_STATUS: i32 = 86;

/// A solver's index, and its failure.
pub(super) type Blame = (usize, Failure);

pub(super) struct Launch {
    pub(super) build: Build,
    program: PathBuf,
    puzzle: &'static str,
    plant: String,
    /// Where a coverage build writes its counts.
    pub(super) profiles: Option<PathBuf>,
}

pub(super) struct Worker {
    child: Child,
    /// Closing it ends the worker.
    requests: Option<BufWriter<ChildStdin>>,
    replies: BufReader<ChildStdout>,
    log: File,
}

impl Launch {
    pub(super) fn new(store: &Store, builtin: &Builtin, build: Build) -> anyhow::Result<Self> {
        let program =
            store.xtask.clone().filter(|_| build == Build::Plain).map_or_else(|| build.program(), Ok)?;
        Ok(Self {
            build,
            program,
            puzzle: builtin.name,
            plant: store.plant.clone().unwrap_or_default(),
            profiles: None,
        })
    }

    pub(super) fn start(&self, mode: RunMode) -> anyhow::Result<Worker> {
        let (log, mut command) =
            (tempfile::tempfile().context("cannot make a temporary file")?, Command::new(&self.program));
        command
            .args((self.build == Build::Plain).then_some("serve"))
            .arg(self.puzzle)
            .env(PLANT_VARIABLE, &self.plant);
        // Naming source lines takes ten times as long as the rest of a run.
        let symbolize = u8::from(mode == RunMode::Confirmed);
        let options = "detect_leaks=0:detect_odr_violation=0:quarantine_size_mb=16";
        command.env("ASAN_OPTIONS", format!("{options}:exitcode={SANITIZER_STATUS}:symbolize={symbolize}"));
        command.envs(self.profiles.iter().map(|folder| ("LLVM_PROFILE_FILE", folder.join("%p.profraw"))));
        // In a group of its own, a worker is spared the Ctrl-C that would pass for a solver's crash.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.try_clone()?);
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", self.program.display()))?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).context("both are piped")?;
        Ok(Worker { child, requests: Some(BufWriter::new(requests)), replies: BufReader::new(replies), log })
    }
}

impl Worker {
    /// The first solver that fails, and the worker if it can go on.
    pub(super) fn ask(
        mut self,
        request: Request,
        history: &History,
        set: &SolverSet,
    ) -> anyhow::Result<(Option<Blame>, Option<Self>)> {
        match request.write(history, self.requests.as_mut().context("it is open until the end")?) {
            // Why it ended is told below.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot reach the worker")?,
        }
        let mut running = None;
        loop {
            match Reply::read(&mut self.replies)? {
                Some(Reply::Starting(solver)) => running = Some(solver),
                Some(Reply::Passed) => return Ok((None, Some(self))),
                Some(Reply::Failed(solver, failure)) => {
                    let has_run_away = failure.verdict.is_at_a_limit();
                    return Ok((Some((solver, failure)), (!has_run_away).then_some(self)));
                }
                None => {
                    let name = running.and_then(|solver| set.names().nth(solver)).unwrap_or("a solver");
                    return Ok((Some((running.unwrap_or(request.first_solver), self.death(name)?)), None));
                }
            }
        }
    }

    fn death(&mut self, name: &str) -> anyhow::Result<Failure> {
        let (status, mut log) = (self.child.wait()?, Vec::new());
        self.log.rewind().and_then(|()| self.log.read_to_end(&mut log))?;
        let log = String::from_utf8_lossy(&log);
        let (signature, detail) = match (status.code(), status.signal()) {
            (Some(SANITIZER_STATUS), _) => {
                (Signature::BadAccess, format!("{name} makes {}", bad_access(&log)))
            }
            (_, Some(signal)) => {
                let last_words =
                    log.lines().rfind(|line| !line.trim().is_empty() && !line.starts_with("note:"));
                let last_words = last_words.map(|line| format!(" ({})", line.trim())).unwrap_or_default();
                (Signature::Signal(signal), format!("{name} is ended by signal {signal}{last_words}"))
            }
            _ => bail!("the worker ended with {status}:\n{}", log.trim_end()),
        };
        Ok(Failure { signature, ..Failure::new(Verdict::Crash, detail) })
    }
}

/// What a report of AddressSanitizer says, and the first line of the solvers that it names.
fn bad_access(report: &str) -> String {
    let kind = report.split_once("AddressSanitizer: ").and_then(|(_, rest)| rest.split_whitespace().next());
    let place = report.split_whitespace().find_map(|word| Some(&word[word.find("solvers/src/")?..]));
    let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
    format!("a bad access{place} (AddressSanitizer: {})", kind.unwrap_or("unknown"))
}

impl Drop for Worker {
    /// Waits for the worker's end, at which a coverage build writes its counts.
    fn drop(&mut self) {
        self.requests = None;
        _ = self.child.wait();
    }
}
