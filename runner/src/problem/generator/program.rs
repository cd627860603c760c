//! A program that writes an input.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::ensure;
use gridiff_harness::check::is_cut_off;

use crate::problem::headline::headline;
use crate::program::{Options, Program};

/// A seeded generator runs thousands of times, so it gets less time than other helpers.
const SEEDED_TIME: Duration = Duration::from_secs(3);

/// A generator that has failed after this long, and this often, is given up.
const SLOW: Duration = Duration::from_millis(900);
const MOST_SLOW_FAILURES: u32 = 2;

/// The seed for the input with this number, in a hunt with that seed.
pub(in crate::problem) fn seed_of(hunt_seed: u64, index: u64) -> u32 {
    /// Sets the seeds of one hunt apart from those of the next.
    const STRIDE: u64 = 1_000_003;
    /// Generators parse their seed as an `int`.
    const SEEDS: u64 = 1 << 31;
    (hunt_seed.wrapping_mul(STRIDE).wrapping_add(index) % SEEDS) as u32
}

pub(in crate::problem) struct GeneratorProgram {
    program: Program,
    slow_failures: AtomicU32,
}

impl GeneratorProgram {
    pub(in crate::problem) fn build(path: &Path, options: &Options) -> anyhow::Result<Self> {
        Ok(Self { program: Program::from_file(path, options)?, slow_failures: AtomicU32::new(0) })
    }

    /// Fails unless it works for one of its first two seeds.
    pub(in crate::problem) fn build_seeded(path: &Path, options: Options) -> anyhow::Result<Self> {
        let program =
            Program::from_file(path, &Options { time_limit: Some(SEEDED_TIME), ..options })?.taking_seeds();
        if program.generate(Some(1), "").is_err() {
            program.generate(Some(2), "")?;
        }
        Ok(Self { program, slow_failures: AtomicU32::new(0) })
    }

    pub(in crate::problem) fn is_native(&self) -> bool {
        self.program.is_native()
    }

    /// If it fails, a sentence on that is offered to `first_failure`, unless the run was only stopped early.
    pub(in crate::problem) fn run(
        &self,
        seed: Option<u32>,
        input: &str,
        first_failure: &OnceLock<String>,
    ) -> anyhow::Result<String> {
        let name = self.program.name();
        ensure!(self.slow_failures.load(Relaxed) < MOST_SLOW_FAILURES, "{name} does not finish");
        let started = Instant::now();
        let output = self.program.generate(seed, input);
        let Err(error) = &output else { return output };

        let took = started.elapsed();
        if took >= SLOW {
            self.slow_failures.fetch_add(1, Relaxed);
        }
        if let Some(cause) = self.own_failure(error, took) {
            first_failure.get_or_init(|| format!("Some of the problem's own tests are left out: {cause}"));
        }
        output
    }

    /// `None` if the hunt cut the run off before it was slow.
    fn own_failure(&self, error: &anyhow::Error, took: Duration) -> Option<String> {
        if !is_cut_off() {
            return Some(headline(error));
        }
        if took < SLOW {
            return None;
        }
        Some(format!("{} had not finished after {:.1} s", self.program.name(), took.as_secs_f64()))
    }
}
