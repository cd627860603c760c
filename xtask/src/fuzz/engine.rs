//! cargo-fuzz builds the targets; libFuzzer runs them, and tells how it goes on its standard error.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::tools;

const CARGO_FUZZ_VERSION: &str = "0.13.2";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sanitizer {
    /// The fastest; enough to find wrong answers and panics
    None,
    /// Also finds bad memory accesses in the vector code
    Address,
}

/// Builds all targets, after installing cargo-fuzz if it is missing. Returns their folder.
pub(crate) fn build(sanitizer: Sanitizer) -> anyhow::Result<PathBuf> {
    if !tools::cargo().args(["fuzz", "--version"]).output().is_ok_and(|output| output.status.success()) {
        eprintln!("Installing cargo-fuzz {CARGO_FUZZ_VERSION}, which takes a few minutes.");
        tools::output(tools::cargo().args([
            "install",
            "--locked",
            "cargo-fuzz",
            "--version",
            CARGO_FUZZ_VERSION,
        ]))?;
    }
    // A folder for each sanitizer: a change of flags would rebuild everything.
    let (flags, folder) = match sanitizer {
        // Tracing comparisons takes two thirds of the time, and grids have no magic numbers to find.
        Sanitizer::None => (&["--sanitizer=none", "--no-trace-compares"][..], "fuzz/target/no-sanitizer"),
        // The build of the plain `cargo fuzz run`.
        Sanitizer::Address => (&[][..], "fuzz/target"),
    };
    let (folder, host) = (tools::checkout().join(folder), tools::host()?);
    let mut build = tools::cargo();
    tools::output(build.args(["fuzz", "build", "--target", &host, "--target-dir"]).arg(&folder).args(flags))?;
    Ok(folder.join(host).join("release"))
}

/// The state of one libFuzzer process.
#[derive(Clone, Debug, Default)]
pub(super) struct Pulse {
    pub(super) executions: u64,
    /// Edges of the control-flow graph that were reached.
    pub(super) coverage: u64,
    /// What the failure was, in words that are the same for each input that shows it.
    pub(super) failure: Option<String>,
    /// The last lines, for when it ends without leaving an artifact.
    pub(super) tail: Vec<String>,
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
            let words = failure.split(", on").next().unwrap_or(failure).split([' ', ',']);
            self.failure.get_or_insert(
                words.filter(|word| word.parse::<i64>().is_err()).take(24).collect::<Vec<_>>().join(" "),
            );
        }
        if self.tail.len() == TAIL {
            self.tail.remove(0);
        }
        self.tail.push(line);
    }
}

/// A libFuzzer command line with the limits that every run has.
pub(super) fn command(binary: &Path, artifacts: &Path) -> Command {
    let mut command = Command::new(binary);
    command.args(["-max_len=1024", "-timeout=10", "-rss_limit_mb=2048", "-print_final_stats=1"]);
    command.arg(format!("-artifact_prefix={}/", artifacts.display()));
    // As `cargo fuzz run` sets it: Rust links some symbols twice on purpose.
    command.env("ASAN_OPTIONS", "detect_odr_violation=0");
    command
}

/// Runs libFuzzer to its end, or until `watch` returns `false`. Returns whether it ended well.
pub(super) fn run(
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
pub(crate) fn runs_to_find(binary: &Path, plant: &str, most: u64) -> anyhow::Result<Option<u64>> {
    let artifacts = tempfile::tempdir()?;
    let mut command = command(binary, artifacts.path());
    command.args(["-seed=1", &format!("-runs={most}")]).env(gridiff_harness::PLANT_VARIABLE, plant);
    let (_, pulse) = run(&mut command, |_| true)?;
    Ok(pulse.failure.map(|_| pulse.executions))
}
