//! A failure on its way to a case.

use std::path::PathBuf;

use gridiff_harness::check::Verdict;
use gridiff_harness::worker::Sighting;

use super::bug::{Needs, Symptom};
use crate::project::{Build, Specimen};

#[derive(Clone)]
pub(super) struct Lead {
    pub(super) symptom: Symptom,
    pub(super) build: Build,
    pub(super) sighting: Sighting,
    /// Those that have led to it.
    pub(super) files: Vec<PathBuf>,
}

impl Lead {
    pub(super) fn new(diff: &str, build: Build, sighting: Sighting, files: Vec<PathBuf>) -> Self {
        Self { symptom: Symptom::of(diff, &sighting), build, sighting, files }
    }

    /// A sort key: the lead with the lowest one makes the best case.
    pub(super) fn rank(&self) -> (Needs, Vec<i64>) {
        (self.symptom.needs, self.sighting.outline.complexity.clone())
    }

    pub(super) fn specimen(&self) -> Specimen {
        let history = self.sighting.fault.history.clone();
        Specimen { diff: self.symptom.diff.clone(), history, needs_sanitizer: self.build == Build::Sanitized }
    }

    pub(super) fn verdict_name(&self) -> &'static str {
        match self.sighting.fault.failure.verdict {
            Verdict::BadOutput => "parsers-disagree",
            verdict => verdict.name(),
        }
    }
}
