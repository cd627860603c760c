//! One stored case for one bug.

use std::collections::{BTreeMap, BTreeSet};

use gridiff_harness::history::Actor;
use gridiff_harness::worker::Stage;

use super::finding::{Finding, Triaged};
use super::lead::Lead;
use super::task::Triage;
use crate::project::StoredCase;
use crate::tools;

/// The hexadecimal digits that end the name of a case for which none was given.
const DIGEST_LEN: usize = 8;

/// More cases of one symptom are more likely one bug that shrinks badly.
const MOST_OF_ONE_SYMPTOM: usize = 4;

pub(super) struct Settler<'a> {
    triage: &'a Triage<'a>,
    pub(super) triaged: Triaged,
    /// By id, how the cases of earlier finds fail now.
    open_cases: BTreeMap<String, Option<Lead>>,
}

fn is_made_name(name: &str) -> bool {
    name.rsplit_once('-')
        .is_some_and(|(_, end)| end.len() == DIGEST_LEN && end.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

impl<'a> Settler<'a> {
    pub(super) fn new(triage: &'a Triage<'a>) -> Self {
        Self { triage, triaged: Triaged::default(), open_cases: BTreeMap::new() }
    }

    /// Takes the leads of one bug, the best first, and returns whether it fails reliably.
    pub(super) fn settle(&mut self, bug: &[Lead]) -> anyhow::Result<bool> {
        if bug[0].sighting.actor == Actor::Oracle {
            self.triaged
                .reference_failures
                .push(format!("{}: {}", bug[0].symptom.diff, bug[0].sighting.told));
            return Ok(true);
        }
        let artifacts = bug.iter().flat_map(|lead| &lead.files).collect::<BTreeSet<_>>().len();
        let mut siblings: Vec<_> = self.triaged.finds.iter_mut().collect();
        siblings
            .retain(|find| find.symptom.as_ref().is_some_and(|symptom| symptom.fails_like(&bug[0].symptom)));
        if siblings.len() >= MOST_OF_ONE_SYMPTOM {
            siblings[0].artifacts += artifacts;
            return Ok(true);
        }
        // A search among smaller inputs would end on the simpler bug that fails in the same way.
        let stage = if siblings.is_empty() { Stage::Final } else { Stage::Edited };
        for lead in bug {
            if let Some(finding) = self.finding(lead, stage)? {
                Finding { artifacts, also: self.other_symptoms(lead, bug), ..finding }
                    .add_to(&mut self.triaged.finds);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn finding(&mut self, lead: &Lead, stage: Stage) -> anyhow::Result<Option<Finding>> {
        if let Some(finding) = self.of_open_case(lead)? {
            return Ok(Some(finding));
        }
        eprintln!(
            "Shrinking a failure of {}: {}.",
            lead.symptom.diff,
            lead.sighting.fault.failure.detail.trim_end_matches(',')
        );
        let Some(shrunk) = self.triage.shrink(lead, stage)? else { return Ok(None) };
        match self.of_open_case(&shrunk)? {
            Some(finding) => Ok(Some(finding)),
            None => self.store(&shrunk).map(Some),
        }
    }

    /// A case that was stored for an earlier find, and that fails as this bug does.
    fn of_open_case(&mut self, bug: &Lead) -> anyhow::Result<Option<Finding>> {
        let project = self.triage.project;
        for case in project.cases()? {
            if !self.triage.reuses_cases || case.diff != bug.symptom.diff || !is_made_name(&case.name) {
                continue;
            }
            let specimen = project.read_case(&case)?;
            if specimen.needs_sanitizer != bug.symptom.needs_sanitizer() {
                continue;
            }
            if !self.open_cases.contains_key(&case.id) {
                self.open_cases
                    .insert(case.id.clone(), self.triage.sight(&case.diff, bug.build, &specimen.history)?);
            }
            if let Some(lead) = &self.open_cases[&case.id]
                && lead.symptom.may_be_bug_of(&bug.symptom)
            {
                return self.entry(&case, lead, false).map(Some);
            }
        }
        Ok(None)
    }

    /// Writes the case, unless one has this very history, and its snapshot.
    fn store(&self, lead: &Lead) -> anyhow::Result<Finding> {
        let project = self.triage.project;
        let specimen = lead.specimen();
        for case in project.cases()? {
            if case.diff == specimen.diff && !case.is_for_coverage && project.read_case(&case)? == specimen {
                return self.entry(&case, lead, false);
            }
        }
        let name = match self.triage.name {
            Some(name) => name.into(),
            None => format!("{}-{}", lead.verdict_name(), specimen.history.digest()),
        };
        self.entry(&project.create_case(&name, &specimen)?, lead, true)
    }

    fn entry(&self, case: &StoredCase, lead: &Lead, new: bool) -> anyhow::Result<Finding> {
        let project = self.triage.project;
        let workspace = project.workspace();
        let mut files = tools::list_folder(&case.path.with_file_name(""))?;
        files.retain(|file| file.file_stem() == case.path.file_stem() && *file != case.path);
        if let Some((path, snapshot)) = project.snapshot(case)? {
            if !path.exists() {
                tools::write(&path, snapshot)?;
            }
            if !files.contains(&path) {
                files.push(path);
            }
        }
        files.push(case.path.clone());
        let root = workspace.path("");
        Ok(Finding {
            case: case.id.clone(),
            verdict: lead.verdict_name().into(),
            description: lead.sighting.told.clone(),
            minimal: lead.sighting.fault.minimal.name().into(),
            artifacts: 0,
            repro: workspace.command(&["repro", &case.id]),
            new,
            symptom: Some(lead.symptom.clone()),
            also: Vec::new(),
            files: files
                .iter()
                .map(|file| file.strip_prefix(&root).unwrap_or(file).display().to_string())
                .collect(),
        })
    }

    fn other_symptoms(&self, chosen: &Lead, bug: &[Lead]) -> Vec<String> {
        let mut told = vec![&chosen.symptom];
        let mut also = Vec::new();
        for Lead { symptom, sighting, files, .. } in bug {
            if !told.iter().any(|earlier| earlier.fails_like(symptom)) {
                let words = ["repro", &tools::shown(&files[0]), "--puzzle", &symptom.diff];
                let command = self.triage.project.workspace().command(&words);
                also.push(format!(
                    "{}: {}. To see it: {command}",
                    symptom.diff, sighting.fault.failure.detail
                ));
                told.push(symptom);
            }
        }
        also
    }
}
