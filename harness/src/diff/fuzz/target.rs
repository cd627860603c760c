//! What a fuzz target is made of.

use std::path::Path;

use crate::diff::serve::Parent;
use crate::history::{History, HistoryFault, Suite};
use crate::input::Random;
use crate::values::NativeMutation;

/// Makes this program a cargo-fuzz target for a [`Diff`](crate::Diff). The crate must depend on `libfuzzer-sys`, and
/// have `#![no_main]`. `cargo gridiff init` writes such a crate.
#[macro_export]
macro_rules! fuzz_target {
    ($target:expr) => {
        static GRIDIFF_SESSION: ::std::sync::LazyLock<$crate::diff::fuzz::Session> = ::std::sync::LazyLock::new(|| {
            let target = $crate::diff::fuzz::IntoFuzz::into_fuzz($target);
            $crate::diff::fuzz::Session::new(target, ::libfuzzer_sys::fuzzer_mutate)
        });

        ::libfuzzer_sys::fuzz_target!(init: GRIDIFF_SESSION.start(), |bytes: &[u8]| -> ::libfuzzer_sys::Corpus {
            if GRIDIFF_SESSION.check(bytes) { ::libfuzzer_sys::Corpus::Keep } else { ::libfuzzer_sys::Corpus::Reject }
        });

        ::libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
            GRIDIFF_SESSION.mutate(bytes, len, max_len, seed)
        });

        ::libfuzzer_sys::fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
            GRIDIFF_SESSION.cross(one, other, out, seed)
        });
    };
}

/// What libFuzzer allows one input, unless the user says otherwise.
#[derive(Clone, Copy)]
pub struct FuzzLimits {
    pub seconds: u64,
    pub megabytes: usize,
    pub bytes: usize,
}

pub enum Checked<'a> {
    Passed,
    /// The bytes are no valid input, and so of no use in the corpus.
    Excluded,
    Failed(&'a dyn Suite, Box<HistoryFault>),
    /// Why nothing can be checked.
    Misused(String),
}

/// One or more `Diff`s, and what a fuzzer's bytes stand for.
pub trait Fuzz: Send + Sync {
    fn limits(&self) -> FuzzLimits;

    /// Acts as a worker.
    fn serve(&self, parent: &'static Parent) -> !;

    /// Runs once before a plain `cargo fuzz run`, with its first corpus folder.
    fn prepare(&self, corpus: Option<&Path>) -> Result<(), String>;

    fn check(&self, bytes: &[u8]) -> Checked<'_>;

    /// The bytes that stand for a history, if any do.
    fn encode(&self, history: &History) -> Option<Vec<u8>>;

    /// What to say of a fault that ends the run. If it `is_new`, and not just run again, it may be made a case.
    fn report(&self, suite: &dyn Suite, fault: &HistoryFault, is_new: bool) -> String;

    /// Changes what the bytes stand for. `None` leaves this turn to the fuzzer's own mutations.
    fn mutate(&self, bytes: &[u8], native: NativeMutation, random: &mut Random) -> Option<Vec<u8>>;

    /// Joins what two inputs stand for. `None` makes the fuzzer mutate instead.
    fn cross(&self, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>>;
}
