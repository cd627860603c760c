//! Running a program once, within limits, and leaving nothing behind.

mod child;
mod mirror;
mod process_tree;
mod scratch;
mod server;
mod watch;
mod work_dir;

use std::ffi::OsString;
use std::io;
use std::process::Command;

pub(crate) use self::child::{Child, Exit, capture};
pub(crate) use self::mirror::{Mirror, shared_target};
pub use self::process_tree::{adopt_orphans, interrupt_flag};
pub(crate) use self::server::Server;
pub(crate) use self::watch::{Bounds, Ending, Run};
pub(crate) use self::work_dir::{IoFiles, WorkDir, is_output_name};

/// A command line that can be started any number of times.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub(crate) words: Vec<OsString>,
    pub(crate) env: Vec<(&'static str, OsString)>,
}

impl Launch {
    pub(crate) fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self::default().args(words)
    }

    pub(crate) fn args(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    pub(crate) fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.env.iter().cloned());
        command
    }

    /// Runs in a process of its own, on the input that lies on the work folder.
    pub(crate) fn run_fresh(&self, work_dir: &WorkDir, bounds: &Bounds) -> io::Result<Run> {
        let mut child = Child::start(self, work_dir, bounds, None)?;
        watch::watch(&mut child, None, bounds)
    }
}
