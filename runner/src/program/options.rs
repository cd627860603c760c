//! How a program is built and limited.

use std::time::Duration;

use gridiff_harness::check::Limits;

use crate::language::{BuildOptions, Runtime};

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
    /// A problem's own programs always get their whole time: a brute force may be slow on a tiny input.
    pub(crate) is_trusted: bool,
    /// Whether slower languages get more time and memory.
    pub(crate) has_allowances: bool,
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
            is_trusted: false,
            has_allowances: true,
            output_bytes: 2 << 20,
        }
    }

    /// For a problem whose answers may be of any length.
    pub(crate) fn with_long_output(self) -> Self {
        Self { output_bytes: LONG_OUTPUT_BYTES, ..self }
    }

    /// The limits that a program in this runtime is held to.
    pub(super) fn limits_for(&self, runtime: &Runtime) -> Limits {
        let allowed = if self.has_allowances { runtime.allowed(self.limits) } else { self.limits };
        Limits {
            time: self.time_limit.unwrap_or(allowed.time),
            memory_mb: self.memory_limit_mb.unwrap_or(allowed.memory_mb),
        }
    }
}
