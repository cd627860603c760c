//! Whether fresh processes stand by a fault that a quick run showed.

use std::time::{Duration, Instant};

use super::hunter::Hunter;
use crate::check::cutoff::{self, is_cut_off};
use crate::check::ledger::SMALL_BYTES;
use crate::check::{Case, Culprit, Failure, Fault, HelperFault, RunMode, Tester, Verdict};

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

/// How a further run on a fault's case went.
enum Rerun {
    Right,
    Failed(Failure),
}

impl Rerun {
    /// `None` if the run cannot be judged.
    fn make(tester: Tester, case: &Case, expected: &str) -> Option<Self> {
        match tester.assess(case, expected) {
            Ok(None) => Some(Self::Right),
            Ok(Some(failure)) => Some(Self::Failed(failure)),
            Err(_) => None,
        }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Right, Self::Right) => true,
            // What a crash had printed up to then is chance.
            (Self::Failed(one), Self::Failed(other)) => {
                one.verdict == other.verdict
                    && (one.verdict != Verdict::WrongAnswer || one.printed == other.printed)
            }
            _ => false,
        }
    }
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
        run: &dyn Fn() -> Option<T>,
        is_wanted: &dyn Fn(&T) -> bool,
    ) -> Option<T> {
        const PATIENCE: Duration = Duration::from_millis(1500);
        const EVEN_IF_LATE: Duration = Duration::from_millis(200);
        let started = Instant::now();
        let is_late = || self.end.has_passed() && started.elapsed() > EVEN_IF_LATE;
        cutoff::until(is_late, || {
            for repeat in 0..most {
                if (repeat > 0 && started.elapsed() >= PATIENCE) || is_cut_off() {
                    break;
                }
                let result = run()?;
                if is_wanted(&result) {
                    return Some(result);
                }
            }
            None
        })
    }

    /// Runs the case afresh, often enough to tell a steady fault from a flaky one, and updates the fault.
    pub(super) fn confirm(&self, tester: Tester, unconfirmed: &mut Fault) -> Confirmation {
        self.unhurried(|| self.run_afresh(tester, unconfirmed))
    }

    fn run_afresh(&self, tester: Tester, fault: &mut Fault) -> Confirmation {
        let fresh = tester.confirming();
        let expected = if fault.case.text.len() < LARGE_BYTES {
            let Ok(expected) = fresh.expected(&fault.case.text) else { return Confirmation::Gone };
            expected
        } else {
            fault.expected.clone()
        };
        let Some(first) = Rerun::make(fresh, &fault.case, &expected) else { return Confirmation::Gone };
        let is_costly = match &first {
            Rerun::Failed(failure) => failure.verdict.is_at_a_limit(),
            Rerun::Right => fault.failure.verdict.is_at_a_limit(),
        };
        let dissent =
            if is_costly { None } else { self.find_dissent(tester, &fault.case, &expected, &first) };
        fault.failure = match (first, dissent) {
            (Rerun::Failed(failure), None) => {
                fault.expected = expected;
                fault.failure = failure;
                return Confirmation::Stands;
            }
            (Rerun::Failed(failure), Some(other)) => flaky(failure, &other),
            (Rerun::Right, Some(Rerun::Failed(failure))) => flaky(failure, &Rerun::Right),
            (Rerun::Right, _) => {
                if is_costly || (tester.mode == RunMode::Quick && give_up_shortcuts(tester)) {
                    return Confirmation::Gone;
                }
                flaky(fault.failure.clone(), &Rerun::Right)
            }
        };
        Confirmation::Flaky
    }

    /// A fresh run that goes otherwise than the first did.
    fn find_dissent(&self, tester: Tester, case: &Case, expected: &str, first: &Rerun) -> Option<Rerun> {
        let find_with = |tester: Tester, most| {
            self.find_in_repeats(most, &|| Rerun::make(tester, case, expected), &|again| {
                !again.agrees_with(first)
            })
        };
        let fresh_runs = if case.text.len() <= SMALL_BYTES {
            // Quick runs are a cheap hint that fresh ones will differ too.
            if find_with(tester, REPEATS).is_some() { REPEATS } else { 1 }
        } else if let Rerun::Failed(_) = first {
            1
        } else {
            return None;
        };
        find_with(tester.confirming(), fresh_runs)
    }

    /// Blames the reference if it does not always give the answer that the fault rests on.
    pub(super) fn flaky_reference(&self, fault: &Fault) -> Option<HelperFault> {
        let puzzle = self.hunt.puzzle;
        let text = &fault.case.text;
        let rests_on_answer =
            matches!(fault.failure.verdict, Verdict::WrongAnswer | Verdict::BadOutput | Verdict::Flaky);
        if !rests_on_answer || puzzle.checker.as_ref().is_some_and(|checker| checker.allows_several_answers())
        {
            return None;
        }
        let tester = self.tester(self.hunt.subject).confirming();
        let ask = || tester.expected(text).ok();
        let differs = |answer: &String| !puzzle.is_same_answer(&fault.expected, answer);
        let is_steady = if text.len() < LARGE_BYTES {
            self.unhurried(|| self.find_in_repeats(REPEATS, &ask, &differs)).is_none()
        } else {
            self.unhurried(ask).is_none_or(|answer| !differs(&answer))
        };
        if is_steady {
            return None;
        }
        let failure = Failure::new(Verdict::Flaky, "its answer changes from run to run");
        Some(HelperFault { culprit: Culprit::Reference, failure, text: text.clone() })
    }
}

/// Tells both programs to. Returns whether either had a shortcut that may have spoilt a quick run.
fn give_up_shortcuts(tester: Tester) -> bool {
    let subject_had_one = tester.subject.give_up_shortcuts();
    let reference_had_one = tester.puzzle.reference.give_up_shortcuts();
    subject_had_one || reference_had_one
}

fn tell(failure: &Failure) -> String {
    const MOST_QUOTED: usize = 40;
    match failure.verdict {
        Verdict::WrongAnswer => {
            format!("printed {}", failure.printed.chars().take(MOST_QUOTED).collect::<String>())
        }
        _ => format!("failed ({})", failure.detail),
    }
}

fn flaky(failure: Failure, other: &Rerun) -> Failure {
    let other = match other {
        Rerun::Right => "was right".into(),
        Rerun::Failed(other) => tell(other),
    };
    let detail = format!("on the same input, one run {} and another {other}", tell(&failure));
    Failure { verdict: Verdict::Flaky, detail, ..failure }
}
