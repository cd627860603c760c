//! What workers and fuzz targets need of the operating system. Without Unix there are no workers, and solvers run in
//! the test's own process.

#[cfg(not(unix))]
mod elsewhere;
#[cfg(unix)]
#[allow(unsafe_code)]
mod unix;

#[cfg(not(unix))]
pub(crate) use self::elsewhere::*;
#[cfg(unix)]
pub(crate) use self::unix::*;

/// The stack on which solvers run: as much as judges give a solution, where a test's thread has 2 MB.
pub(crate) const STACK_BYTES: usize = 256 << 20;

/// Does the work on a thread with such a stack, while this thread does `meanwhile`.
pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send, meanwhile: impl FnOnce()) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.unwrap_or_else(|error| panic!("cannot start a thread: {error}"));
        meanwhile();
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// `None` without Linux's `/proc`. Only the time limit then stops a solver that eats memory.
pub(crate) fn resident_megabytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmRSS:")?;
    Some(rest.split_whitespace().next()?.parse::<usize>().ok()? >> 10)
}
