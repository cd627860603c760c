//! A generator's inputs for a search, and what it takes to tell which others are as legal.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use gridiff_harness::check::{Case, Fault, is_cut_off};
use gridiff_harness::input::{Callee, Schema, Sizes};
use gridiff_harness::search::{Minimal, Shrunk, Supplied, Supply};

use super::draws::{Drawn, script};
use super::program::{GeneratorProgram, seed_of};
use super::shrink::DrawShrinker;
use crate::language::Role;
use crate::problem::compare_json::is_json;
use crate::problem::likeness::Likeness;
use crate::problem::testlib;

/// A hand-made loop counts its seeds from 1, and some generators take their size from that.
const COUNTED_SEEDS: u64 = 100;
/// The draws of earlier inputs are forgotten beyond this many in all.
const MOST_KEPT_DRAWS: usize = 8 << 20;
/// So many of the first inputs, and as many of the shortest, stand for all.
const EXAMPLES: usize = 64;
const MOST_EXAMPLE_BYTES: usize = 256 << 10;

/// A program that takes a seed and prints a legal input.
pub struct Generator {
    program: GeneratorProgram,
    schema: Schema,
    stands_alone: bool,
    pub(in crate::problem) seed: u64,
    made: Mutex<Made>,
    /// Known once an input without draws is to be shrunk. `None` within if no schema fits.
    likeness: OnceLock<Option<Likeness>>,
    /// The seed of the first such input.
    shrunk_seed: OnceLock<u32>,
    first_failure: OnceLock<String>,
}

/// The inputs so far, by their hashes.
#[derive(Default)]
struct Made {
    /// With its seed and its draws.
    inputs: HashMap<u64, (u32, Vec<u64>)>,
    /// Those whose draws are still kept, the oldest first.
    with_draws: VecDeque<u64>,
    kept_draws: usize,
    first: Vec<String>,
    shortest: Vec<String>,
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

/// Whether a driver takes the text: each argument is one line of JSON.
fn is_call(text: &str, callee: &Callee) -> bool {
    text.lines().count() == callee.lines() && text.lines().all(is_json)
}

impl Made {
    fn add(&mut self, seed: u32, drawn: &Drawn) {
        let hash = hash(&drawn.text);
        if self.inputs.contains_key(&hash) {
            return;
        }
        self.inputs.insert(hash, (seed, drawn.draws.clone()));
        self.with_draws.push_back(hash);
        self.kept_draws += drawn.draws.len();
        while self.kept_draws > MOST_KEPT_DRAWS
            && let Some(oldest) = self.with_draws.pop_front()
            && let Some((_, draws)) = self.inputs.get_mut(&oldest)
        {
            self.kept_draws -= std::mem::take(draws).len();
        }
        if drawn.text.len() > MOST_EXAMPLE_BYTES && !self.first.is_empty() {
            return;
        }
        if self.first.len() < EXAMPLES {
            self.first.push(drawn.text.clone());
        } else {
            let place = self.shortest.partition_point(|known| known.len() <= drawn.text.len());
            self.shortest.insert(place, drawn.text.clone());
            self.shortest.truncate(EXAMPLES);
        }
    }
}

impl Generator {
    pub(in crate::problem) fn build(path: &Path, includes: &[PathBuf]) -> anyhow::Result<Self> {
        let mut options = testlib::helper_options(includes);
        options.build.role = Role::Generator;
        Ok(Self {
            program: GeneratorProgram::build_seeded(path, options).context("the generator")?,
            schema: Schema::opaque(),
            stands_alone: true,
            seed: 0,
            made: Mutex::default(),
            likeness: OnceLock::new(),
            shrunk_seed: OnceLock::new(),
            first_failure: OnceLock::new(),
        })
    }

    /// It `stands_alone` if the schema's own inputs may be illegal.
    pub(in crate::problem) fn for_schema(self, schema: Schema, stands_alone: bool) -> anyhow::Result<Self> {
        let generator = Self { schema, stands_alone, ..self };
        generator.generate(1).or_else(|_| generator.generate(2))?;
        Ok(generator)
    }

    fn made(&self) -> MutexGuard<'_, Made> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw(
        &self,
        seed: u32,
        first_draws: &[u64],
        first_failure: &OnceLock<String>,
    ) -> anyhow::Result<Drawn> {
        let mut drawn =
            Drawn::from_output(self.program.run(Some(seed), &script(first_draws), first_failure)?);
        if let Some(callee) = self.schema.callee() {
            match self.schema.read(drawn.text.as_bytes(), Sizes::Judge) {
                Ok(input) => drawn.text = self.schema.write(&input),
                Err(_) if is_call(&drawn.text, callee) => {}
                Err(error) => {
                    let cause =
                        format!("for seed {seed}, the generator prints no arguments in JSON: {error}");
                    first_failure.get_or_init(|| format!("Some inputs are left out: {cause}"));
                    bail!(cause);
                }
            }
        }
        self.made().add(seed, &drawn);
        Ok(drawn)
    }

    /// What it prints when it is given this seed.
    pub fn generate(&self, seed: u32) -> anyhow::Result<String> {
        Ok(self.draw(seed, &[], &self.first_failure)?.text)
    }

    /// Its first inputs, as many as come at once.
    pub(in crate::problem) fn examples(&self) -> Vec<String> {
        const PATIENCE: Duration = Duration::from_secs(1);
        self.make_first(EXAMPLES as u32, PATIENCE);
        self.made().first.clone()
    }

    /// Makes the inputs of that many seeds, while there is time.
    fn make_first(&self, seeds: u32, patience: Duration) {
        let started = Instant::now();
        for seed in 1..=seeds {
            // The report has the first failure.
            _ = self.generate(seed);
            if started.elapsed() > patience || is_cut_off() {
                break;
            }
        }
    }

    pub(in crate::problem) fn first_failure(&self) -> Option<&str> {
        self.first_failure.get().map(String::as_str)
    }

    /// A sentence on a failing input, unless the generator has made it.
    pub(in crate::problem) fn advice_on(&self, text: &str) -> Option<String> {
        match self.shrunk_seed.get() {
            _ if self.has_made(text) => None,
            Some(seed) if self.vouches_for(text) => Some(format!(
                "This input is shrunk from the generator's for seed {seed}. It has the layout, the ranges and the \
                 usual properties that all of the generator's have, but may break a subtler promise."
            )),
            _ if self.stands_alone => None,
            _ => Some(
                "This input is not the generator's: it follows the problem's description. To try only the \
                 generator's, give it in place of the problem."
                    .into(),
            ),
        }
    }

    fn has_made(&self, text: &str) -> bool {
        self.made().inputs.contains_key(&hash(text))
    }

    /// Whether it has made the input. If its draws cannot be shrunk, one that is like all of its own counts too.
    pub(in crate::problem) fn vouches_for(&self, text: &str) -> bool {
        self.has_made(text)
            || self.likeness.get().and_then(Option::as_ref).is_some_and(|all| all.admits(text))
    }

    fn case_of(&self, text: String) -> Case {
        Case { input: self.schema.read(text.as_bytes(), Sizes::Judge).ok(), text }
    }

    fn learn_likeness(&self, failing: &str) {
        const PATIENCE: Duration = Duration::from_millis(500);
        const MORE_SEEDS: u32 = 1000;
        self.likeness.get_or_init(|| {
            self.make_first(MORE_SEEDS, PATIENCE);
            let made = self.made();
            let texts: Vec<_> =
                made.first.iter().chain(&made.shortest).map(String::as_str).chain([failing]).collect();
            Likeness::of(&texts)
        });
    }
}

impl Supply for Generator {
    fn case(&self, index: u64) -> Supplied {
        let seed = if index < COUNTED_SEEDS { index as u32 + 1 } else { seed_of(self.seed, index) };
        match self.generate(seed) {
            Ok(text) => Supplied::Case(self.case_of(text)),
            // The report has the first such failure.
            Err(_) => Supplied::Missing,
        }
    }

    fn stands_alone(&self) -> bool {
        self.stands_alone
    }

    fn allows(&self, text: &str) -> bool {
        self.likeness.get().is_none() || self.vouches_for(text)
    }

    fn simplify(&self, fault: &Fault, fails: &dyn Fn(Case) -> Option<Fault>) -> Option<Shrunk> {
        let (seed, draws) = self.made().inputs.get(&hash(&fault.case.text))?.clone();
        if draws.is_empty() {
            if self.stands_alone {
                self.shrunk_seed.get_or_init(|| seed);
                self.learn_likeness(&fault.case.text);
            }
            return None;
        }
        let best = RefCell::new(fault.clone());
        // Draws that chance would hardly make may break a generator, which is no news to its user.
        let generate = |draws: &[u64]| self.draw(seed, draws, &OnceLock::new()).ok();
        let fails = |text: &str| {
            let Some(fault) = fails(self.case_of(text.into())) else { return false };
            best.replace(fault);
            true
        };
        DrawShrinker::shrink(Drawn { text: fault.case.text.clone(), draws }, &generate, &fails);
        let minimal = if is_cut_off() { Minimal::Unfinished } else { Minimal::Local };
        Some(Shrunk { fault: best.into_inner(), minimal })
    }
}
