//! Does several builds at once, since a compiler uses one core and takes seconds.

use std::panic;
use std::thread::{self, ScopedJoinHandle};

pub(super) fn both<A: Send, B>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let thread = scope.spawn(one);
        let other = other();
        (join(thread), other)
    })
}

/// The results in the order of the items.
pub(super) fn each<T: Sync, R: Send>(items: &[T], work: &(impl Fn(&T) -> R + Sync)) -> Vec<R> {
    /// Each compiler takes some hundred megabytes.
    const MOST_AT_ONCE: usize = 4;
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for share in items.chunks(items.len().div_ceil(MOST_AT_ONCE).max(1)) {
            threads.push(scope.spawn(move || share.iter().map(work).collect::<Vec<_>>()));
        }
        threads.into_iter().flat_map(join).collect()
    })
}

/// The thread's result. Its panic goes on in this thread.
fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
