//! What a triage is asked to do.

use gridiff_harness::history::History;
use gridiff_harness::worker::Stage;
use gridiff_harness::worker::questions::{Shrink, Sight};

use super::lead::Lead;
use crate::doors::Doors;
use crate::project::{Build, Project, Sanitizer};

pub struct Triage<'a> {
    pub project: &'a dyn Project,
    /// Whose files they are, where they do not tell.
    pub target: Option<&'a str>,
    /// `None` tries the sanitizer only if an artifact does not fail without it.
    pub sanitizer: Option<Sanitizer>,
    /// The name of the new case.
    pub name: Option<&'a str>,
    /// Whether a bug that already has a case, which it still fails, gets no second one.
    pub reuses_cases: bool,
    pub(crate) doors: Doors,
}

impl<'a> Triage<'a> {
    pub fn new(project: &'a dyn Project) -> Self {
        Self {
            project,
            target: None,
            sanitizer: None,
            name: None,
            reuses_cases: true,
            doors: Doors::default(),
        }
    }

    /// The history's failure, as yet without files.
    pub(super) fn sight(&self, diff: &str, build: Build, history: &History) -> anyhow::Result<Option<Lead>> {
        let sight = Sight { workers: self.project.launch(diff, build)?, history: history.clone() };
        Ok(self
            .doors
            .ask(self.project, diff, &sight)?
            .map(|sighting| Lead::new(diff, build, sighting, Vec::new())))
    }

    /// `None` if its failure is not confirmed.
    pub(super) fn shrink(&self, lead: &Lead, stage: Stage) -> anyhow::Result<Option<Lead>> {
        let diff = &lead.symptom.diff;
        let shrink = Shrink {
            workers: self.project.launch(diff, lead.build)?,
            sighting: lead.sighting.clone(),
            stage,
        };
        let shrunk = self.doors.ask(self.project, diff, &shrink)?;
        Ok(shrunk.map(|sighting| Lead::new(diff, lead.build, sighting, lead.files.clone())))
    }
}
