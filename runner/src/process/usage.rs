//! What `/proc` tells about running processes. Other systems than Linux tell nothing.

use std::time::Duration;

pub(super) use self::system::{main_thread_children, usage};

/// What a process and its descendants use.
#[derive(Default)]
pub(super) struct ProcessUsage {
    pub(super) cpu: Duration,
    /// The largest among them: forks share pages, so a sum would overstate.
    pub(super) resident_bytes: u64,
    /// Whether any thread runs, or waits only for a core or a disk.
    pub(super) is_busy: bool,
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs::File;
    use std::io::{self, Read, Seek};
    use std::sync::{LazyLock, Mutex, PoisonError};
    use std::time::Duration;

    use procfs::process::{Process, Stat, Task, all_processes};
    use rustix::process::Pid;

    use super::ProcessUsage;

    /// `None` if `/proc` is not mounted.
    static MAIN_THREAD: LazyLock<Option<Task>> =
        LazyLock::new(|| Process::myself().ok()?.task_main_thread().ok());

    /// The kernel's list of the main thread's children, or `None` if it keeps no such lists.
    /// It is read after every run, and to open it each time would take a tenth of a fast hunt.
    static CHILD_LIST: LazyLock<Option<Mutex<File>>> = LazyLock::new(|| {
        let path = format!("/proc/self/task/{}/children", MAIN_THREAD.as_ref()?.tid);
        File::open(path).ok().map(Mutex::new)
    });

    pub(in crate::process) fn main_thread_children() -> Vec<i32> {
        match CHILD_LIST.as_ref() {
            Some(list) => reread(&list.lock().unwrap_or_else(PoisonError::into_inner)).unwrap_or_default(),
            None => MAIN_THREAD.as_ref().map(children).unwrap_or_default(),
        }
    }

    fn reread(mut list: &File) -> io::Result<Vec<i32>> {
        list.rewind()?;
        // A `File` itself would first be asked for its size.
        let text = io::read_to_string(list.take(u64::MAX))?;
        Ok(text.split_ascii_whitespace().filter_map(|pid| pid.parse().ok()).collect())
    }

    /// `None` if there is no `/proc`. A process that ends while it is being read is left out.
    pub(in crate::process) fn usage(root: Pid) -> Option<ProcessUsage> {
        if MAIN_THREAD.is_none() {
            return None;
        }
        let mut usage = ProcessUsage::default();
        let mut pending = vec![root.as_raw_pid()];
        while let Some(pid) = pending.pop() {
            let Ok(process) = Process::new(pid) else { continue };
            let Ok(stat) = process.stat() else { continue };
            usage.cpu += cpu_time(&stat);
            usage.resident_bytes = usage.resident_bytes.max(stat.rss * procfs::page_size());
            usage.is_busy |= is_busy(&stat);
            let Ok(threads) = process.tasks() else { continue };
            for thread in threads.flatten() {
                usage.is_busy = usage.is_busy || thread.stat().is_ok_and(|stat| is_busy(&stat));
                pending.extend(children(&thread));
            }
        }
        Some(usage)
    }

    /// The process's own, and that of the children that it has waited for.
    fn cpu_time(stat: &Stat) -> Duration {
        let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        Duration::from_secs(ticks) / procfs::ticks_per_second() as u32
    }

    fn is_busy(stat: &Stat) -> bool {
        matches!(stat.state, 'R' | 'D')
    }

    fn children(thread: &Task) -> Vec<i32> {
        if CHILD_LIST.is_some() {
            thread.children().unwrap_or_default().into_iter().map(u32::cast_signed).collect()
        } else if thread.tid == thread.pid {
            // A process names only its parent process, so all children count as the main thread's.
            children_among_all_processes(thread.pid)
        } else {
            vec![]
        }
    }

    fn children_among_all_processes(parent: i32) -> Vec<i32> {
        let Ok(processes) = all_processes() else { return vec![] };
        let stats = processes.flatten().filter_map(|process| process.stat().ok());
        stats.filter(|stat| stat.ppid == parent).map(|stat| stat.pid).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub(in crate::process) fn main_thread_children() -> Vec<i32> {
        vec![]
    }

    pub(in crate::process) fn usage(_: rustix::process::Pid) -> Option<super::ProcessUsage> {
        None
    }
}
