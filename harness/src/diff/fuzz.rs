//! Fuzz targets. No fuzz engine is known here: the macro names libFuzzer in the crate that uses it.

use crate::input::Random;

/// Makes this program a cargo-fuzz target for a [`Diff`](crate::Diff), or for anything else that is [`Fuzz`]. The crate must
/// depend on `libfuzzer-sys`, and have `#![no_main]`.
#[macro_export]
macro_rules! fuzz_target {
    ($target:expr) => {
        static GRIDIFF_TARGET: ::std::sync::LazyLock<::std::boxed::Box<dyn $crate::diff::Fuzz>> =
            ::std::sync::LazyLock::new(|| ::std::boxed::Box::new($target));

        ::libfuzzer_sys::fuzz_target!(init: $crate::diff::start_fuzzing(&**GRIDIFF_TARGET), |bytes: &[u8]| GRIDIFF_TARGET.check(bytes));

        ::libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
            $crate::diff::mutate_in_place(&**GRIDIFF_TARGET, bytes, len, max_len, seed)
                .unwrap_or_else(|| ::libfuzzer_sys::fuzzer_mutate(bytes, len, max_len))
        });

        ::libfuzzer_sys::fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
            $crate::diff::cross_into(&**GRIDIFF_TARGET, one, other, out, seed)
        });
    };
}

/// What [`fuzz_target!`](crate::fuzz_target) runs.
pub trait Fuzz: Send + Sync {
    /// Runs once, before the first input.
    fn prepare(&self) {}

    /// The most bytes in an input, if the fuzzer's own limit of 4,096 would leave some out.
    fn most_bytes(&self) -> Option<usize> {
        None
    }

    /// Aborts the process if the bytes show a fault, which makes the fuzzer keep them.
    fn check(&self, bytes: &[u8]);

    /// Changes what the bytes stand for. `None` leaves this turn to the fuzzer's own mutations.
    fn mutate(&self, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>>;

    /// Joins what two inputs stand for. `None` makes the fuzzer mutate instead.
    fn cross(&self, _one: &[u8], _other: &[u8], _random: &mut Random) -> Option<Vec<u8>> {
        None
    }
}

/// Runs before the first input.
pub fn start_fuzzing(target: &dyn Fuzz) {
    #[cfg(unix)]
    if let Some(most_bytes) = target.most_bytes() {
        raise_max_len(most_bytes);
    }
    target.prepare();
}

/// libFuzzer takes its limit on lengths only from the command line, so the process starts again with that flag,
/// unless the user has chosen a limit or a mode that sets its own.
#[cfg(unix)]
fn raise_max_len(most_bytes: usize) {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const SET_A_LIMIT: [&str; 3] = ["-max_len=", "-minimize_crash", "-cleanse_crash"];
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    for argument in &arguments {
        if SET_A_LIMIT.iter().any(|flag| argument.to_string_lossy().starts_with(flag)) {
            return;
        }
    }
    let flag = format!("-max_len={most_bytes}");
    let error = match std::env::current_exe() {
        Ok(program) => Command::new(program).arg(&flag).args(arguments).exec(),
        Err(error) => error,
    };
    eprintln!("cannot raise the limit on lengths ({error}); pass {flag}");
    std::process::exit(1);
}

/// Changes the first `len` bytes, and returns their new number.
pub fn mutate_in_place(
    target: &dyn Fuzz,
    bytes: &mut [u8],
    len: usize,
    max_len: usize,
    seed: u32,
) -> Option<usize> {
    let mutated = target.mutate(&bytes[..len], &mut Random::new(seed.into()))?;
    copy(&mutated, &mut bytes[..max_len])
}

/// Fills `out` with something of both, and returns its length, or 0.
pub fn cross_into(target: &dyn Fuzz, one: &[u8], other: &[u8], out: &mut [u8], seed: u32) -> usize {
    let Some(crossed) = target.cross(one, other, &mut Random::new(seed.into())) else { return 0 };
    copy(&crossed, out).unwrap_or(0)
}

/// The number of bytes, if they fit.
fn copy(bytes: &[u8], out: &mut [u8]) -> Option<usize> {
    out.get_mut(..bytes.len())?.copy_from_slice(bytes);
    Some(bytes.len())
}
