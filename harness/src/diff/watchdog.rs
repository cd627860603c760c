//! Notices a closure that does not return. Nothing can stop it, but its input need not be lost.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// As much as judges give a solution, where a test's thread has 2 MB.
const STACK_BYTES: usize = 256 << 20;

/// A call of a closure.
#[derive(Clone)]
pub(super) struct Call {
    pub(super) closure: String,
    pub(super) text: String,
    since: Instant,
}

/// Holds the call that is under way.
#[derive(Default)]
pub(super) struct Watchdog(Mutex<Option<Call>>);

impl Watchdog {
    fn call(&self) -> MutexGuard<'_, Option<Call>> {
        self.0.lock().expect("no panic while locked")
    }

    /// `work` must not panic.
    pub(super) fn during<T>(&self, closure: &str, text: &str, work: impl FnOnce() -> T) -> T {
        *self.call() = Some(Call { closure: closure.into(), text: text.into(), since: Instant::now() });
        let result = work();
        *self.call() = None;
        result
    }

    /// Does the work on a thread with a large stack. If one call takes longer than `limit`, `give_up` gets it,
    /// and must end the process.
    pub(super) fn watch<T: Send>(
        &self,
        limit: Duration,
        give_up: impl Fn(Call),
        work: impl FnOnce() -> T + Send,
    ) -> T {
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let _until_the_end = running;
                work()
            });
            let worker = worker.unwrap_or_else(|error| panic!("cannot start a thread: {error}"));
            while ended.recv_timeout(limit / 8) == Err(RecvTimeoutError::Timeout) {
                let stuck = self.call().clone().filter(|call| call.since.elapsed() > limit);
                stuck.into_iter().for_each(&give_up);
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
