//! Ctrl-C and its kin.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::Status;

/// While this is set, a signal ends the process as if it were not caught.
static IS_WAITING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// For commands that run programs: a signal then stops these and lets the command clean up.
pub(crate) fn catch() -> anyhow::Result<&'static AtomicBool> {
    gridiff_runner::adopt_orphans();
    let mut signals = vec![SIGINT, SIGQUIT, SIGTERM];
    // Under nohup a hang-up is ignored, and must stay so.
    if !is_ignored(SIGHUP) {
        signals.push(SIGHUP);
    }
    for signal in signals {
        signal_hook::flag::register_conditional_default(signal, IS_WAITING.clone())?;
        signal_hook::flag::register(signal, gridiff_runner::interrupt_flag().clone())?;
    }
    Ok(gridiff_runner::interrupt_flag())
}

#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    let bit = 1 << (signal - 1);
    status.is_ok_and(|status| status.sigign & bit != 0)
}

#[cfg(not(target_os = "linux"))]
fn is_ignored(_: i32) -> bool {
    false
}

/// Does work that never looks for a signal. One still ends the process, once the programs that it runs have stopped.
pub(crate) fn stoppable<T>(work: impl FnOnce() -> T) -> T {
    let (at_work, finished) = mpsc::channel();
    std::thread::spawn(move || exit_if_interrupted_before(&finished));
    let result = work();
    drop(at_work);
    result
}

/// Watches for a signal until the channel closes.
fn exit_if_interrupted_before(finished: &Receiver<()>) {
    const POLL: Duration = Duration::from_millis(50);
    const GRACE: Duration = Duration::from_secs(1);
    while finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        if !gridiff_runner::interrupt_flag().load(Ordering::Relaxed) {
            continue;
        }
        if finished.recv_timeout(GRACE) == Err(RecvTimeoutError::Timeout) {
            eprintln!("error: interrupted");
            std::process::exit(Status::CouldNotRun as i32);
        }
    }
}

/// Reads from what may be a terminal. A caught signal would not end the wait, and no program runs meanwhile.
pub(crate) fn uncaught<T>(read: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Ordering::Relaxed);
    let result = read();
    IS_WAITING.store(false, Ordering::Relaxed);
    result
}
