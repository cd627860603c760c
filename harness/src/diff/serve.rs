//! A `Diff`'s program as a worker.

use super::cases::Cases;
use super::comparison::Comparison;
use super::description::{Diff, Settings};
use super::questions::{ListCases, ReadCase, SaveCase, Search, SnapshotCase};
use super::search::search;
use crate::history::Suite;
use crate::worker::{Line, Outcome, Server};

impl<S: Suite> Diff<'_, S> {
    /// Answers what any worker can be asked, and then ends the process.
    #[doc(hidden)]
    pub fn serve(&self, parent: &'static Parent) -> ! {
        Server::new(&self.suite, self.settings.allowance, &parent.line).run(&self.settings.name)
    }
}

/// The process that has started this one as its worker.
pub struct Parent {
    line: Line,
    /// How a test's earlier calls have ended there.
    pub(super) earlier: Vec<Outcome>,
}

impl Parent {
    /// `None` unless this process is a worker.
    pub fn of_this_process() -> Option<&'static Self> {
        static PARENT: std::sync::OnceLock<Option<Parent>> = std::sync::OnceLock::new();
        let connect = || {
            let line = Line::to_parent()?;
            // A parent that is gone before its first word wants nothing.
            let Ok(Some(earlier)) = line.receive() else { std::process::exit(1) };
            Some(Self { line, earlier })
        };
        PARENT.get_or_init(connect).as_ref()
    }
}

/// A user's `Diff`, without its types.
#[derive(Clone, Copy)]
pub(super) struct Library<'a> {
    pub(super) settings: &'a Settings,
    pub(super) comparison: &'a dyn Comparison,
    pub(super) suite: &'a dyn Suite,
}

impl<C: Comparison> Diff<'_, C> {
    pub(super) fn library(&self) -> Library<'_> {
        Library { settings: &self.settings, comparison: &self.suite, suite: &self.suite }
    }
}

impl<'a> Library<'a> {
    pub(super) fn cases(self) -> Cases<'a> {
        Cases { folder: &self.settings.folder, comparison: self.comparison }
    }

    /// Answers for its search and its cases too.
    pub(super) fn serve(self, parent: &'static Parent) -> ! {
        let allowance = self.settings.allowance;
        let cases = self.cases();
        let mut server = Server::new(self.suite, allowance, &parent.line);
        server.on(move |server, Search { job, is_traced }| {
            let watch = server.watch(true, is_traced);
            server.guard(watch, allowance, allowance.of_oracle(0), &|watch| {
                search(self.comparison, &job, watch)
            })
        });
        server.on(move |_, ListCases {}| Ok((cases.folder.into(), cases.list()?)));
        server.on(move |_, ReadCase { path }| cases.read(&path));
        server.on(move |_, SnapshotCase { path }| cases.snapshot_file(&path));
        server.on(move |_, SaveCase { name, case }| cases.save(&name, &case));
        server.run(&self.settings.name)
    }
}
