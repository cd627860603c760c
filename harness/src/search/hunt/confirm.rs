//! Whether fresh processes stand by a fault that a quick run showed.

use std::time::{Duration, Instant};

use super::hunter::Hunter;
use crate::check::cutoff::{self, is_cut_off};
use crate::check::ledger::SMALL_BYTES;
use crate::check::{Case, Culprit, Failure, Fault, HelperFault, RunMode, Tester, Unusable, Verdict};

/// From this size on, the reference is asked again only about the input that is reported.
const LARGE_BYTES: usize = 64 << 10;

const REPEATS: usize = 12;

/// How long confirming may go on after Ctrl-C, so that the best so far can be reported.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confirmation {
    Stands,
    Flaky,
    /// A fresh run was right, or the input has turned out to break a promise.
    Gone,
    /// No fresh run could be judged, so the fault may be real.
    Unjudged,
}

impl Confirmation {
    fn without_run(cause: &Unusable) -> Self {
        match cause {
            Unusable::Excluded(_) => Self::Gone,
            Unusable::Trouble(_) => Self::Unjudged,
        }
    }
}

/// What came of asking one question again and again.
enum Repeats<T> {
    /// Every answer that there was time for was as before.
    Alike,
    Differs(T),
    /// One got no answer, after all before it were alike.
    Unanswered(Unusable),
}

impl<T> Repeats<T> {
    fn of_one(answer: Result<T, Unusable>, is_alike: &dyn Fn(&T) -> bool) -> Self {
        match answer {
            Ok(answer) if is_alike(&answer) => Self::Alike,
            Ok(answer) => Self::Differs(answer),
            Err(cause) => Self::Unanswered(cause),
        }
    }
}

/// How a further run on a fault's case went.
enum Rerun {
    Right,
    Failed(Failure),
}

impl Rerun {
    fn make(tester: Tester, case: &Case, expected: Option<&str>) -> Result<Self, Unusable> {
        match tester.assess(case, expected)? {
            None => Ok(Self::Right),
            Some(failure) => Ok(Self::Failed(failure)),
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

    /// Asks up to `most` times, for as long as a user would wait and the hunt has time.
    fn repeat<T>(
        &self,
        most: usize,
        ask: &dyn Fn() -> Result<T, Unusable>,
        is_alike: &dyn Fn(&T) -> bool,
    ) -> Repeats<T> {
        const PATIENCE: Duration = Duration::from_millis(1500);
        const EVEN_IF_LATE: Duration = Duration::from_millis(200);
        let started = Instant::now();
        let is_late = || self.end.has_passed() && started.elapsed() > EVEN_IF_LATE;
        cutoff::until(is_late, || {
            for repeat in 0..most {
                if (repeat > 0 && started.elapsed() >= PATIENCE) || is_cut_off() {
                    break;
                }
                match Repeats::of_one(ask(), is_alike) {
                    Repeats::Alike => {}
                    ending => return ending,
                }
            }
            Repeats::Alike
        })
    }

    /// Runs the case afresh, often enough to tell a steady fault from a flaky one, and updates the fault.
    pub(super) fn confirm(&self, tester: Tester, unconfirmed: &mut Fault) -> Confirmation {
        match self.unhurried(|| self.run_afresh(tester, unconfirmed)) {
            Ok(confirmation) => confirmation,
            Err(cause) => Confirmation::without_run(&cause),
        }
    }

    /// Fails if the first fresh run cannot be judged.
    fn run_afresh(&self, tester: Tester, fault: &mut Fault) -> Result<Confirmation, Unusable> {
        let fresh = tester.confirming();
        let is_large = fault.case.text.len() >= LARGE_BYTES;
        let asks_again = fault.expected.is_some() && !is_large;
        let expected = if asks_again { fresh.expected(&fault.case.text)? } else { fault.expected.clone() };
        Ok(match Rerun::make(fresh, &fault.case, expected.as_deref())? {
            Rerun::Failed(failure) => self.after_fresh_failure(tester, fault, expected, failure),
            Rerun::Right => self.after_fresh_pass(tester, fault, expected.as_deref()),
        })
    }

    /// The fault stands, unless another run goes otherwise. One that ends at a limit is too costly to repeat.
    fn after_fresh_failure(
        &self,
        tester: Tester,
        fault: &mut Fault,
        expected: Option<String>,
        failure: Failure,
    ) -> Confirmation {
        if !failure.verdict.is_at_a_limit() {
            let dissent =
                self.find_dissent(tester, &fault.case, expected.as_deref(), &Rerun::Failed(failure.clone()));
            if let Some(other) = dissent {
                fault.failure = flaky(failure, &other);
                return Confirmation::Flaky;
            }
        }
        fault.expected = expected;
        fault.failure = failure;
        Confirmation::Stands
    }

    /// The subject is flaky, unless load or a shortcut explains why it failed before.
    fn after_fresh_pass(&self, tester: Tester, fault: &mut Fault, expected: Option<&str>) -> Confirmation {
        if fault.failure.verdict.is_at_a_limit() {
            return Confirmation::Gone;
        }
        let dissent = self.find_dissent(tester, &fault.case, expected, &Rerun::Right);
        if let Some(Rerun::Failed(failure)) = dissent {
            fault.failure = flaky(failure, &Rerun::Right);
            return Confirmation::Flaky;
        }
        if tester.mode == RunMode::Quick {
            let had_shortcut = give_up_shortcuts(tester);
            if had_shortcut {
                return Confirmation::Gone;
            }
        }
        fault.failure = flaky(fault.failure.clone(), &Rerun::Right);
        Confirmation::Flaky
    }

    /// A fresh run that goes otherwise than the first did.
    fn find_dissent(
        &self,
        tester: Tester,
        case: &Case,
        expected: Option<&str>,
        first: &Rerun,
    ) -> Option<Rerun> {
        let repeat_with = |tester: Tester, most| {
            self.repeat(most, &|| Rerun::make(tester, case, expected), &|again| again.agrees_with(first))
        };
        let is_small = case.text.len() <= SMALL_BYTES;
        if !is_small && matches!(first, Rerun::Right) {
            return None;
        }
        let mut fresh_runs = 1;
        if is_small {
            // Quick runs are a cheap hint that fresh ones will differ too.
            let quick = repeat_with(tester, REPEATS);
            if let Repeats::Differs(_) = quick {
                fresh_runs = REPEATS;
            }
        }
        match repeat_with(tester.confirming(), fresh_runs) {
            Repeats::Differs(other) => Some(other),
            // A run that cannot be judged says nothing against the first, which was.
            Repeats::Alike | Repeats::Unanswered(_) => None,
        }
    }

    /// Blames the reference if it does not always give the answer that the fault rests on.
    pub(super) fn flaky_reference(&self, fault: &Fault) -> Option<HelperFault> {
        let puzzle = self.hunt.puzzle;
        let expected = fault.expected.as_ref()?;
        let rests_on_answer =
            matches!(fault.failure.verdict, Verdict::WrongAnswer | Verdict::BadOutput | Verdict::Flaky);
        let may_vary = puzzle.checker.as_ref().is_some_and(|checker| checker.allows_several_answers());
        if !rests_on_answer || may_vary {
            return None;
        }
        let changing = || HelperFault {
            culprit: Culprit::Reference,
            failure: Failure::new(Verdict::Flaky, "its answer changes from run to run"),
            text: fault.case.text.clone(),
        };
        match self.unhurried(|| self.ask_reference_again(&fault.case.text, expected)) {
            Repeats::Alike => None,
            Repeats::Differs(_) => Some(changing()),
            // It has now printed an answer that rules the input out.
            Repeats::Unanswered(Unusable::Excluded(_)) if puzzle.has_promise_on_answer() => Some(changing()),
            Repeats::Unanswered(Unusable::Trouble(crash))
                if crash.culprit == Culprit::Reference && !crash.is_overload() =>
            {
                Some(crash)
            }
            // Load, a cut-off or another program's failure says nothing against the answer that it gave.
            Repeats::Unanswered(_) => None,
        }
    }

    fn ask_reference_again(&self, text: &str, expected: &str) -> Repeats<String> {
        let tester = self.tester(self.hunt.subject).confirming();
        let ask = || tester.expected(text).map(Option::unwrap_or_default);
        let is_alike = |answer: &String| self.hunt.puzzle.is_same_answer(expected, answer);
        if text.len() < LARGE_BYTES {
            self.repeat(REPEATS, &ask, &is_alike)
        } else {
            // Confirming has not asked about so large an input, so this is done however late it is.
            Repeats::of_one(ask(), &is_alike)
        }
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
    if failure.verdict == Verdict::Flaky {
        return failure;
    }
    let other = match other {
        Rerun::Right => "was right".into(),
        Rerun::Failed(other) => tell(other),
    };
    let detail = format!("on the same input, one run {} and another {other}", tell(&failure));
    Failure { verdict: Verdict::Flaky, detail, ..failure }
}
