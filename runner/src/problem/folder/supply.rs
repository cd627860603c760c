//! A problem folder's sources of inputs.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::ensure;
use gridiff_harness::check::{Case, is_cut_off};
use gridiff_harness::input::{Schema, Sizes};
use gridiff_harness::search::{Supplied, Supply};

use crate::problem::side_by_side::{both, each};
use crate::program::{Options, Program};

/// Cases from fixed generators are large and slow, so they wait until this many others have run.
const BEFORE_LARGE: u64 = 60;

/// A compiled generator gets this many turns for each of an interpreted one, which is far slower to start.
const NATIVE_TURNS: usize = 8;

/// A seeded generator runs thousands of times, so it gets less time than other helpers.
const SEEDED_TIME: Duration = Duration::from_secs(3);

/// A generator that has failed after this long, and this often, is given up.
const SLOW: Duration = Duration::from_millis(900);
const MOST_SLOW_FAILURES: u32 = 2;

struct Generator {
    program: Program,
    slow_failures: AtomicU32,
}

impl Generator {
    fn build(path: &Path, options: &Options) -> anyhow::Result<Self> {
        Ok(Self { program: Program::from_file(path, options)?, slow_failures: AtomicU32::new(0) })
    }

    /// Fails unless it works for one of its first two seeds.
    fn build_seeded(path: &Path, options: Options) -> anyhow::Result<Self> {
        let generator = Self::build(path, &Options { time_limit: Some(SEEDED_TIME), ..options })?;
        if generator.program.output(&["1"]).is_err() {
            generator.program.output(&["2"])?;
        }
        Ok(generator)
    }
}

/// The fixed tests and the generators of a problem folder.
pub struct Tests {
    /// Shortest first.
    pub(in crate::problem) fixed: Vec<String>,
    seeded: Vec<Generator>,
    /// Indices into `seeded`, in the order of their turns.
    turns: Vec<usize>,
    unseeded: Vec<Generator>,
    /// How to read an input, if the folder's can be shrunk.
    pub(super) schema: Option<Schema>,
    pub(in crate::problem) seed: u64,
    /// The first failure of a generator that works for other seeds, or of a single one.
    first_failure: OnceLock<String>,
}

impl Tests {
    /// Generators that do not work here, such as those in another language, are named in `notes`.
    pub(super) fn build(
        mut fixed: Vec<String>,
        seeded: &[PathBuf],
        unseeded: &[PathBuf],
        options: &(dyn Fn(&Path) -> Options + Sync),
        notes: &mut Vec<String>,
    ) -> Self {
        let build_seeded = |path: &PathBuf| Generator::build_seeded(path, options(path));
        let build_unseeded = |path: &PathBuf| Generator::build(path, &options(path));
        let (seeded, unseeded) = both(|| each(seeded, &build_seeded), || each(unseeded, &build_unseeded));
        let seeded = those_that_work(seeded, notes);
        let unseeded = those_that_work(unseeded, notes);
        fixed.sort_by_key(String::len);
        Self {
            fixed,
            turns: turns_of(&seeded),
            seeded,
            unseeded,
            schema: None,
            seed: 0,
            first_failure: OnceLock::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fixed.is_empty() && self.seeded.is_empty() && self.unseeded.is_empty()
    }

    pub(crate) fn is_only_the_empty_input(&self) -> bool {
        self.fixed == [""] && self.seeded.is_empty() && self.unseeded.is_empty()
    }

    pub(crate) fn first_failure(&self) -> Option<&str> {
        self.first_failure.get().map(String::as_str)
    }

    /// The generated input with this number.
    pub fn generate(&self, index: u64) -> anyhow::Result<String> {
        /// Sets the seeds of one hunt apart from those of the next.
        const STRIDE: u64 = 1_000_003;
        /// Generators parse their seed as an `int`.
        const SEEDS: u64 = 1 << 31;
        ensure!(!self.turns.is_empty(), "the folder has no generator that runs here");
        let turn = index % self.turns.len() as u64;
        let seed = self.seed.wrapping_mul(STRIDE).wrapping_add(index) % SEEDS;
        self.run(&self.seeded[self.turns[turn as usize]], &[&seed.to_string()])
    }

    pub(super) fn single_inputs(&self) -> impl Iterator<Item = String> {
        self.unseeded.iter().filter_map(|generator| self.run(generator, &[]).ok())
    }

    fn run(&self, generator: &Generator, args: &[&str]) -> anyhow::Result<String> {
        let Generator { program, slow_failures } = generator;
        ensure!(slow_failures.load(Relaxed) < MOST_SLOW_FAILURES, "{} does not finish", program.name());
        let started = Instant::now();
        let output = program.output(args);
        if let Err(error) = &output {
            self.record_failure(generator, error, started.elapsed());
        }
        output
    }

    /// Keeps the first failure for the report, unless the run was only stopped early.
    fn record_failure(&self, generator: &Generator, error: &anyhow::Error, took: Duration) {
        let is_slow = took >= SLOW;
        if is_slow {
            generator.slow_failures.fetch_add(1, Relaxed);
        }
        let cause = if !is_cut_off() {
            headline(error)
        } else if is_slow {
            format!("{} had not finished after {:.1} s", generator.program.name(), took.as_secs_f64())
        } else {
            return;
        };
        self.first_failure.get_or_init(|| format!("Some of the problem's own tests are left out: {cause}"));
    }

    /// The text as a case, with its values if it fits the folder's schema.
    pub(crate) fn case_of(&self, text: String) -> Case {
        let input = self.schema.as_ref().and_then(|schema| schema.read(text.as_bytes(), Sizes::Judge).ok());
        Case { text, input }
    }
}

impl Supply for Tests {
    fn case(&self, index: u64) -> Supplied {
        let text = match index.checked_sub(self.fixed.len() as u64) {
            None => Some(self.fixed[index as usize].clone()),
            Some(index) => {
                let large = index.checked_sub(if self.seeded.is_empty() { 0 } else { BEFORE_LARGE });
                match large.and_then(|large| self.unseeded.get(large as usize)) {
                    Some(generator) => self.run(generator, &[]).ok(),
                    None if self.seeded.is_empty() => return Supplied::Exhausted,
                    None => self.generate(index).ok(),
                }
            }
        };
        match text {
            Some(text) => Supplied::Case(self.case_of(text)),
            None => Supplied::Missing,
        }
    }
}

/// The others are named in `notes`.
fn those_that_work(built: Vec<anyhow::Result<Generator>>, notes: &mut Vec<String>) -> Vec<Generator> {
    let mut generators = Vec::new();
    for generator in built {
        match generator {
            Ok(generator) => generators.push(generator),
            Err(error) => notes.push(format!("A generator is left out: {}", headline(&error))),
        }
    }
    generators
}

fn turns_of(generators: &[Generator]) -> Vec<usize> {
    let mut turns = Vec::new();
    for round in 0..NATIVE_TURNS {
        for (index, generator) in generators.iter().enumerate() {
            if round == 0 || generator.program.is_native() {
                turns.push(index);
            }
        }
    }
    turns
}

/// An error without the compiler's pages that follow it.
pub(super) fn headline(error: &anyhow::Error) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().trim_end_matches([':', ' ']).into()
}
