//! A failure that has been seen outside the run that found it, and how it is shrunk.

use std::time::Duration;

use super::replayer::{Care, Patience, Replayer};
use super::wire::wired;
use crate::check::{Deadline, Failure, Signature, Verdict};
use crate::history::{Actor, History, HistoryFault, Judgement, Outline};
use crate::search::Effort;

/// The limits of hasty runs. A longer one is tried only if the shorter one has misled.
const HASTY: [Duration; 3] = [Duration::from_millis(20), Duration::from_millis(200), Duration::from_secs(2)];

#[derive(Clone, Debug)]
pub struct Sighting {
    pub fault: HistoryFault,
    pub actor: Actor,
    pub outline: Outline,
    /// The failure with its inputs, for a person.
    pub told: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Drops only the inputs that plainly came with it.
    Isolated,
    /// Enough to tell one bug from another.
    Rough,
    /// Takes its time, but keeps to edits, so as not to end on a bug that is known already.
    Edited,
    Final,
}

wired! { struct Sighting { fault, actor, outline, told } }
wired! { enum Stage { Isolated, Rough, Edited, Final } }

impl Stage {
    fn effort(self, care: Care) -> Effort<'static> {
        /// Enough to prove a Dream grid of 11 cells, or a Gravity grid of 13, the smallest.
        const SEARCH_RUNS: u64 = 2_500_000;
        /// Where each run starts a process.
        const COSTLY_RUNS: u64 = 500;
        let seconds = Duration::from_secs;
        match self {
            Self::Isolated => Effort::of_edits(Deadline::after(seconds(5))),
            Self::Rough => Effort::of_edits(Deadline::after(seconds(3))),
            Self::Edited => Effort::of_edits(Deadline::after(seconds(30))),
            Self::Final => Effort {
                search_time: Some(seconds(15)),
                deadline: Deadline::after(seconds(45)),
                ..Effort::of_runs(if care.is_fresh { COSTLY_RUNS } else { SEARCH_RUNS })
            },
        }
    }

    fn confirmation(self) -> Care {
        match self {
            Self::Isolated | Self::Rough => Care { patience: Patience::Usual, ..Care::CONFIRMING },
            Self::Edited | Self::Final => Care::CONFIRMING,
        }
    }
}

/// Whether it may take long to come about, so that a hasty run sees a timeout in its place.
fn takes_time(failure: &Failure) -> bool {
    failure.verdict.is_at_a_limit()
        || failure.verdict == Verdict::Crash && !matches!(failure.signature, Signature::Panic(_))
}

impl Replayer<'_> {
    pub(crate) fn sighting(&self, history: &History, care: Care) -> Result<Option<Sighting>, String> {
        let Judgement::Failed(actor, failure) = self.judge(history, care)? else { return Ok(None) };
        let fault = HistoryFault::new(history.clone(), failure);
        Ok(Some(Sighting {
            outline: self.suite.outline(history),
            told: self.suite.tell(&fault),
            fault,
            actor,
        }))
    }

    /// Asks the quickest oracle first.
    pub(crate) fn sight(&self, history: &History) -> Result<Option<Sighting>, String> {
        match self.sighting(history, Care { is_fresh: true, ..Care::QUICK })? {
            // The sanitizer's report does not depend on the oracle.
            None if !self.launch.is_sanitized => self.examine(history),
            sighting => Ok(sighting),
        }
    }

    /// All that is asked of a stored case: the reference's judgement in a new process, and its relatives too.
    pub fn examine(&self, history: &History) -> Result<Option<Sighting>, String> {
        if let Some(sighting) = self.sighting(history, Care::CONFIRMING)? {
            return Ok(Some(sighting));
        }
        match self.suite.relatives(history) {
            Some(relatives) => self.sighting(&relatives, Care::QUICK),
            None => Ok(None),
        }
    }

    /// The simplest failure of this kind that is found and confirmed, or `None` if not even this one is.
    pub fn shrink(&self, sighting: &Sighting, stage: Stage) -> Result<Option<Sighting>, String> {
        let HistoryFault { history, failure, .. } = &sighting.fault;
        // Workers that are used again mislead if a solver keeps state. So does a second oracle that is wrong.
        let is_stateful = !history.is_single() && self.suite.may_keep_state();
        for care in [Care::QUICK, Care::CONFIRMING].into_iter().skip(is_stateful.into()) {
            for limit in HASTY {
                let care = Care { patience: Patience::Hasty(limit), ..care };
                let Some(seen) = self.run(history, care)? else { break };
                let is_cut_short = seen.verdict == Verdict::Timeout;
                if seen.may_shrink_to(failure) || is_cut_short && takes_time(failure) {
                    let start = HistoryFault::new(history.clone(), seen);
                    if let Some(shrunk) = self.shrink_with(care, start, failure, stage)? {
                        return Ok(Some(shrunk));
                    }
                }
                if !is_cut_short {
                    break;
                }
            }
        }
        let care = stage.confirmation();
        let Some(confirmed) = self.sighting(history, care)? else { return Ok(None) };
        let failure = &confirmed.fault.failure;
        Ok(self.shrink_with(care, confirmed.fault.clone(), failure, stage)?.or(Some(confirmed)))
    }

    /// `None` unless a new process confirms that the result fails as `wanted` does.
    fn shrink_with(
        &self,
        care: Care,
        start: HistoryFault,
        wanted: &Failure,
        stage: Stage,
    ) -> Result<Option<Sighting>, String> {
        let effort = stage.effort(care);
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        let is_stand_in = !start.failure.may_shrink_to(wanted);
        let stand_in = start.failure.clone();
        let shrunk = self.lend(care, |replay| {
            // On a smaller input, the failure may come about in time.
            let either = |history: &History| match replay(history)? {
                failure if is_stand_in && failure.may_shrink_to(wanted) => Some(stand_in.clone()),
                failure => Some(failure),
            };
            match stage {
                Stage::Isolated => self.suite.isolate(start, &either, effort.deadline),
                _ => self.suite.shrink(start, &either, effort, jobs),
            }
        })?;
        let Some(mut confirmed) = self.sighting(&shrunk.history, stage.confirmation())? else {
            return Ok(None);
        };
        confirmed.fault.minimal = shrunk.minimal;
        Ok(confirmed.fault.failure.may_shrink_to(wanted).then_some(confirmed))
    }
}
