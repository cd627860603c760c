//! Notices a closure that does not return. Nothing can stop it, but its input need not be lost.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::role::ClosureRole;

/// As much as judges give a solution, where a test's thread has 2 MB.
const STACK_BYTES: usize = 256 << 20;

/// How often the watchdog looks within one time limit.
const LOOKS: u32 = 8;

/// A call of a closure that has not yet returned.
#[derive(Clone)]
pub(super) struct OpenCall {
    pub(super) role: ClosureRole,
    pub(super) text: String,
    since: Instant,
}

/// Holds the call that is under way.
#[derive(Default)]
pub(super) struct Watchdog(Mutex<Option<OpenCall>>);

impl Watchdog {
    fn call(&self) -> MutexGuard<'_, Option<OpenCall>> {
        self.0.lock().expect("no panic while locked")
    }

    /// `work` must not panic.
    pub(super) fn during<T>(&self, role: &ClosureRole, text: &str, work: impl FnOnce() -> T) -> T {
        *self.call() = Some(OpenCall { role: role.clone(), text: text.into(), since: Instant::now() });
        let result = work();
        *self.call() = None;
        result
    }

    /// Does the work on a thread with a large stack. If one call takes longer than `limit`, `give_up` gets it,
    /// and must end the process.
    pub(super) fn watch<T: Send>(
        &self,
        limit: Duration,
        give_up: &dyn Fn(OpenCall),
        work: impl FnOnce() -> T + Send,
    ) -> T {
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let _until_the_end = running;
                work()
            });
            let worker = worker.unwrap_or_else(|error| panic!("cannot start a thread: {error}"));
            while ended.recv_timeout(limit / LOOKS) == Err(RecvTimeoutError::Timeout) {
                // A copy, since `give_up` may call the reference, which takes the lock.
                let call = self.call().clone();
                if let Some(call) = call
                    && call.since.elapsed() > limit
                {
                    give_up(call);
                }
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
