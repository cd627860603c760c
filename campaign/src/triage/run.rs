//! The order of a triage's steps.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridiff_harness::worker::Stage;

use super::bug;
use super::finding::Triaged;
use super::lead::Lead;
use super::reproduced::Reproduced;
use super::settle::Settler;
use super::task::Triage;
use crate::artifact::records_failure;

/// Of one symptom, so many failures are shrunk a little, since each ends in a local minimum of its own. More are where
/// the minima tell bugs apart, for as long as the time lasts.
const STARTS: usize = 3;
const MOST_STARTS: usize = 60;
const STARTS_TIME: Duration = Duration::from_secs(20);
const MOST_UNCONFIRMED: usize = 5;

impl Triage<'_> {
    pub fn run(self, files: &[PathBuf]) -> anyhow::Result<Triaged> {
        let mut sighted = BTreeSet::new();
        let mut by_symptom = BTreeMap::<_, Vec<_>>::new();
        for lead in self.sight_all(files)? {
            sighted.extend(lead.files.clone());
            let symptom = &lead.symptom;
            by_symptom
                .entry((symptom.diff.clone(), symptom.signature.clone(), symptom.needs))
                .or_default()
                .push(lead);
        }
        let mut leads = Vec::new();
        for alike in by_symptom.into_values() {
            leads.extend(self.shrink_some(alike)?);
        }
        let mut bugs = bug::group(leads, |lead| &lead.symptom);
        for bug in &mut bugs {
            bug.sort_by_cached_key(Lead::rank);
        }
        bugs.sort_by_cached_key(|bug| bug[0].rank());

        let mut settler = Settler::new(&self);
        let mut reproduced = Vec::new();
        for bug in bugs {
            if settler.settle(&bug)? {
                reproduced.extend(bug.into_iter().flat_map(|lead| lead.files));
            }
        }
        let mut triaged = settler.triaged;
        let known = Reproduced::open(self.project.workspace())?;
        known.record(&reproduced)?;
        for file in files.iter().filter(|file| !reproduced.contains(file)) {
            if sighted.contains(file) || records_failure(file) && !known.has(file) {
                triaged.unreproduced.push(file.clone());
            } else {
                triaged.passing.push(file.clone());
            }
        }
        Ok(triaged)
    }

    /// Shrinks the simplest failures of one symptom, and those that look least alike. The files of the others go to the
    /// first.
    fn shrink_some(&self, mut alike: Vec<Lead>) -> anyhow::Result<Vec<Lead>> {
        alike.sort_by_cached_key(Lead::rank);
        let is_told_by_input = alike[0].symptom.is_told_by_input();
        if is_told_by_input {
            let mut classes = BTreeSet::new();
            alike.sort_by_cached_key(|lead| !classes.insert(lead.sighting.outline.class()));
        }
        let started = Instant::now();
        let mut shrunk: Vec<Lead> = Vec::new();
        let mut other_files = Vec::new();
        let mut unconfirmed = 0;
        for lead in alike {
            let has_time = is_told_by_input && shrunk.len() < MOST_STARTS && started.elapsed() < STARTS_TIME;
            let is_wanted = (shrunk.len() < STARTS || has_time) && unconfirmed < MOST_UNCONFIRMED;
            if is_wanted {
                if let Some(smaller) = self.shrink(&lead, Stage::Rough)? {
                    shrunk.push(smaller);
                    continue;
                }
                unconfirmed += 1;
            }
            other_files.extend(lead.files);
        }
        // Where inputs tell nothing, a worse minimum could only pass for another bug.
        if !is_told_by_input && !shrunk.is_empty() {
            shrunk.sort_by_cached_key(Lead::rank);
            other_files.extend(shrunk.drain(1..).flat_map(|lead| lead.files));
        }
        if let Some(first) = shrunk.first_mut() {
            first.files.extend(other_files);
        }
        Ok(shrunk)
    }
}
