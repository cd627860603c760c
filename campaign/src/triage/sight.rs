//! Getting each file to fail again: alone, under the sanitizer, or after other inputs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gridiff_harness::history::History;

use super::lead::Lead;
use super::task::Triage;
use crate::artifact::{is_artifact, records_failure};
use crate::fuzz::corpus;
use crate::project::{Build, Sanitizer, Specimen};

/// A file with what it stands for, and its failures so far.
struct Tried<'a> {
    file: &'a PathBuf,
    specimens: Vec<Specimen>,
    leads: Vec<Lead>,
}

impl Triage<'_> {
    /// The failures that the files show.
    pub(super) fn sight_all(&self, files: &[PathBuf]) -> anyhow::Result<Vec<Lead>> {
        let mut all = Vec::new();
        for file in files {
            let mut tried =
                Tried { file, specimens: self.project.specimens(file, self.target)?, leads: Vec::new() };
            tried.leads = self.sight_each(&tried, Build::Plain)?;
            all.push(tried);
        }
        let may_need_it = |tried: &Tried| {
            tried.leads.is_empty()
                && (is_artifact(tried.file) || tried.specimens.iter().any(|it| it.needs_sanitizer))
        };
        let wants_sanitizer =
            self.sanitizer.map_or(all.iter().any(may_need_it), |it| it == Sanitizer::Address);
        if wants_sanitizer {
            for tried in &mut all {
                // A bad access may also give a wrong answer, by chance. The sanitizer's report is then the cause.
                let mut reported = self.sight_each(tried, Build::Sanitized)?;
                reported.retain(|lead| lead.symptom.needs_sanitizer());
                if !reported.is_empty() {
                    tried.leads = reported;
                }
            }
        }
        let mut leads =
            if self.project.may_keep_state() { self.sight_after_others(&all)? } else { Vec::new() };
        leads.extend(all.into_iter().flat_map(|tried| tried.leads));
        Ok(leads)
    }

    fn sight_each(&self, tried: &Tried, build: Build) -> anyhow::Result<Vec<Lead>> {
        let mut leads = Vec::new();
        for specimen in &tried.specimens {
            if let Some(lead) = self.sight(&specimen.diff, build, &specimen.history)? {
                leads.push(Lead { files: vec![tried.file.clone()], ..lead });
            }
        }
        Ok(leads)
    }

    /// An artifact that passes alone may have met what the fuzzer's earlier inputs left behind. Those are not known,
    /// but its corpus has inputs like them.
    fn sight_after_others(&self, all: &[Tried]) -> anyhow::Result<Vec<Lead>> {
        let mut passing = BTreeMap::<_, Vec<_>>::new();
        for tried in all.iter().filter(|tried| tried.leads.is_empty() && records_failure(tried.file)) {
            passing.entry(&tried.specimens[0].diff).or_default().push(tried);
        }
        let mut leads = Vec::new();
        for (diff, artifacts) in passing {
            let history = self.long_history(diff, &artifacts)?;
            if let Some(lead) = self.sight(diff, Build::Plain, &history)? {
                leads
                    .push(Lead { files: artifacts.iter().map(|tried| tried.file.clone()).collect(), ..lead });
            }
        }
        Ok(leads)
    }

    /// The corpus forward and backward, with the artifacts after each, and then enough calls to overflow 16 bits.
    fn long_history(&self, diff: &str, artifacts: &[&Tried]) -> anyhow::Result<History> {
        const CALLS: usize = 70_000;
        const SHORT_BYTES: usize = 32;
        let own: Vec<_> =
            artifacts.iter().flat_map(|tried| tried.specimens[0].history.feeds.clone()).collect();
        let mut others = Vec::new();
        for target in self.project.targets(Some(diff))? {
            for specimen in corpus::specimens(self.project, &target)? {
                others.extend(specimen.history.feeds);
            }
        }
        let mut history = History::new([&others[..], &own].concat());
        history.feeds.extend(others.into_iter().rev().chain(own));
        if let Some(short) = history.feeds.iter().rfind(|feed| feed.text().len() <= SHORT_BYTES).cloned() {
            let once = history.feeds.clone();
            history.feeds.push(short.repeated(CALLS));
            history.feeds.extend(once);
        }
        Ok(history)
    }
}
