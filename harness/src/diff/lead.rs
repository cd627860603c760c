//! A test's own process: it has workers run the closures, and makes a case of what they find.

use std::path::Path;

use super::cases::CaseInputs;
use super::comparison::Found;
use super::questions::Search;
use super::search::{Job, Searched};
use super::serve::Library;
use super::suite::tell;
use crate::check::{RunMode, Signature};
use crate::history::{Actor, History, HistoryFault, Judgement};
use crate::search::Minimal;
use crate::worker::{Asked, Care, Launch, Outcome, Patience, Replayer, Sighting, Stage, Worker};

impl<'a> Library<'a> {
    pub(super) fn replayer(self, workers: Launch) -> Replayer<'a> {
        Replayer::new(self.suite, self.settings.allowance, workers)
    }

    /// Fails unless the case has passed.
    pub(super) fn expect_passed(
        self,
        path: &Path,
        case: CaseInputs,
        judgement: Judgement,
    ) -> Result<(), String> {
        match judgement {
            Judgement::Passed => Ok(()),
            Judgement::Excluded(cause) => Err(format!("{}: {cause}", path.display())),
            Judgement::Misused(cause) => Err(cause),
            Judgement::Failed(_, failure) => {
                let told =
                    tell(self.comparison, &HistoryFault::new(case.history, failure), " on a stored case");
                Err(format!("{told}The case is {}.", path.display()))
            }
        }
    }

    /// `worker` has run nothing yet.
    pub(super) fn search_in(self, mut worker: Worker, launch: &Launch, job: &Job) -> Outcome {
        let replayer = self.replayer(launch.clone());
        let mut asked = worker.dare(&Search { job: job.clone(), is_traced: false })?;
        if let Asked::Ended(end) = &asked
            && end.actor.is_none()
        {
            // It died, and took its input with it.
            let first_death = end.failure("a solver").detail;
            worker = Worker::start(launch, RunMode::Quick)?;
            asked = worker.dare(&Search { job: job.clone(), is_traced: true })?;
            if let Asked::Answered(Searched::Passed(..)) = asked {
                return Err(format!("{first_death}, but not when the same search is made again"));
            }
        }
        match asked {
            Asked::Answered(searched) => {
                self.conclude(searched, |found, journal| self.confirm(&replayer, found, &journal))
            }
            Asked::Ended(end) => {
                let (actor, failure) = replayer.blame(&end, Patience::Full);
                let last = History::new(end.journal.feeds.last().cloned());
                let found = Found { fault: HistoryFault::new(last, failure), actor, remark: String::new() };
                if actor == Actor::Oracle {
                    return Err(self.store_and_tell(found) + "`.max_size(..)` makes the inputs smaller.");
                }
                Err(self.shrink_anew(&replayer, found, Some(&end.journal))?)
            }
        }
    }

    /// `tell` makes the complaint about a fault.
    pub(super) fn conclude(
        self,
        searched: Searched,
        tell: impl FnOnce(Found, History) -> Result<String, String>,
    ) -> Outcome {
        match searched {
            Searched::Passed(count, note) => {
                if let Some(note) = note {
                    eprintln!("{}: {note}", self.settings.name);
                }
                Ok(count)
            }
            Searched::Found(found, journal) => Err(tell(found, journal)?),
        }
    }

    /// For a fault that was shrunk where it was found, and so perhaps with the help of what earlier calls left behind.
    fn confirm(self, replayer: &Replayer, mut found: Found, journal: &History) -> Result<String, String> {
        match replayer.sighting(&found.fault.history, Care::CONFIRMING)? {
            Some(alone) if alone.fault.failure.may_shrink_to(&found.fault.failure) => {
                found.fault.failure = alone.fault.failure;
                Ok(self.store_and_tell(found))
            }
            _ => self.shrink_anew(replayer, found, Some(journal)),
        }
    }

    /// Shrinks in workers: the fault's input if that fails alone, or else all that came before it.
    pub(super) fn shrink_anew(
        self,
        replayer: &Replayer,
        found: Found,
        journal: Option<&History>,
    ) -> Result<String, String> {
        let care = Care { patience: Patience::Usual, ..Care::CONFIRMING };
        for history in [&found.fault.history].into_iter().chain(journal) {
            if let Some(sighting) = replayer.sighting(history, care)?
                && let Some(Sighting { fault, actor, .. }) = replayer.shrink(&sighting, Stage::Final)?
            {
                return Ok(self.store_and_tell(Found { fault, actor, remark: String::new() }));
            }
        }
        let advice = match journal {
            Some(_) => "Nor does it fail after the same calls, so the failure depends on chance.",
            None => "`cargo gridiff minimize` looks for earlier calls that it may need.",
        };
        let told = tell(self.comparison, &found.fault, " on this input");
        Ok(format!("{told}A new process does not fail on it, so it is not stored. {advice}"))
    }

    pub(super) fn store_and_tell(self, Found { fault, actor, remark }: Found) -> String {
        // A failure of the reference has no answer to store.
        let stored = if actor == Actor::Oracle { String::new() } else { self.store(&fault) };
        self.tell_found(&fault) + &remark + &stored
    }

    fn tell_found(self, fault: &HistoryFault) -> String {
        let which = match fault.minimal {
            _ if !fault.history.is_single() => " on the last of these inputs",
            Minimal::Proved => " on this input, the smallest possible",
            Minimal::Local => " on this input, which no step shrinks further",
            Minimal::Unfinished => " on this input",
        };
        tell(self.comparison, fault, which)
    }

    /// Saves a case, and says how that went.
    fn store(self, HistoryFault { history, failure, .. }: &HistoryFault) -> String {
        let name = format!("{}-{}", failure.verdict.name(), history.digest());
        let case = CaseInputs {
            history: history.clone(),
            needs_sanitizer: failure.signature == Signature::BadAccess,
        };
        match self.cases().save(&name, &case) {
            Ok(path) => format!("It is stored as {}, and runs first from now on.", path.display()),
            Err(error) => format!("It cannot be stored in {}: {error}", self.settings.folder.display()),
        }
    }
}
