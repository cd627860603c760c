//! Keeps track of our children, so that whatever a program leaves running can be ended.

use std::collections::BTreeSet;
use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use rustix::process::{Pid, Signal, WaitOptions};

use super::usage::main_thread_children;

static ADOPTS_ORPHANS: AtomicBool = AtomicBool::new(false);

/// The children that we started and have not yet waited for. Any other child is an adopted orphan.
static STARTED: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());

/// Held for reading from a child's start until it is in `STARTED`, and for writing while orphans are ended.
/// So a new child is never taken for an orphan.
static STARTING: RwLock<()> = RwLock::new(());

/// Makes this process inherit and end whatever a program leaves running, even in a session of its own.
///
/// Only for a process whose children all come from this crate. Elsewhere than on Linux, only the
/// program's process group is ended.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    if rustix::process::set_child_subreaper(Some(rustix::process::getpid())).is_ok() {
        ADOPTS_ORPHANS.store(true, Ordering::Relaxed);
    }
}

fn started() -> MutexGuard<'static, BTreeSet<i32>> {
    STARTED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn spawn(command: &mut Command) -> io::Result<std::process::Child> {
    let _starting = STARTING.read();
    let child = command.spawn()?;
    started().insert(child.id().cast_signed());
    Ok(child)
}

/// Called when a child has been waited for.
pub(super) fn forget(pid: Pid) {
    started().remove(&pid.as_raw_pid());
}

pub(super) fn end_orphans() {
    // Ending an orphan makes orphans of its own children, hence the loop.
    while ADOPTS_ORPHANS.load(Ordering::Relaxed) && !orphans().is_empty() {
        let _no_starts = STARTING.write();
        for orphan in orphans() {
            // Both fail only if the orphan is gone already.
            _ = rustix::process::kill_process(orphan, Signal::KILL);
            _ = rustix::process::waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}

/// The system hands orphans to the main thread.
fn orphans() -> Vec<Pid> {
    let started = started();
    main_thread_children()
        .into_iter()
        .filter(|pid| !started.contains(pid))
        .filter_map(Pid::from_raw)
        .collect()
}
