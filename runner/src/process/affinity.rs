//! Keeps a persistent fork on the CPU of the thread that waits for it.
//!
//! A tiny run takes less time than waking another CPU and filling its caches. The thread itself stays free to move,
//! so that the system still spreads the jobs, also those of several hunts.

use rustix::process::Pid;
#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

/// `None` where the system does not tell.
#[cfg(target_os = "linux")]
pub(crate) fn current_cpu() -> Option<usize> {
    let cpu = sched_getcpu();
    if cpu < CpuSet::MAX_CPU { Some(cpu) } else { None }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn current_cpu() -> Option<usize> {
    None
}

#[cfg(target_os = "linux")]
pub(super) fn pin(pid: Pid, cpu: usize) {
    let mut only = CpuSet::new();
    only.set(cpu);
    // If a sandbox refuses, runs are only slower.
    _ = sched_setaffinity(Some(pid), &only);
}

#[cfg(not(target_os = "linux"))]
pub(super) fn pin(_: Pid, _: usize) {}
