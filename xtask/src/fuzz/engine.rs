//! libFuzzer runs the targets, and tells how it goes on its standard error.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Context;
use gridiff_puzzles::histories::Target;

/// The state of one libFuzzer process.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pulse {
    pub(crate) executions: u64,
    /// Edges of the control-flow graph that were reached.
    pub(crate) coverage: u64,
    /// What the failure was, in words that are the same for each input that shows it.
    pub(crate) failure: Option<String>,
    /// The last lines, for when it ends without leaving an artifact.
    pub(crate) tail: Vec<String>,
}

impl Pulse {
    fn take(&mut self, line: String) {
        const TAIL: usize = 20;
        let number_after =
            |label: &str| line.split_once(label)?.1.split_whitespace().next()?.parse::<u64>().ok();
        let count = if line.starts_with('#') {
            number_after("#")
        } else {
            number_after("stat::number_of_executed_units:")
        };
        self.executions = self.executions.max(count.unwrap_or(0));
        self.coverage = self.coverage.max(number_after(" cov: ").unwrap_or(0));
        if let Some(failure) = line.strip_prefix("FAULT: ").or_else(|| line.strip_prefix("SUMMARY: ")) {
            let words = failure.split(", on:").next().unwrap_or(failure).split([' ', ',']);
            let is_lasting = |word: &&str| {
                word.contains(".rs:") || !word.is_empty() && !word.contains(|c: char| c.is_ascii_digit())
            };
            self.failure.get_or_insert(words.filter(is_lasting).take(24).collect::<Vec<_>>().join(" "));
        }
        if self.tail.len() == TAIL {
            self.tail.remove(0);
        }
        self.tail.push(line);
    }
}

/// A libFuzzer command line with the limits that every run has.
pub(crate) fn command(binary: &Path, max_len: usize, artifacts: &Path) -> Command {
    let mut command = Command::new(binary);
    command.args(Target::LIMITS).args([&format!("-max_len={max_len}"), "-print_final_stats=1"]);
    command.env(Target::PREPARED_VARIABLE, "1");
    command.arg(format!("-artifact_prefix={}/", artifacts.display()));
    // As `cargo fuzz run` sets it: Rust links some symbols twice on purpose.
    command.env("ASAN_OPTIONS", "detect_odr_violation=0");
    command
}

/// Runs libFuzzer to its end, or until `watch` returns `false`. Returns whether it ended well.
pub(crate) fn run(
    command: &mut Command,
    mut watch: impl FnMut(&Pulse) -> bool,
) -> anyhow::Result<(bool, Pulse)> {
    let started = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let mut child = started.with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let stderr = BufReader::new(child.stderr.take().context("stderr is piped")?);
    let (sender, lines) = mpsc::sync_channel(256);
    std::thread::spawn(move || {
        stderr.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let (mut pulse, mut was_stopped) = (Pulse::default(), false);
    loop {
        match lines.recv_timeout(Duration::from_millis(200)) {
            Ok(line) => pulse.take(String::from_utf8_lossy(&line).into()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Ok((child.wait()?.success() || was_stopped, pulse));
            }
        }
        if !was_stopped && !watch(&pulse) {
            was_stopped = true;
            child.kill()?;
        }
    }
}

/// The executions after which libFuzzer, from an empty corpus, finds a planted mistake.
pub(crate) fn runs_to_find(
    binaries: &Path,
    target: Target,
    plant: &str,
    most: u64,
) -> anyhow::Result<Option<u64>> {
    let artifacts = tempfile::tempdir()?;
    let mut command = command(&binaries.join(target.to_string()), target.max_len(), artifacts.path());
    command
        .args(["-seed=1", &format!("-runs={most}")])
        .env(gridiff_puzzles::histories::PLANT_VARIABLE, plant);
    let (ended_well, pulse) = run(&mut command, |_| true)?;
    anyhow::ensure!(ended_well || pulse.failure.is_some(), "libFuzzer failed:\n{}", pulse.tail.join("\n"));
    Ok(pulse.failure.map(|_| pulse.executions))
}
