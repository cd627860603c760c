//! One run of a program: when to stop it, and how it ended.

use std::borrow::Cow;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

/// When to stop a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunBounds {
    /// CPU time. Waiting for a core does not count, so a busy machine is harmless.
    pub(crate) time: Duration,
    /// Time asleep or blocked. Without this bound, a deadlock would never end.
    pub(crate) sleep: Duration,
    pub(crate) resident_bytes: u64,
    pub(crate) stack_bytes: u64,
    pub(crate) output_bytes: usize,
    /// Ctrl-C stops a run only once it is this old.
    pub(crate) grace: Duration,
}

pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) stdout: Vec<u8>,
    /// Only its end, if it was long.
    pub(crate) stderr: Vec<u8>,
    /// How long it was asleep or blocked.
    pub(crate) asleep: Duration,
}

/// Whether a run ended by itself, or at which of its [`RunBounds`] it was stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    /// By itself, which includes a crash.
    Exited(Exit),
    TooMuchTime,
    TooMuchSleep,
    TooMuchMemory,
    TooMuchOutput,
    /// By Ctrl-C, or because the hunt could wait no longer.
    Interrupted,
    /// The server ended without a reply.
    ServerLost,
}

/// How a process ended, and what it used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub(crate) status: ExitStatus,
    pub(crate) cpu: Duration,
    /// Its peak resident size was at least this. 0 where nothing is known.
    pub(crate) peak_bytes: u64,
    /// Its peak resident size was at most this.
    pub(crate) peak_bytes_at_most: u64,
    /// `Some` for a run in persistent mode, whose peak may be that of an earlier run.
    pub(crate) persistence: Option<Persistence>,
}

/// Whether what made a run in persistent mode can make another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Persistence {
    /// It can. A fork tells its process id.
    Kept(Option<Pid>),
    Spent,
}

impl Run {
    pub(crate) fn exit(&self) -> Option<Exit> {
        if let Ending::Exited(exit) = self.ending { Some(exit) } else { None }
    }

    /// `None` unless it ended by itself, in persistent mode.
    pub(crate) fn persistence(&self) -> Option<Persistence> {
        self.exit()?.persistence
    }

    /// Whether it ended by itself, with status 0.
    pub(crate) fn has_succeeded(&self) -> bool {
        self.exit().is_some_and(|exit| exit.status.success())
    }

    /// Whether it succeeded and printed something. An exception in a thread leaves the status 0, and the output empty.
    pub(crate) fn has_answered(&self) -> bool {
        self.has_succeeded() && !self.stdout.is_empty()
    }

    pub(crate) fn stderr_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.stderr)
    }
}
