//! What both forms of the report are made from.

use std::path::{Path, PathBuf};

use gridiff_harness::check::Puzzle;
use gridiff_harness::search::{Finding, Report};
use gridiff_runner::Program;

use super::conclusion::Conclusion;

/// All that a report tells.
pub(super) struct Summary<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) program: &'a Program,
    pub(super) report: &'a Report,
    pub(super) conclusion: Conclusion,
    /// The command that starts to settle an undecided hunt.
    pub(super) next: Option<String>,
    /// What leaves the report's suspect in doubt.
    pub(super) doubt: Option<String>,
    /// Sentences on what weakens the result.
    pub(super) notes: Vec<String>,
    /// The statement's constraints that the schema lacks.
    pub(super) unread: Vec<&'a str>,
    pub(super) cases: u64,
    pub(super) seconds: f64,
    pub(super) seed: u64,
    pub(super) has_generator: bool,
    pub(super) is_all: bool,
    pub(super) from: Option<&'a Path>,
    pub(super) was_interrupted: bool,
    /// For each fault that is shown, the file that has its input.
    pub(super) saved: &'a [PathBuf],
}

/// The findings, or else the suspect.
pub(super) fn shown(report: &Report) -> &[Finding] {
    if report.findings.is_empty() { report.suspect.as_slice() } else { &report.findings }
}
