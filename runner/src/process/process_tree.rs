//! Our descendants: what they use, and how to be rid of them all.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Signal, WaitOptions};

static ADOPTS: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The children that somebody is waiting for. Any other child is an orphan.
static WANTED: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());
/// Shared from a child's birth until it is in `WANTED`, so that it is never taken for an orphan.
static BIRTHS: RwLock<()> = RwLock::new(());

/// Once set, by a signal handler, runs stop early and end as aborted.
pub fn interrupt_flag() -> &'static Arc<AtomicBool> {
    &INTERRUPTED
}

/// Makes this process inherit and end whatever a program leaves running, even in a session of its own.
///
/// Only for a process whose children all come from this crate. Elsewhere than on Linux, only the
/// program's process group is ended.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    if rustix::process::set_child_subreaper(Some(rustix::process::getpid())).is_ok() {
        ADOPTS.store(true, Ordering::Relaxed);
    }
}

fn wanted() -> MutexGuard<'static, BTreeSet<i32>> {
    WANTED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn spawn(command: &mut Command) -> io::Result<std::process::Child> {
    let _birth = BIRTHS.read();
    command.spawn().inspect(|child| _ = wanted().insert(child.id() as i32))
}

/// Called when a child has been waited for.
pub(super) fn forget(pid: Pid) {
    wanted().remove(&pid.as_raw_pid());
}

pub(super) fn end_orphans() {
    // The system hands orphans to the main thread.
    let orphans = || {
        let (me, wanted) = (std::process::id() as i32, wanted());
        children(me, me)
            .into_iter()
            .filter(|pid| !wanted.contains(pid))
            .filter_map(Pid::from_raw)
            .collect::<Vec<_>>()
    };
    // Each one's end makes orphans of its own children.
    while ADOPTS.load(Ordering::Relaxed) && !orphans().is_empty() {
        let _no_births = BIRTHS.write();
        for orphan in orphans() {
            _ = rustix::process::kill_process(orphan, Signal::KILL);
            _ = rustix::process::waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}

fn numbered_entries(folder: String) -> Vec<i32> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

fn children(pid: i32, thread: i32) -> Vec<i32> {
    static IS_LISTED: LazyLock<bool> =
        LazyLock::new(|| fs::exists("/proc/thread-self/children").unwrap_or(false));
    if *IS_LISTED {
        let list = fs::read_to_string(format!("/proc/{pid}/task/{thread}/children")).unwrap_or_default();
        return list.split_whitespace().filter_map(|pid| pid.parse().ok()).collect();
    }
    let is_child =
        |other: &i32| Stat::read(format!("/proc/{other}/stat")).is_some_and(|stat| stat.parent == pid);
    if pid == thread {
        numbered_entries("/proc".into()).into_iter().filter(is_child).collect()
    } else {
        vec![]
    }
}

/// Some fields of a `stat` file in `/proc`.
struct Stat {
    is_busy: bool,
    parent: i32,
    /// Its own, and those of the children that it has waited for.
    ticks: u64,
    resident_pages: u64,
}

impl Stat {
    fn read(path: String) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let fields: Vec<_> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        Some(Self {
            is_busy: matches!(fields[0], "R" | "D"),
            parent: number(1)? as i32,
            ticks: (11..=14).map(number).sum::<Option<u64>>()?,
            resident_pages: number(21)?,
        })
    }
}

/// What a process and its descendants use.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    /// The largest among them: forks share pages, so a sum would overstate.
    pub(super) resident_bytes: u64,
    /// Whether any thread runs, or waits only for a core or a disk.
    pub(super) is_busy: bool,
}

/// `None` on a system without `/proc`.
pub(super) fn usage(root: Pid) -> Option<Usage> {
    fs::exists("/proc/self/stat").ok().filter(|&exists| exists)?;
    let (mut usage, mut pending) = (Usage::default(), vec![root.as_raw_pid()]);
    while let Some(pid) = pending.pop() {
        let Some(stat) = Stat::read(format!("/proc/{pid}/stat")) else { continue };
        usage.cpu += Duration::from_secs(stat.ticks) / rustix::param::clock_ticks_per_second() as u32;
        usage.resident_bytes =
            usage.resident_bytes.max(stat.resident_pages * rustix::param::page_size() as u64);
        usage.is_busy |= stat.is_busy;
        for thread in numbered_entries(format!("/proc/{pid}/task")) {
            usage.is_busy = usage.is_busy
                || Stat::read(format!("/proc/{pid}/task/{thread}/stat")).is_some_and(|stat| stat.is_busy);
            pending.extend(children(pid, thread));
        }
    }
    Some(usage)
}
