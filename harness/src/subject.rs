//! Anything that answers judge text: a solver, a known mistake, a stranger's program.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// How one run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It finished, with this output.
    Printed(String),
    /// It failed before its output could count.
    Failed(Failure),
    /// It was stopped from outside, or could not be started, so nothing is known.
    Aborted(String),
}

impl Outcome {
    pub(crate) fn answer(answer: i64) -> Self {
        Self::Printed(answer.to_string())
    }
}

/// What is wrong with a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Verdict {
    WrongAnswer,
    Crash,
    Timeout,
    Memory,
    BadOutput,
    Flaky,
}

impl Verdict {
    /// Whether a run with this verdict went as far as a limit allows. That is costly, and load or a shortcut may cause it.
    pub(crate) fn is_at_a_limit(self) -> bool {
        matches!(self, Self::Timeout | Self::Memory)
    }

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::BadOutput => "bad-output",
            Self::Flaky => "flaky",
        }
    }
}

/// A verdict with its particulars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The verdict.
    pub verdict: Verdict,
    /// Tells two bugs with one verdict apart, such as a signal or an exception's type and line.
    pub signature: String,
    /// A sentence for a person, or nothing.
    pub detail: String,
    /// What was printed up to then.
    pub printed: String,
}

impl Failure {
    /// A failure without signature or output.
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self { verdict, signature: String::new(), detail: detail.into(), printed: String::new() }
    }

    /// Whether shrinking may go from one to the other.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        // Which limit a runaway program meets first is chance.
        let class = |verdict| if verdict == Verdict::Memory { Verdict::Timeout } else { verdict };
        (class(self.verdict), &self.signature) == (class(other.verdict), &other.signature)
    }
}

/// Judge text in, outcome out.
pub trait Subject: Send + Sync {
    /// Runs by the fastest way.
    fn run(&self, text: &str) -> Outcome;

    /// Runs by the most faithful way, before a fault is reported.
    fn confirm(&self, text: &str) -> Outcome {
        self.run(text)
    }

    /// Told that `confirm` passed an input that `run` failed. Returns whether a shortcut in `run`
    /// may be to blame, and is now given up; otherwise the subject is flaky.
    fn give_up_shortcuts(&self) -> bool {
        false
    }
}

/// A function of this process as a subject. Its panics are crashes.
pub(crate) struct InProcess<F>(pub(crate) F);

impl<F: Fn(&str) -> Outcome + Send + Sync> Subject for InProcess<F> {
    fn run(&self, text: &str) -> Outcome {
        catch_panic(|| self.0(text)).unwrap_or_else(Outcome::Failed)
    }
}

thread_local! {
    /// `Some` while a panic on this thread is a result and no error; the hook then fills it in.
    static CAUGHT: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            CAUGHT.with_borrow_mut(|caught| match caught {
                None => previous(info),
                Some(failure) => {
                    failure.signature = info.location().map(ToString::to_string).unwrap_or_default();
                    let message = info.payload_as_str().unwrap_or("no message");
                    failure.detail = format!("panic at {}: {message}", failure.signature);
                }
            });
        }));
    });
    let outer = CAUGHT.replace(Some(Failure::new(Verdict::Crash, "")));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let failure = CAUGHT.replace(outer);
    result.map_err(|_| failure.expect("set before the call"))
}

#[cfg(test)]
mod tests {
    use crate::{Checker, Effort, Sizes, Verdict, builtin};

    #[test]
    fn a_panic_shrinks_like_a_wrong_answer() {
        let dream = builtin("dream").unwrap();
        let (puzzle, subject) =
            (dream.puzzle(), dream.on_grids(|grid| [0, 1, 2, 3][grid.cells[grid.cells.len() / 2] as usize]));
        let input = puzzle.read(&b"3 3\n1 2 4\n0 4 4\n2 2 1\n"[..], Sizes::Judge).unwrap();
        let fault = Checker::new(&puzzle, subject.as_ref())
            .shrink(puzzle.case(input), Effort::of_runs(100))
            .unwrap()
            .fault;
        assert_eq!((fault.case.text.as_str(), fault.failure.verdict), ("1 3\n1 4 1\n", Verdict::Crash));
        assert!(
            fault.failure.detail.contains("subject.rs")
                && fault.failure.detail.contains("index out of bounds")
        );
    }
}
