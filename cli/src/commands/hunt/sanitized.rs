//! The sanitized build, which is made beside the plain one and the first part of the search.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use gridiff_harness::check::is_cut_off;
use gridiff_runner::{Options, Program};

/// How often a wait for the build looks whether the hunt has cut it off.
const POLL: Duration = Duration::from_millis(10);
const MOST_CAUSE_LINES: usize = 3;

enum SanitizedBuild {
    Ready(Arc<Program>),
    /// The user wants none, or the language has none.
    Absent,
    Failed(anyhow::Error),
}

pub(super) struct Sanitized {
    builder: Option<BuildThread>,
    /// Set when the hunt first asks for it.
    built: OnceCell<SanitizedBuild>,
}

struct BuildThread {
    thread: JoinHandle<()>,
    receiver: Receiver<SanitizedBuild>,
}

impl SanitizedBuild {
    fn of(path: &Path, options: &Options) -> Self {
        match Program::sanitized(path, options) {
            Ok(Some(program)) => Self::Ready(Arc::new(program)),
            Ok(None) => Self::Absent,
            Err(error) => Self::Failed(error),
        }
    }
}

impl Sanitized {
    pub(super) fn none() -> Self {
        Self { builder: None, built: OnceCell::new() }
    }

    /// Starts to build the file.
    pub(super) fn start(path: &Path, options: &Options) -> Self {
        let (sender, receiver) = mpsc::channel();
        let path = path.to_path_buf();
        let options = options.clone();
        let thread = std::thread::spawn(move || {
            // This fails only if nobody is left to want it.
            _ = sender.send(SanitizedBuild::of(&path, &options));
        });
        Self { builder: Some(BuildThread { thread, receiver }), built: OnceCell::new() }
    }

    /// Tells any thread whether there is nothing left to wait for.
    pub(super) fn readiness(&self) -> impl Fn() -> bool + Sync {
        let thread = self.builder.as_ref().map(|builder| &builder.thread);
        move || thread.is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the build until the hunt cuts that off.
    pub(super) fn wait(&self) -> Option<Arc<Program>> {
        match self.built.get_or_init(|| self.receive()) {
            SanitizedBuild::Ready(program) => Some(program.clone()),
            SanitizedBuild::Absent | SanitizedBuild::Failed(_) => None,
        }
    }

    fn receive(&self) -> SanitizedBuild {
        let Some(builder) = &self.builder else { return SanitizedBuild::Absent };
        let cause = loop {
            match builder.receiver.recv_timeout(POLL) {
                Ok(built) => return built,
                Err(RecvTimeoutError::Disconnected) => break "its build ended unexpectedly",
                Err(RecvTimeoutError::Timeout) if is_cut_off() => {
                    break "it was not ready in time; a longer --time waits for it";
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        SanitizedBuild::Failed(anyhow::Error::msg(cause))
    }

    /// Why the hunt had to do without it, or what it found that is no fault.
    pub(super) fn notes(&self) -> Vec<String> {
        match self.built.get() {
            Some(SanitizedBuild::Failed(error)) => {
                let cause = crate::blame::excerpt(format!("{error:#}").trim(), MOST_CAUSE_LINES);
                vec![format!("Nothing ran under sanitizers, for lack of the build with them: {cause}")]
            }
            Some(SanitizedBuild::Ready(program)) => program.notes(),
            Some(SanitizedBuild::Absent) | None => vec![],
        }
    }
}

impl Drop for Sanitized {
    /// Stops a compiler that is still at work, and with it every later run: the hunt is over.
    fn drop(&mut self) {
        gridiff_runner::interrupt_flag().store(true, Ordering::Relaxed);
        if let Some(builder) = self.builder.take() {
            // A panic there has been printed already.
            _ = builder.thread.join();
        }
    }
}
