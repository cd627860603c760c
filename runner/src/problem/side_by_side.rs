//! Does several builds at once, since a compiler uses one core and takes seconds.

pub(super) fn both<A: Send, B>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let thread = scope.spawn(one);
        let other = other();
        (thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), other)
    })
}

/// The results in the order of the items.
pub(super) fn each<T: Sync, R: Send>(items: &[T], work: &(impl Fn(&T) -> R + Sync)) -> Vec<R> {
    /// Each compiler takes some hundred megabytes.
    const MOST_AT_ONCE: usize = 4;
    let work_off = |items: &[T]| items.iter().map(work).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(MOST_AT_ONCE).max(1));
        let threads: Vec<_> = shares.map(|share| scope.spawn(move || work_off(share))).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
