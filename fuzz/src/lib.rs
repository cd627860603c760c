//! What the fuzz targets share.

mod seeds;

use std::path::Path;

use gridiff_harness::Diff;
use gridiff_harness::diff::fuzz::{Checked, Fuzz, FuzzLimits, Parent};
use gridiff_harness::history::{History, HistoryFault, Suite};
use gridiff_harness::input::Random;
use gridiff_harness::values::NativeMutation;
use gridiff_puzzles::builtin;
use gridiff_puzzles::histories::{PLANT_VARIABLE, SolverSet, Target};

/// A byte layout for the puzzles' own `Diff`s, with the mistake that the environment plants among their solvers.
pub struct Fuzzer {
    target: Target,
    diffs: Vec<Diff<'static, SolverSet>>,
}

impl Fuzzer {
    /// The target of that name.
    pub fn new(name: &str) -> Box<Self> {
        let target = Target::named(name).expect("`cargo xtask regen` names the programs after the targets");
        let only = std::env::var(Target::PUZZLE_VARIABLE).ok().and_then(|name| builtin(&name));
        let mut diffs = Vec::new();
        for builtin in target.puzzles(only) {
            match SolverSet::named(builtin.name, plant().as_deref()) {
                Ok(set) => diffs.push(set.into_diff()),
                Err(error) => {
                    eprintln!("error: {error}");
                    std::process::exit(2)
                }
            }
        }
        Box::new(Self { target, diffs })
    }

    fn sets(&self) -> impl Iterator<Item = &SolverSet> {
        self.diffs.iter().map(Diff::suite)
    }

    fn any_set(&self, random: &mut Random) -> &SolverSet {
        self.diffs[random.below(self.diffs.len())].suite()
    }
}

impl Fuzz for Fuzzer {
    /// The slowest right input takes a second or two under the sanitizer.
    fn limits(&self) -> FuzzLimits {
        FuzzLimits { seconds: 10, megabytes: 2048, bytes: self.target.max_len() }
    }

    fn serve(&self, parent: &'static Parent) -> ! {
        self.diffs[0].serve(parent)
    }

    fn prepare(&self, corpus: Option<&Path>) -> Result<(), String> {
        let default_corpus = Path::new("fuzz/corpus").join(self.target.to_string());
        match corpus.filter(|corpus| corpus.ends_with(default_corpus)) {
            Some(corpus) => seeds::sow(corpus, self.target, self.sets())
                .map_err(|error| format!("cannot seed {}: {error}", corpus.display())),
            None => Ok(()),
        }
    }

    fn check(&self, bytes: &[u8]) -> Checked<'_> {
        for set in self.sets() {
            if let Err(fault) = self.target.check(set, bytes) {
                return Checked::Failed(set, fault);
            }
        }
        Checked::Passed
    }

    /// Most layouts cannot hold every history.
    fn encode(&self, _: &History) -> Option<Vec<u8>> {
        None
    }

    fn report(&self, suite: &dyn Suite, fault: &HistoryFault, _: bool) -> String {
        let plant = plant().map(|plant| format!(" --plant {plant}")).unwrap_or_default();
        format!("FAULT: {}\nTo make it a small test: cargo xtask minimize{plant}", suite.tell(fault))
    }

    fn mutate(&self, bytes: &[u8], _: NativeMutation, random: &mut Random) -> Option<Vec<u8>> {
        self.target.mutate(self.any_set(random), bytes, random)
    }

    fn cross(&self, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        self.target.cross(self.any_set(random), one, other, random)
    }
}

fn plant() -> Option<String> {
    std::env::var(PLANT_VARIABLE).ok().filter(|plant| !plant.is_empty())
}
