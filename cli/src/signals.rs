//! Ctrl-C and its kin.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// While this is set, a signal ends the process as if it were not caught.
static IS_WAITING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// For commands that run programs: a signal then stops these and lets the command clean up.
pub(crate) fn catch() -> anyhow::Result<&'static AtomicBool> {
    gridiff_runner::adopt_orphans();
    // Under nohup a hang-up is ignored, and must stay so.
    let hang_up = Some(SIGHUP).filter(|&signal| !is_ignored(signal));
    for signal in [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register_conditional_default(signal, IS_WAITING.clone())?;
        signal_hook::flag::register(signal, gridiff_runner::interrupt_flag().clone())?;
    }
    Ok(gridiff_runner::interrupt_flag())
}

#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    status.is_ok_and(|status| status.sigign >> (signal - 1) & 1 == 1)
}

#[cfg(not(target_os = "linux"))]
fn is_ignored(_: i32) -> bool {
    false
}

/// Does work that never looks for a signal. One still ends the process, once the programs that it runs have stopped.
pub(crate) fn stoppable<T>(work: impl FnOnce() -> T) -> T {
    const POLL: Duration = Duration::from_millis(50);
    const GRACE: Duration = Duration::from_secs(1);
    let (at_work, finished) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        let goes_on_after = |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        while goes_on_after(POLL) {
            if gridiff_runner::interrupt_flag().load(Ordering::Relaxed) && goes_on_after(GRACE) {
                eprintln!("error: interrupted");
                std::process::exit(2);
            }
        }
    });
    let result = work();
    drop(at_work);
    result
}

/// Reads from what may be a terminal. A caught signal would not end the wait, and no program runs meanwhile.
pub(crate) fn uncaught<T>(read: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Ordering::Relaxed);
    let result = read();
    IS_WAITING.store(false, Ordering::Relaxed);
    result
}
