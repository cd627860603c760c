//! Stopping a run that takes longer than its caller will wait.
//!
//! The condition is a thread-local, so every subject, validator, checker and supply that the thread calls can
//! see it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

scoped_tls_hkt::scoped_thread_local!(static IS_OVER: for<'a> &'a (dyn Fn() -> bool + 'a));

/// Whether the result of the present run is no longer awaited.
///
/// A [`Subject`](super::Subject) whose runs can be long should ask now and then, and end with
/// [`Outcome::Aborted`](super::Outcome::Aborted).
pub fn is_cut_off() -> bool {
    IS_OVER.is_set() && IS_OVER.with(|is_over| is_over())
}

/// Does the work, which is cut off once `is_over` holds, or once the work around it is cut off.
pub(crate) fn until<T>(is_over: impl Fn() -> bool, work: impl FnOnce() -> T) -> T {
    if IS_OVER.is_set() {
        IS_OVER.with(|outer| IS_OVER.set(&|| is_over() || outer(), work))
    } else {
        IS_OVER.set(&is_over, work)
    }
}

/// For work that cannot ask [`is_cut_off`]: does it on a thread, which is left behind on a cut-off.
pub fn abandonable<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    const POLL: Duration = Duration::from_millis(10);
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::spawn(move || sender.send(work()));
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) if is_cut_off() => return None,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(thread.join().expect_err("only a panic keeps it from sending"))
            }
        }
    }
}
