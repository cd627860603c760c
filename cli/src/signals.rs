//! Ctrl-C and its kin.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// While this is set, a signal ends the process as if it were not caught.
static IS_WAITING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// For commands that run programs: a signal then stops these and lets the command clean up.
pub(crate) fn catch() -> anyhow::Result<&'static AtomicBool> {
    gridiff_runner::adopt_orphans();
    // Under nohup a hang-up is ignored, and must stay so.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let hang_up = Some(SIGHUP).filter(|signal| ignored.is_none_or(|mask| mask >> (signal - 1) & 1 == 0));
    for signal in [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register_conditional_default(signal, IS_WAITING.clone())?;
        signal_hook::flag::register(signal, gridiff_runner::interrupt_flag().clone())?;
    }
    Ok(gridiff_runner::interrupt_flag())
}

/// Reads from what may be a terminal. A caught signal would not end the wait, and no program runs meanwhile.
pub(crate) fn uncaught<T>(read: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Ordering::Relaxed);
    let result = read();
    IS_WAITING.store(false, Ordering::Relaxed);
    result
}
