//! Runs histories in worker processes. No command runs a solver in its own, so none dies with one.

mod build;
mod worker;

use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use gridiff_harness::check::{Deadline, Failure, RunMode};
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{History, HistoryFault, Replay, SolverSet};
use gridiff_replay::Request;

pub(crate) use self::build::Build;
use self::worker::{Blame, Launch, Worker};
use crate::Status;
use crate::store::Store;

/// What a worker runs: one puzzle's solvers on the histories that come on standard input
#[derive(clap::Args)]
#[command(hide = true)]
pub(crate) struct Serve {
    #[arg(value_parser = crate::args::puzzle_named)]
    puzzle: &'static Builtin,
}

impl Serve {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        gridiff_replay::serve(&store.solver_set(self.puzzle)?)?;
        Ok(Status::Clean)
    }
}

/// How much care a run gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    /// Quick, and with a tight time limit, since a shrinker may meet an endless loop at every step.
    Hasty,
    /// The second solver judges large grids.
    Quick,
    /// The reference judges all, and is audited.
    Audited,
    /// The same in a new process, where nothing that ran before can matter.
    Confirming,
}

/// One build of one puzzle's solvers, which any number of threads may run at once.
pub(crate) struct Replayer {
    pub(crate) set: SolverSet,
    launch: Launch,
    idle: Mutex<Vec<Worker>>,
}

impl Replayer {
    /// Builds the worker if need be.
    pub(crate) fn new(store: &Store, builtin: &Builtin, build: Build) -> anyhow::Result<Self> {
        let set = store.solver_set(builtin)?;
        Ok(Self { set, launch: Launch::new(store, builtin, build)?, idle: Mutex::default() })
    }

    /// The same, with the stored cases for a shrinker to try.
    pub(crate) fn for_shrinking(
        store: &Store,
        builtin: &'static Builtin,
        build: Build,
    ) -> anyhow::Result<Self> {
        let mut replayer = Self::new(store, builtin, build)?;
        replayer.set.puzzle = crate::store::puzzle_with_cases(builtin)?;
        Ok(replayer)
    }

    /// The coverage build, which leaves its counts in the folder when it is dropped.
    pub(crate) fn counting_lines(store: &Store, builtin: &Builtin, profiles: &Path) -> anyhow::Result<Self> {
        let mut replayer = Self::new(store, builtin, Build::Coverage)?;
        replayer.launch.profiles = Some(profiles.into());
        Ok(replayer)
    }

    /// The first solver's failure, if any fails.
    pub(crate) fn run(&self, history: &History, care: Care) -> anyhow::Result<Option<Failure>> {
        Ok(self.run_from(0, history, care)?.map(|(_, failure)| failure))
    }

    /// Like [`run`](Self::run), with the history.
    pub(crate) fn failing(&self, history: &History, care: Care) -> anyhow::Result<Option<HistoryFault>> {
        Ok(self.run(history, care)?.map(|failure| HistoryFault::new(history.clone(), failure)))
    }

    /// Each solver's confirmed failure, in the order of their names.
    pub(crate) fn run_each(&self, history: &History) -> anyhow::Result<Vec<Option<Failure>>> {
        let (mut failures, mut next) = (vec![None; self.set.names().len()], 0);
        while next < failures.len()
            && let Some((solver, failure)) = self.run_from(next, history, Care::Confirming)?
        {
            (failures[solver], next) = (Some(failure), solver + 1);
        }
        Ok(failures)
    }

    pub(crate) fn build(&self) -> Build {
        self.launch.build
    }

    /// The failure without the inputs, cuts and bad lines that it plainly does not need.
    pub(crate) fn isolate(&self, failing: HistoryFault) -> anyhow::Result<HistoryFault> {
        let deadline = Deadline { at: Some(Instant::now() + Duration::from_secs(5)), interrupted: None };
        self.lend(Care::Hasty, |replay| self.set.isolate(failing, replay, deadline))
    }

    /// Lends a shrinker these solvers. The first error of a worker is returned when it has done.
    pub(crate) fn lend<T>(&self, care: Care, shrink: impl FnOnce(Replay) -> T) -> anyhow::Result<T> {
        let first_error = OnceLock::new();
        let shrunk = shrink(&|history| match first_error.get() {
            Some(_) => None,
            None => self.run(history, care).map_err(|error| first_error.set(error)).unwrap_or_default(),
        });
        first_error.into_inner().map_or(Ok(shrunk), Err)
    }

    fn run_from(&self, first_solver: usize, history: &History, care: Care) -> anyhow::Result<Option<Blame>> {
        let mode =
            if matches!(care, Care::Hasty | Care::Quick) { RunMode::Quick } else { RunMode::Confirmed };
        let request = Request { mode, first_solver, limit: self.time_limit(history, care) };
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = if care == Care::Confirming { None } else { idle().pop() };
        let worker = spare.map_or_else(|| self.launch.start(mode), Ok)?;
        let (failure, survivor) = worker.ask(request, history, &self.set)?;
        idle().extend(survivor.filter(|_| care != Care::Confirming));
        Ok(failure)
    }

    /// A right solver takes some 20 ns a byte at worst.
    fn time_limit(&self, history: &History, care: Care) -> Duration {
        let base = if care == Care::Hasty { Duration::from_millis(20) } else { Duration::from_secs(3) };
        let nanos_per_byte = if self.launch.build == Build::Plain { 300 } else { 1500 };
        base + Duration::from_nanos((history.bytes() as u64).saturating_mul(nanos_per_byte))
    }
}
