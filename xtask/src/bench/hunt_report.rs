//! What a benchmark reads of `gridiff hunt --json`.

use std::process::{Command, Stdio};

use anyhow::Context;

/// The fields of a hunt's JSON that every release has.
#[derive(serde::Deserialize)]
pub(super) struct HuntReport {
    pub(super) verdict: String,
    cases: u64,
    seconds: f64,
}

impl HuntReport {
    pub(super) fn rate(&self) -> f64 {
        self.cases as f64 / self.seconds
    }
}

pub(super) fn report_of(hunt: &mut Command) -> anyhow::Result<HuntReport> {
    let output = hunt.arg("--json").stderr(Stdio::inherit()).output().context("cannot start gridiff")?;
    serde_json::from_slice(&output.stdout).with_context(|| format!("{hunt:?} gave no report"))
}
