//! Fuzz targets. No fuzz engine is known here: the macro names libFuzzer in the crate that uses it.

use super::cases;
use super::climb::USUAL_SIZE;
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

/// Runs before the first input. libFuzzer takes its limit on lengths only from the command line, so the process
/// starts again with that flag, unless the user has chosen a limit or a mode that sets its own.
pub fn start_fuzzing(target: &dyn Fuzz) {
    #[cfg(unix)]
    if let Some(most_bytes) = target.most_bytes() {
        use std::os::unix::process::CommandExt;
        let arguments: Vec<_> = std::env::args_os().skip(1).collect();
        let has_flag = |flag: &str| arguments.iter().any(|word| word.to_string_lossy().starts_with(flag));
        if !["-max_len=", "-minimize_crash", "-cleanse_crash"].into_iter().any(has_flag) {
            let error = match std::env::current_exe() {
                Ok(program) => std::process::Command::new(program)
                    .arg(format!("-max_len={most_bytes}"))
                    .args(arguments)
                    .exec(),
                Err(error) => error,
            };
            eprintln!("cannot raise the limit on lengths ({error}); pass -max_len={most_bytes}");
            std::process::exit(1);
        }
    }
    target.prepare();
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
        self.call_on_smallest();
        if let Err(told) = self.replay() {
            eprintln!("\n{}: {told}", self.puzzle.name);
            std::process::exit(1);
        }
    }

    fn most_bytes(&self) -> Option<usize> {
        Some(64 << 20)
    }

    fn check(&self, bytes: &[u8]) {
        if let Some(Err(told)) = self.decode(bytes).map(|input| self.check_case(self.puzzle.case(input))) {
            self.abort(&told);
        }
    }

    fn mutate(&self, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        const TRIES: usize = 8;
        let usual_size = match self.max_size {
            Some(max_size) => max_size,
            None => match self.grow(random) {
                Growth::Larger(text) => return Some(text.into_bytes()),
                Growth::Usual(size) => size.max(self.puzzle.schema.least_elements()),
            },
        };
        let old = self.decode(bytes);
        let mutants = std::iter::repeat_with(|| self.mutant(old.as_ref(), usual_size, random)).take(TRIES);
        let mut mutants = mutants.flatten().filter(|new| new.elements() <= usual_size);
        let new = mutants.find(|new| Some(new) != old.as_ref())?;
        Some(self.puzzle.write(&new).into_bytes())
    }
}

/// What the next input is to be, where no `max_size` says.
enum Growth {
    /// This one, which may be larger than usual.
    Larger(String),
    /// Any of up to this size.
    Usual(usize),
}

impl Diff<'_> {
    /// A panic would bury the input in a backtrace.
    fn abort(&self, told: &str) -> ! {
        eprintln!("\n{}: {told}\n", self.puzzle.name);
        std::process::abort()
    }

    fn decode(&self, bytes: &[u8]) -> Option<Input> {
        let input = self.puzzle.read(bytes, Sizes::Judge).ok()?;
        (input.elements() <= self.max_size.unwrap_or(usize::MAX)).then_some(input)
    }

    /// Climbs to the limits first. After that, a size is tried the less often the larger it is.
    fn grow(&self, random: &mut Random) -> Growth {
        const CLIMBS_ONE_IN: usize = 4;
        const LARGE_ONE_IN: usize = 50;
        // A mutator may be used by itself, and then has nothing to time.
        if self.own_reference.is_none() && self.puzzle.expertise.statement.is_none() {
            return Growth::Usual(USUAL_SIZE);
        }
        let mut fuzzed = self.fuzzed.lock().expect("no panic while locked");
        let climb = fuzzed.get_or_insert_with(|| self.start_climb());
        while climb.is_among_usual_sizes() {
            self.climb(climb, random).unwrap_or_else(|told| self.abort(&told));
        }
        let mut larger = None;
        if climb.next_length().is_some() && random.below(CLIMBS_ONE_IN) == 0 {
            let answered = self.climb(climb, random).unwrap_or_else(|told| self.abort(&told));
            larger = answered.into_iter().next().map(|(case, _)| case.text);
        } else if climb.reached > USUAL_SIZE && random.below(LARGE_ONE_IN) == 0 {
            let mut length = random.between(USUAL_SIZE, 2 * USUAL_SIZE);
            while length < climb.reached && random.percent(25) {
                length *= 2;
            }
            larger = self
                .input_of_length(length.min(climb.reached), random)
                .map(|input| self.puzzle.write(&input));
        }
        larger.map_or(Growth::Usual(climb.usual_size), Growth::Larger)
    }

    fn mutant(&self, old: Option<&Input>, max_size: usize, random: &mut Random) -> Option<Input> {
        let old = old.filter(|old| old.elements() <= max_size);
        let edit = match (old, random.below(10)) {
            (None, _) | (_, 0 | 1) => return self.fresh(max_size, random),
            (_, 2 | 3) => gain_one,
            (_, 4) => lose_one,
            _ => drift,
        };
        edit(&self.puzzle.schema, old?, random)
    }

    /// A random input, of any magnitude up to the limit; or now and then a stored one.
    fn fresh(&self, max_size: usize, random: &mut Random) -> Option<Input> {
        const STORED_ONE_IN: usize = 500;
        let most = (2usize << random.below(1 + max_size.max(1).ilog2() as usize)).min(max_size);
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
