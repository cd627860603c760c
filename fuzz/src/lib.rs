//! What the fuzz targets share.

mod prepare;

use gridiff_harness::diff::Fuzz;
use gridiff_harness::input::Random;
use gridiff_puzzles::builtin;
use gridiff_puzzles::histories::{PLANT_VARIABLE, SolverSet, Target};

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

    fn any_set(&self, random: &mut Random) -> &SolverSet {
        &self.sets[random.below(self.sets.len())]
    }
}

impl Fuzz for Fuzzer {
    fn prepare(&self) {
        self.restart_with_defaults();
    }

    /// A panic would bury the grid in a backtrace.
    fn check(&self, bytes: &[u8]) {
        for set in &self.sets {
            if let Err(failing) = self.target.check(set, bytes) {
                eprintln!("\nFAULT: {}, on:\n{}", failing.failure.detail, set.describe(&failing.history));
                let plant = plant().map(|plant| format!(" --plant {plant}")).unwrap_or_default();
                eprintln!("To make it a small test of {}: cargo xtask minimize{plant}\n", set.builtin.name);
                std::process::abort();
            }
        }
    }

    fn mutate(&self, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        self.target.mutate(self.any_set(random), bytes, random)
    }

    fn cross(&self, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        /// libFuzzer asks for a crossover as often as for a mutation, which is far more often than it pays.
        const ONE_IN: usize = 6;
        let set = self.any_set(random);
        (random.below(ONE_IN) == 0).then(|| self.target.cross(set, one, other, random))?
    }
}

fn plant() -> Option<String> {
    std::env::var(PLANT_VARIABLE).ok().filter(|plant| !plant.is_empty())
}

fn give_up(error: &str) -> ! {
    eprintln!("error: {error}");
    std::process::exit(2)
}
