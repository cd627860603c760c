//! The programs of a project's `Diff`s, kept running so that they can be asked.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Mutex;

use anyhow::anyhow;
use gridiff_harness::check::RunMode;
use gridiff_harness::worker::questions::{Examine, Shrink};
use gridiff_harness::worker::{Question, Sighting, Stage, Worker};

use crate::project::{Build, Solvers, Specimen};

#[derive(Default)]
pub struct Doors(Mutex<BTreeMap<String, Worker>>);

impl Doors {
    pub fn ask<Q: Question>(
        &self,
        solvers: &dyn Solvers,
        diff: &str,
        question: &Q,
    ) -> anyhow::Result<Q::Answer> {
        let mut doors = self.0.lock().expect("no panic while locked");
        let door = match doors.entry(diff.into()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(closed) => {
                let launch = solvers.door(diff)?;
                closed.insert(Worker::start(&launch, RunMode::Quick).map_err(|error| anyhow!(error))?)
            }
        };
        door.ask(question).map_err(|error| {
            // It may have ended.
            doors.remove(diff);
            anyhow!(error)
        })
    }

    /// Fails unless every solver is right, under the sanitizer too if that is needed.
    pub fn verify(&self, solvers: &dyn Solvers, specimen: &Specimen) -> anyhow::Result<()> {
        let diff = &specimen.diff;
        let mut builds = vec![Build::Plain];
        if specimen.needs_sanitizer {
            builds.push(Build::Sanitized);
        }
        for build in builds {
            let examine =
                Examine { workers: solvers.launch(diff, build)?, history: specimen.history.clone() };
            if let Some(sighting) = self.ask(solvers, diff, &examine)? {
                return Err(anyhow!(self.isolated(solvers, diff, build, sighting)?.told));
            }
        }
        Ok(())
    }

    /// The failure without the inputs that only came with it.
    pub(crate) fn isolated(
        &self,
        solvers: &dyn Solvers,
        diff: &str,
        build: Build,
        sighting: Sighting,
    ) -> anyhow::Result<Sighting> {
        if sighting.fault.history.is_single() {
            return Ok(sighting);
        }
        let shrink = Shrink { workers: solvers.launch(diff, build)?, sighting, stage: Stage::Isolated };
        Ok(self.ask(solvers, diff, &shrink)?.unwrap_or(shrink.sighting))
    }
}
