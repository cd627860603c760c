//! Anything that answers judge text: a solver, a known mistake, a stranger's program.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, Once};

use super::cutoff::is_cut_off;
use super::failure::{Failure, Signature, Verdict};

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
    pub fn answer(answer: i64) -> Self {
        Self::Printed(answer.to_string())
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

impl<T: Subject + ?Sized> Subject for Arc<T> {
    fn run(&self, text: &str) -> Outcome {
        (**self).run(text)
    }

    fn confirm(&self, text: &str) -> Outcome {
        (**self).confirm(text)
    }

    fn give_up_shortcuts(&self) -> bool {
        (**self).give_up_shortcuts()
    }
}

/// Which of a subject's two ways of running to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunMode {
    /// [`Subject::run`].
    Quick,
    /// [`Subject::confirm`].
    Confirmed,
}

impl RunMode {
    pub fn run(self, subject: &dyn Subject, text: &str) -> Outcome {
        // Even handing over a huge input takes a while.
        if is_cut_off() {
            return Outcome::Aborted("stopped".into());
        }
        match self {
            Self::Quick => subject.run(text),
            Self::Confirmed => subject.confirm(text),
        }
    }
}

/// A function of this process as a subject. Its panics are crashes.
pub struct InProcess<F>(pub F);

impl<F: Fn(&str) -> Outcome + Send + Sync> Subject for InProcess<F> {
    fn run(&self, text: &str) -> Outcome {
        catch_panic(|| self.0(text)).unwrap_or_else(Outcome::Failed)
    }
}

thread_local! {
    /// `Some` while a panic on this thread is a result and no error; the hook then fills it in.
    static CAUGHT: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Wraps the panic hook, which from then on sees only the panics that [`catch_panic`] does not.
fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        CAUGHT.with_borrow_mut(|caught| match caught {
            Some(failure) => *failure = crash(info),
            None => previous(info),
        });
    }));
}

fn crash(panic: &PanicHookInfo) -> Failure {
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    let message = panic.payload_as_str().unwrap_or("no message");
    Failure::new(Verdict::Crash, format!("panic at {place}: {message}")).signed(Signature::Panic(place))
}

/// Does the work. A panic in it prints nothing, and is returned as a crash.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let outer = CAUGHT.replace(Some(Failure::new(Verdict::Crash, "")));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let failure = CAUGHT.replace(outer);
    result.map_err(|_| failure.expect("set before the call"))
}
