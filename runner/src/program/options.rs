//! How a program is built and limited.

use std::time::Duration;

use gridiff_harness::check::Limits;
use gridiff_reader::{Allowances, Judge};

use crate::language::{BuildOptions, Runtime};

const USUAL_OUTPUT_BYTES: usize = 2 << 20;

/// As on testcase.ac, where some right answers are nearly this long.
const LONG_OUTPUT_BYTES: usize = 80 << 20;

/// How to build and run a program.
#[derive(Clone, Debug)]
pub struct Options {
    /// How to build it.
    pub build: BuildOptions,
    /// The judge's limits, before a slower language's allowance.
    pub limits: Limits,
    /// Replaces the time limit and its allowance.
    pub time_limit: Option<Duration>,
    /// Replaces the memory limit and its allowance.
    pub memory_limit_mb: Option<u64>,
    /// The contest's input and output file names.
    pub files: Option<(String, String)>,
    pub(crate) allowances: Allowances,
    /// Whether the judge's time limit is not known, so that the one in `limits` is only the usual one.
    pub(crate) is_time_guessed: bool,
    /// How much output is allowed on even the smallest input.
    pub(crate) output_bytes: usize,
}

impl Options {
    /// The defaults for these limits and contest files.
    pub fn new(limits: Limits, files: Option<(String, String)>) -> Self {
        Self {
            build: BuildOptions::default(),
            limits,
            time_limit: None,
            memory_limit_mb: None,
            files,
            allowances: Allowances::TimeAndMemory,
            is_time_guessed: false,
            output_bytes: USUAL_OUTPUT_BYTES,
        }
    }

    /// Builds as this judge does, and gives its allowances.
    pub(crate) fn set_judge(&mut self, judge: Judge) {
        self.build.judge = Some(judge);
        self.allowances = judge.environment().allowances;
    }

    /// For a problem whose answers may be of any length.
    pub(crate) fn with_long_output(self) -> Self {
        Self { output_bytes: LONG_OUTPUT_BYTES, ..self }
    }

    /// The time from which a run is too slow for the judge too, whose machine is not ours.
    pub(super) fn certain_time(&self, runtime: &Runtime) -> Duration {
        /// How many times as fast as ours a judge's machine may be.
        const MOST_SPEED_UP: u32 = 2;
        /// Hardly any problem allows this much.
        const BEYOND_ANY_LIMIT: Duration = Duration::from_secs(10);
        let limit = self.limits_for(runtime).time;
        if self.build.is_trusted {
            return limit;
        }
        let mut time = MOST_SPEED_UP * limit;
        if self.time_limit.is_none() && self.is_time_guessed {
            time = time.max(BEYOND_ANY_LIMIT);
        }
        if self.time_limit.is_none() && self.allowances == Allowances::Unknown {
            time = time.max(runtime.allowed(self.limits).time);
        }
        time
    }

    /// The limits that a program in this runtime is held to.
    pub(super) fn limits_for(&self, runtime: &Runtime) -> Limits {
        let most = runtime.allowed(self.limits);
        let allowed = match self.allowances {
            Allowances::DoubleTime if !runtime.is_native => {
                Limits { time: 2 * self.limits.time, ..self.limits }
            }
            Allowances::None | Allowances::DoubleTime => self.limits,
            Allowances::Memory | Allowances::Unknown => Limits { time: self.limits.time, ..most },
            Allowances::TimeAndMemory => most,
        };
        Limits {
            time: self.time_limit.unwrap_or(allowed.time),
            memory_mb: self.memory_limit_mb.unwrap_or(allowed.memory_mb),
        }
    }
}
