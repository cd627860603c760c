//! A failure that has been seen outside the run that found it, and how it is shrunk.

use std::time::{Duration, Instant};

use gridiff_harness::check::Deadline;
use gridiff_harness::search::Effort;
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{History, HistoryFault, SolverSet};

use super::bug::{Needs, Symptom};
use crate::replay::{Build, Care, Replayer};
use crate::specimen::Specimen;
use crate::tools;

#[derive(Clone)]
pub(super) struct Sighting {
    pub(super) builtin: &'static Builtin,
    pub(super) build: Build,
    pub(super) failing: HistoryFault,
    symptom: Symptom,
    /// The history as it was found, in case hasty runs have dropped something that the failure needs.
    found: History,
}

#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// Enough to tell what a failure needs, and which of several shrinks best.
    Rough,
    Final,
}

impl Stage {
    fn effort(self) -> Effort<'static> {
        /// Enough to prove a Dream grid of 11 cells, or a Gravity grid of 13, the smallest.
        const SEARCH_RUNS: u64 = 2_500_000;
        let (search_runs, search_seconds, seconds) = match self {
            Self::Rough => (0, 0, 3),
            Self::Final => (SEARCH_RUNS, 15, 45),
        };
        let deadline =
            Deadline { at: Some(Instant::now() + Duration::from_secs(seconds)), interrupted: None };
        Effort {
            search_time: Some(Duration::from_secs(search_seconds)),
            deadline,
            ..Effort::of_runs(search_runs)
        }
    }
}

impl Sighting {
    fn new(replayer: &Replayer, failing: HistoryFault) -> Self {
        let (symptom, found) =
            (Symptom::of(&replayer.set, &failing.history, &failing.failure), failing.history.clone());
        Self { builtin: replayer.set.builtin, build: replayer.build(), failing, symptom, found }
    }

    /// The specimen's failure, without the inputs that it plainly does not need.
    pub(super) fn of(replayer: &Replayer, specimen: &Specimen) -> anyhow::Result<Option<Self>> {
        let failing = match replayer.failing(&specimen.history, Care::Quick)? {
            None if replayer.build() == Build::Plain => specimen.examine(replayer)?,
            // The sanitizer's report does not depend on the oracle.
            failing => failing,
        };
        let Some(failing) = failing else { return Ok(None) };
        Ok(Some(Self { found: failing.history.clone(), ..Self::new(replayer, replayer.isolate(failing)?) }))
    }

    /// The history's failure in a new process, as the reference judges it.
    pub(super) fn confirmed(replayer: &Replayer, history: &History) -> anyhow::Result<Option<Self>> {
        Ok(replayer.failing(history, Care::Confirming)?.map(|failing| Self::new(replayer, failing)))
    }

    pub(super) fn symptom(&self) -> Symptom {
        self.symptom.clone()
    }

    pub(super) fn specimen(&self) -> Specimen {
        let needs_sanitizer = self.build == Build::Sanitized;
        Specimen { builtin: self.builtin, history: self.failing.history.clone(), needs_sanitizer }
    }

    /// A sort key: the sighting with the lowest one makes the best case.
    pub(super) fn rank(&self, set: &SolverSet) -> (Needs, impl Ord + use<>) {
        (self.symptom.needs, set.complexity(&self.failing.history))
    }

    /// The simplest failure of this kind that is found and confirmed, or `None` if not even this one is.
    pub(super) fn shrunk(&self, replayer: &Replayer, stage: Stage) -> anyhow::Result<Option<Self>> {
        let shrink = |start: HistoryFault, care| {
            let shrunk = replayer
                .lend(care, |replay| replayer.set.shrink(start, replay, stage.effort(), tools::cores()))?;
            let mut confirmed = Self::confirmed(replayer, &shrunk.history)?;
            // What was proved of one kind of failure says nothing of another.
            if let Some(same) =
                confirmed.as_mut().filter(|it| it.failing.failure.may_shrink_to(&shrunk.failure))
            {
                same.failing.minimal = shrunk.minimal;
            }
            anyhow::Ok(confirmed)
        };
        let shows_hastily = replayer
            .run(&self.failing.history, Care::Hasty)?
            .is_some_and(|it| it.may_shrink_to(&self.failing.failure));
        if shows_hastily && let Some(shrunk) = shrink(self.failing.clone(), Care::Hasty)? {
            return Ok(Some(shrunk));
        }
        // Hasty runs mislead if the second solver is the wrong one, if a solver is slow but not endless, or
        // if it keeps state outside itself.
        for history in [&self.failing.history, &self.found] {
            if let Some(start) = Self::confirmed(replayer, history)? {
                return shrink(start.failing, Care::Confirming);
            }
        }
        Ok(None)
    }
}
