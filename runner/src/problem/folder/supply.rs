//! A problem folder's sources of inputs.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Context;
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

/// The fixed tests and the generators of a problem folder.
pub struct Tests {
    /// Shortest first.
    pub(crate) fixed: Vec<String>,
    seeded: Vec<Generator>,
    /// Indices into `seeded`, in the order of their turns.
    turns: Vec<usize>,
    unseeded: Vec<Generator>,
    /// How to read an input, if the folder's can be shrunk.
    pub(crate) schema: Option<Schema>,
    pub(crate) seed: u64,
    /// The first failure of a generator that works for other seeds, or of a single one.
    pub(crate) first_failure: OnceLock<String>,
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
        let build = |path: &PathBuf, is_seeded: bool| {
            let program = Program::from_file(
                path,
                &Options { time_limit: is_seeded.then_some(SEEDED_TIME), ..options(path) },
            )?;
            is_seeded.then(|| program.output(&["1"]).or_else(|_| program.output(&["2"]))).transpose()?;
            anyhow::Ok(Generator { program, slow_failures: AtomicU32::new(0) })
        };
        let built =
            both(|| each(seeded, &|path| build(path, true)), || each(unseeded, &|path| build(path, false)));
        let mut note =
            |error: &anyhow::Error| notes.push(format!("A generator is left out: {}", headline(error)));
        let [seeded, unseeded] = [built.0, built.1].map(|built| -> Vec<Generator> {
            built.into_iter().filter_map(|generator| generator.inspect_err(&mut note).ok()).collect()
        });
        let turns = (0..NATIVE_TURNS).flat_map(|round| {
            seeded
                .iter()
                .enumerate()
                .filter(move |(_, generator)| round == 0 || generator.program.is_native())
        });
        fixed.sort_by_key(String::len);
        Self {
            fixed,
            turns: turns.map(|(index, _)| index).collect(),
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

    /// The generated input with this number.
    pub fn generate(&self, index: u64) -> anyhow::Result<String> {
        let turn = index
            .checked_rem(self.turns.len() as u64)
            .context("the folder has no generator that runs here")?;
        // Generators parse their seed as an `int`.
        let seed = self.seed.wrapping_mul(1_000_003).wrapping_add(index) % (1 << 31);
        self.run(&self.seeded[self.turns[turn as usize]], &[&seed.to_string()])
    }

    pub(super) fn single_inputs(&self) -> impl Iterator<Item = String> {
        self.unseeded.iter().filter_map(|generator| self.run(generator, &[]).ok())
    }

    /// Keeps the first failure for the report, unless the run was only stopped early.
    fn run(&self, Generator { program, slow_failures }: &Generator, args: &[&str]) -> anyhow::Result<String> {
        anyhow::ensure!(
            slow_failures.load(Relaxed) < MOST_SLOW_FAILURES,
            "{} does not finish",
            program.name()
        );
        let started = Instant::now();
        program.output(args).inspect_err(|error| {
            let took = started.elapsed();
            slow_failures.fetch_add(u32::from(took >= SLOW), Relaxed);
            let cause = match is_cut_off() {
                true if took < SLOW => return,
                true => format!("{} had not finished after {:.1} s", program.name(), took.as_secs_f64()),
                false => headline(error),
            };
            self.first_failure
                .get_or_init(|| format!("Some of the problem's own tests are left out: {cause}"));
        })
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

/// An error without the compiler's pages that follow it.
pub(super) fn headline(error: &anyhow::Error) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().trim_end_matches([':', ' ']).into()
}
