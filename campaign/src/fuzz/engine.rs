//! libFuzzer runs the targets, and tells how it goes on its standard error.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::diff::fuzz::FAULT_LINE;
use gridiff_harness::worker::add_sanitizer_options;

/// What a failure was, in words that are the same for each input that shows it.
#[derive(Clone, Debug)]
pub(super) struct FailureKind {
    pub(super) symptom: String,
    /// What its input shrinks to, if the target has tried.
    pub(super) class: String,
}

/// The state of one libFuzzer process.
#[derive(Clone, Debug, Default)]
pub struct Pulse {
    pub executions: u64,
    /// Edges of the control-flow graph that were reached.
    pub(super) coverage: u64,
    /// By name, the artifacts of the failures past which the target went on.
    pub(super) kept: BTreeMap<String, FailureKind>,
    /// The failure that ended it.
    fatal: Option<String>,
    tail: VecDeque<String>,
}

pub struct Ended {
    /// Whether it ran to its end, or was stopped.
    pub is_well: bool,
    pub pulse: Pulse,
}

fn number_after(line: &str, label: &str) -> Option<u64> {
    line.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

/// A summary without the numbers that differ from input to input.
fn lasting_words(summary: &str) -> String {
    const MOST_WORDS: usize = 24;
    let is_lasting =
        |word: &&str| word.contains(".rs:") || !word.contains(|letter: char| letter.is_ascii_digit());
    summary.split_whitespace().filter(is_lasting).take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}

impl Pulse {
    fn take(&mut self, line: String) {
        const TAIL: usize = 20;
        let count =
            number_after(&line, if line.starts_with('#') { "#" } else { "stat::number_of_executed_units:" });
        if line.starts_with("stat::") || line.contains(" exec/s: ") {
            self.executions = self.executions.max(count.unwrap_or(0));
            self.coverage = self.coverage.max(number_after(&line, " cov: ").unwrap_or(0));
        }
        if let Some(fields) = line.strip_prefix(FAULT_LINE)
            && let [name, symptom, class] = fields.split('\t').collect::<Vec<_>>()[..]
        {
            self.kept.insert(name.into(), FailureKind { symptom: symptom.into(), class: class.into() });
        }
        if let Some(summary) = line.strip_prefix("SUMMARY: ") {
            self.fatal.get_or_insert_with(|| lasting_words(summary));
        }
        if self.tail.len() == TAIL {
            self.tail.pop_front();
        }
        self.tail.push_back(line);
    }

    pub fn has_failed(&self) -> bool {
        self.fatal.is_some() || !self.kept.is_empty()
    }

    /// That of the failure which the artifact with this name shows.
    pub(super) fn kind_of(&self, artifact: &str) -> FailureKind {
        let symptom = match (self.kept.get(artifact), &self.fatal) {
            (Some(kind), _) => return kind.clone(),
            (None, Some(fatal)) if !artifact.starts_with("slow-unit-") => fatal.clone(),
            (None, _) => "slow input".into(),
        };
        FailureKind { symptom, class: String::new() }
    }

    /// The last lines, for when it ends without leaving an artifact.
    pub fn tail(&self) -> String {
        Vec::from(self.tail.clone()).join("\n")
    }
}

/// Gives a target's command line what every run has. The target sets its own limits.
pub fn add_defaults(command: &mut Command, max_len: Option<usize>, artifacts: &Path) {
    command.args(max_len.map(|max_len| format!("-max_len={max_len}")));
    command.arg("-print_final_stats=1").arg(format!("-artifact_prefix={}/", artifacts.display()));
    // A leak is no wrong result, and workers do not look for one.
    add_sanitizer_options(command, "detect_leaks=0");
}

/// Runs libFuzzer to its end, or until `watch` returns `false` or an error.
pub fn run(
    command: &mut Command,
    mut watch: impl FnMut(&Pulse) -> anyhow::Result<bool>,
) -> anyhow::Result<Ended> {
    const LOOK_EVERY: Duration = Duration::from_millis(200);
    let started = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let mut child = started.with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let stderr = BufReader::new(child.stderr.take().context("stderr is piped")?);
    let (sender, lines) = mpsc::sync_channel(256);
    std::thread::spawn(move || {
        stderr.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let mut pulse = Pulse::default();
    let mut goes_on = Ok(true);
    loop {
        match lines.recv_timeout(LOOK_EVERY) {
            Ok(line) => pulse.take(String::from_utf8_lossy(&line).into()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if let Ok(true) = goes_on {
            goes_on = watch(&pulse);
            if !matches!(goes_on, Ok(true)) {
                child.kill()?;
            }
        }
    }
    let status = child.wait()?;
    let was_stopped = !goes_on?;
    watch(&pulse)?;
    Ok(Ended { is_well: status.success() || was_stopped, pulse })
}
