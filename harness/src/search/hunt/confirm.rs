//! Whether fresh processes stand by a fault that a quick run showed.

use std::time::{Duration, Instant};

use super::hunter::Hunter;
use crate::check::cutoff::{self, is_cut_off};
use crate::check::ledger::SMALL_BYTES;
use crate::check::{Culprit, Failure, Fault, HelperFault, RunMode, Tester, Verdict};

/// From this size on, the reference is asked again only about the input that is reported.
const LARGE_BYTES: usize = 64 << 10;

const REPEATS: usize = 12;

/// How long confirming may go on after Ctrl-C, so that the best so far can be reported.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confirmation {
    Stands,
    Flaky,
    Gone,
}

/// What two runs must share to count as the same. What a crash had printed up to then is chance.
fn gist(failure: &Option<Failure>) -> Option<(Verdict, &str)> {
    let failure = failure.as_ref()?;
    Some((failure.verdict, if failure.verdict == Verdict::WrongAnswer { &failure.printed } else { "" }))
}

impl Hunter<'_> {
    /// Does work that a report needs. Only Ctrl-C cuts it off, and not at once.
    pub(super) fn unhurried<T>(&self, work: impl FnOnce() -> T) -> T {
        let is_over =
            || self.end.is_interrupted() && self.interrupted_at.get_or_init(Instant::now).elapsed() > GRACE;
        cutoff::until(is_over, work)
    }

    /// The first of up to `most` results that is wanted, for as long as a user would wait and the hunt has time.
    fn find_in_repeats<T>(
        &self,
        most: usize,
        run: impl Fn() -> Option<T>,
        is_wanted: impl Fn(&T) -> bool,
    ) -> Option<T> {
        const PATIENCE: Duration = Duration::from_millis(1500);
        const EVEN_IF_LATE: Duration = Duration::from_millis(200);
        let started = Instant::now();
        let repeats = (0..most).take_while(|&repeat| repeat == 0 || started.elapsed() < PATIENCE);
        let is_late = || self.end.has_passed() && started.elapsed() > EVEN_IF_LATE;
        cutoff::until(is_late, || repeats.take_while(|_| !is_cut_off()).map_while(|_| run()).find(is_wanted))
    }

    /// Runs the case afresh, often enough to tell a steady fault from a flaky one, and updates the fault.
    pub(super) fn confirm(&self, tester: Tester, unconfirmed: &mut Fault) -> Confirmation {
        self.unhurried(|| {
            let (fresh, text) = (tester.confirming(), &unconfirmed.case.text);
            let expected = if text.len() < LARGE_BYTES {
                fresh.expected(text)
            } else {
                Ok(unconfirmed.expected.clone())
            };
            let Ok(expected) = expected else { return Confirmation::Gone };
            let Ok(first) = fresh.assess(&unconfirmed.case, &expected) else { return Confirmation::Gone };
            let is_costly = first.as_ref().unwrap_or(&unconfirmed.failure).verdict.is_at_a_limit();
            let differing = |tester: Tester, most| {
                let run = || tester.assess(&unconfirmed.case, &expected).ok();
                self.find_in_repeats(most, run, |again| gist(again) != gist(&first))
            };
            let other = match text.len() <= SMALL_BYTES {
                _ if is_costly => None,
                false => differing(fresh, usize::from(first.is_some())),
                // Quick runs are a cheap hint that fresh ones will differ too.
                true => differing(fresh, if differing(tester, REPEATS).is_some() { REPEATS } else { 1 }),
            };
            let (failure, other) = match (first, other) {
                (Some(failure), None) => {
                    (unconfirmed.expected, unconfirmed.failure) = (expected, failure);
                    return Confirmation::Stands;
                }
                (None, None) if is_costly => return Confirmation::Gone,
                (None, None) if tester.mode == RunMode::Quick && give_up_shortcuts(tester) => {
                    return Confirmation::Gone;
                }
                (Some(failure), Some(other)) => (failure, other),
                (None, other) => (other.flatten().unwrap_or(unconfirmed.failure.clone()), None),
            };
            unconfirmed.failure = flaky(failure, other);
            Confirmation::Flaky
        })
    }

    /// Blames the reference if it does not always give the answer that the fault rests on.
    pub(super) fn flaky_reference(&self, fault: &Fault) -> Option<HelperFault> {
        let (puzzle, text) = (self.hunt.puzzle, &fault.case.text);
        let rests_on_answer =
            matches!(fault.failure.verdict, Verdict::WrongAnswer | Verdict::BadOutput | Verdict::Flaky);
        if !rests_on_answer || puzzle.checker.as_ref().is_some_and(|checker| checker.allows_several_answers())
        {
            return None;
        }
        let tester = self.tester(self.hunt.subject).confirming();
        let ask = || tester.expected(text).ok();
        let differs = |answer: &String| !puzzle.is_same_answer(&fault.expected, answer);
        self.unhurried(|| match text.len() < LARGE_BYTES {
            true => self.find_in_repeats(REPEATS, ask, differs),
            false => ask().filter(differs),
        })?;
        let failure = Failure::new(Verdict::Flaky, "its answer changes from run to run");
        Some(HelperFault { culprit: Culprit::Reference, failure, text: text.clone() })
    }
}

/// Whether either program had a shortcut that may have spoilt a quick run.
fn give_up_shortcuts(tester: Tester) -> bool {
    tester.subject.give_up_shortcuts() | tester.puzzle.reference.give_up_shortcuts()
}

fn flaky(failure: Failure, other: Option<Failure>) -> Failure {
    let tell = |failure: &Failure| match failure.verdict {
        Verdict::WrongAnswer => format!("printed {}", failure.printed.chars().take(40).collect::<String>()),
        _ => format!("failed ({})", failure.detail),
    };
    let other = other.map_or("was right".into(), |other| tell(&other));
    let detail = format!("on the same input, one run {} and another {other}", tell(&failure));
    Failure { verdict: Verdict::Flaky, detail, ..failure }
}
