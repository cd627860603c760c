//! Fuzz targets. No fuzz engine is known here: the macro names libFuzzer in the crate that uses it.

use super::cases;
use super::description::Diff;
use crate::input::{Input, Random, Sizes};
use crate::search::mutate::{drift, gain_one, lose_one};

/// Makes this program a cargo-fuzz target for a [`Diff`], or for anything else that is [`Fuzz`]. The crate must
/// depend on `libfuzzer-sys`, and have `#![no_main]`.
#[macro_export]
macro_rules! fuzz_target {
    ($target:expr) => {
        static GRIDIFF_TARGET: ::std::sync::LazyLock<::std::boxed::Box<dyn $crate::diff::Fuzz>> =
            ::std::sync::LazyLock::new(|| ::std::boxed::Box::new($target));

        ::libfuzzer_sys::fuzz_target!(init: GRIDIFF_TARGET.prepare(), |bytes: &[u8]| GRIDIFF_TARGET.check(bytes));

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

    /// Aborts the process if the bytes show a fault, which makes the fuzzer keep them.
    fn check(&self, bytes: &[u8]);

    /// Changes what the bytes stand for. `None` leaves this turn to the fuzzer's own mutations.
    fn mutate(&self, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>>;

    /// Joins what two inputs stand for. `None` makes the fuzzer mutate instead.
    fn cross(&self, _one: &[u8], _other: &[u8], _random: &mut Random) -> Option<Vec<u8>> {
        None
    }
}

/// Changes the first `len` bytes, and returns their new number.
pub fn mutate_in_place(
    target: &dyn Fuzz,
    bytes: &mut [u8],
    len: usize,
    max_len: usize,
    seed: u32,
) -> Option<usize> {
    copy(&target.mutate(&bytes[..len], &mut Random::new(seed.into()))?, &mut bytes[..max_len])
}

/// Fills `out` with something of both, and returns its length, or 0.
pub fn cross_into(target: &dyn Fuzz, one: &[u8], other: &[u8], out: &mut [u8], seed: u32) -> usize {
    let crossed = target.cross(one, other, &mut Random::new(seed.into()));
    crossed.and_then(|crossed| copy(&crossed, out)).unwrap_or(0)
}

/// The number of bytes, if they fit.
fn copy(bytes: &[u8], out: &mut [u8]) -> Option<usize> {
    out.get_mut(..bytes.len())?.copy_from_slice(bytes);
    Some(bytes.len())
}

/// Its bytes are judge text, so every file of a corpus and every artifact is an input as it stands.
impl Fuzz for Diff<'_> {
    fn prepare(&self) {
        if let Err(told) = self.replay() {
            eprintln!("\n{}: {told}", self.puzzle.name);
            std::process::exit(1);
        }
    }

    fn check(&self, bytes: &[u8]) {
        if let Some(Err(told)) = self.decode(bytes).map(|input| self.check_case(self.puzzle.case(input))) {
            // A panic would bury the input in a backtrace.
            eprintln!("\n{}: {told}\n", self.puzzle.name);
            std::process::abort();
        }
    }

    fn mutate(&self, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        const TRIES: usize = 8;
        let old = self.decode(bytes);
        let mutants = std::iter::repeat_with(|| self.mutant(old.as_ref(), random)).take(TRIES);
        let new =
            mutants.flatten().find(|new| new.elements() <= self.max_size && Some(new) != old.as_ref())?;
        Some(self.puzzle.write(&new).into_bytes())
    }
}

impl Diff<'_> {
    fn decode(&self, bytes: &[u8]) -> Option<Input> {
        self.puzzle.read(bytes, Sizes::Judge).ok().filter(|input| input.elements() <= self.max_size)
    }

    fn mutant(&self, old: Option<&Input>, random: &mut Random) -> Option<Input> {
        let edit = match (old, random.below(10)) {
            (None, _) | (_, 0 | 1) => return self.fresh(random),
            (_, 2 | 3) => gain_one,
            (_, 4) => lose_one,
            _ => drift,
        };
        edit(&self.puzzle.schema, old?, random)
    }

    /// A random input, of any magnitude up to the limit; or now and then a stored one.
    fn fresh(&self, random: &mut Random) -> Option<Input> {
        const STORED_ONE_IN: usize = 500;
        let most = (2usize << random.below(1 + self.max_size.max(1).ilog2() as usize)).min(self.max_size);
        let size = random.between(most / 2, most);
        match random.below(STORED_ONE_IN) {
            0 => {
                // `prepare` has reported a folder that cannot be read.
                let own =
                    cases::load(&self.folder, &self.puzzle).into_iter().flatten().map(|stored| stored.case);
                let mut stored: Vec<_> = own.chain(self.puzzle.stored_cases()).collect();
                (!stored.is_empty()).then(|| stored.swap_remove(random.below(stored.len())).input)?
            }
            _ if self.puzzle.schema.grid_shape().is_some() => {
                self.puzzle.generate_up_to(size.isqrt() + 1, random)
            }
            _ => self.puzzle.generate_long(size, random),
        }
    }
}
