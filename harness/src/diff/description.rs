//! What is to be compared, and how hard.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::closures::Closures;
use crate::history::Suite;
use crate::worker::{Allowance, Launch, Replayer};

/// Inputs, with a reference and its solvers. The same value runs as a seeded [`test`](Self::test), as an exhaustive
/// [`prove`](Self::prove), in [`fuzz_target!`](crate::fuzz_target), and under `cargo gridiff`.
///
/// A function that makes one returns `Diff<'static>` for a [schema](Self::new), and
/// `Diff<'static, impl Comparison>` for any inputs.
#[must_use = "it runs only with `test`, `prove` or `fuzz_target!`"]
pub struct Diff<'a, S = Closures<'a>> {
    pub(super) settings: Settings,
    pub(super) suite: S,
    borrowed: PhantomData<&'a ()>,
}

pub(super) struct Settings {
    pub(super) name: String,
    pub(super) seed: u64,
    pub(super) cases: u64,
    pub(super) max_size: Option<usize>,
    pub(super) allowance: Allowance,
    pub(super) folder: PathBuf,
    pub(super) has_workers: bool,
    /// Whether a closure has captured a variable, which the test may look at afterwards.
    pub(super) has_captures: bool,
}

impl<'a, S> Diff<'a, S> {
    #[doc(hidden)]
    pub fn of_suite(name: &str, suite: S) -> Self {
        Self { settings: Settings::new(name), suite, borrowed: PhantomData }
    }

    #[doc(hidden)]
    pub fn suite(&self) -> &S {
        &self.suite
    }

    pub(super) fn map<Other>(self, change: impl FnOnce(S) -> Other) -> Diff<'a, Other> {
        Diff { settings: self.settings, suite: change(self.suite), borrowed: PhantomData }
    }

    pub(super) fn note_captures<Closure>(&mut self, _: &Closure) {
        self.settings.has_captures |= size_of::<Closure>() > 0;
    }

    /// Seeds the test's inputs; 1 by default.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// How many inputs the test runs through each solver; 5,000 by default.
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = cases;
        self
    }

    /// The most cells and elements in a generated input. By default, inputs grow for as long as the reference stays
    /// quick.
    pub fn max_size(mut self, max_size: usize) -> Self {
        self.settings.max_size = Some(max_size);
        self
    }

    /// When one call of a solver counts as endless; after 20 s by default.
    pub fn time_limit(mut self, time_limit: Duration) -> Self {
        self.settings.allowance.time = time_limit;
        self
    }

    /// How much more memory one call of a solver may take; 2,048 MB by default.
    pub fn memory_limit(mut self, megabytes: usize) -> Self {
        self.settings.allowance.megabytes = megabytes;
        self
    }

    /// Where its cases are kept; `tests/cases/NAME` of the crate by default.
    pub fn cases_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.folder = cases_folder(&folder.into());
        self
    }

    /// Has a test start no workers, as for a debugger. A solver that hangs or aborts then ends the test's process.
    pub fn in_process(mut self) -> Self {
        self.settings.has_workers = false;
        self
    }
}

impl<S: Suite> Diff<'_, S> {
    /// Runs its solvers in such workers.
    #[doc(hidden)]
    pub fn replayer(&self, workers: Launch) -> Replayer<'_> {
        Replayer::new(&self.suite, self.settings.allowance, workers)
    }
}

/// It names a folder that takes the crate's place for the cases.
pub const CASES_ROOT_VARIABLE: &str = "GRIDIFF_CASES_ROOT";

fn manifest_folder() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

/// Where the cases lie that a test would look for in that folder. To a fuzz target, the crate is the one in `fuzz/`.
fn cases_folder(folder: &Path) -> PathBuf {
    let manifest = manifest_folder();
    let within = folder.strip_prefix(&manifest).unwrap_or(folder);
    match std::env::var_os(CASES_ROOT_VARIABLE) {
        Some(root) => Path::new(&root).join(within),
        None if manifest.ends_with("fuzz") => manifest.with_file_name("").join(within),
        None => folder.into(),
    }
}

impl Settings {
    fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            seed: 1,
            cases: 5000,
            max_size: None,
            allowance: Allowance { time: Duration::from_secs(20), megabytes: 2048 },
            folder: cases_folder(&manifest_folder().join("tests/cases").join(name)),
            has_workers: true,
            has_captures: false,
        }
    }
}
