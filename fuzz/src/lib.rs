//! What the fuzz targets share.

mod prepare;

use gridiff_harness::builtin::builtin;
use gridiff_harness::differential::{PLANT_VARIABLE, SolverSet, Target};
use gridiff_harness::input::Random;

/// Makes this program the target that it is named after.
#[macro_export]
macro_rules! target {
    () => {
        static FUZZER: std::sync::LazyLock<$crate::Fuzzer> =
            std::sync::LazyLock::new(|| $crate::Fuzzer::new(env!("CARGO_BIN_NAME")));

        libfuzzer_sys::fuzz_target!(init: FUZZER.prepare(), |bytes: &[u8]| FUZZER.check(bytes));

        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
            FUZZER.mutate(bytes, len, max_len, seed)
        });

        libfuzzer_sys::fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
            FUZZER.cross(one, other, out, seed)
        });
    };
}

/// A target with its solvers, and the mistake that the environment plants among them.
pub struct Fuzzer {
    target: Target,
    sets: Vec<SolverSet>,
}

impl Fuzzer {
    /// The target of that name.
    pub fn new(name: &str) -> Self {
        let target = Target::named(name).expect("`cargo xtask regen` names the programs after the targets");
        let only = std::env::var(Target::PUZZLE_VARIABLE).ok().and_then(|name| builtin(&name));
        let plant = plant();
        let sets =
            target.puzzles(only).into_iter().map(|builtin| SolverSet::named(builtin.name, plant.as_deref()));
        Self { target, sets: sets.collect::<Result<_, _>>().unwrap_or_else(|error| give_up(&error)) }
    }

    /// Prints a failure and makes libFuzzer save its input. A panic would bury the grid in a backtrace.
    pub fn check(&self, bytes: &[u8]) {
        for set in &self.sets {
            if let Err(failing) = self.target.check(set, bytes) {
                eprintln!("\nFAULT: {}, on:\n{}", failing.failure.detail, set.describe(&failing.history));
                let plant = plant().map(|plant| format!(" --plant {plant}")).unwrap_or_default();
                eprintln!("To make it a small test of {}: cargo xtask minimize{plant}\n", set.builtin.name);
                std::process::abort();
            }
        }
    }

    /// Changes the first `len` bytes, and returns their new number.
    pub fn mutate(&self, bytes: &mut [u8], len: usize, max_len: usize, seed: u32) -> usize {
        let (set, mut random) = self.any_set(seed);
        let mutated = self.target.mutate(set, &bytes[..len], &mut random);
        copy(mutated, &mut bytes[..max_len])
            .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(bytes, len, max_len))
    }

    /// Fills `out` with something of both, and returns its length. 0 makes libFuzzer mutate instead.
    pub fn cross(&self, one: &[u8], other: &[u8], out: &mut [u8], seed: u32) -> usize {
        /// libFuzzer asks for a crossover as often as for a mutation, which is far more often than it pays.
        const ONE_IN: usize = 6;
        let (set, mut random) = self.any_set(seed);
        let crossed = (random.below(ONE_IN) == 0).then(|| self.target.cross(set, one, other, &mut random));
        copy(crossed.flatten(), out).unwrap_or(0)
    }

    fn any_set(&self, seed: u32) -> (&SolverSet, Random) {
        let mut random = Random::new(seed.into());
        (&self.sets[random.below(self.sets.len())], random)
    }
}

fn plant() -> Option<String> {
    std::env::var(PLANT_VARIABLE).ok().filter(|plant| !plant.is_empty())
}

/// The number of bytes, if there are any and they fit.
fn copy(bytes: Option<Vec<u8>>, out: &mut [u8]) -> Option<usize> {
    let bytes = bytes?;
    out.get_mut(..bytes.len())?.copy_from_slice(&bytes);
    Some(bytes.len())
}

fn give_up(error: &str) -> ! {
    eprintln!("error: {error}");
    std::process::exit(2)
}
