//! What runs a program, and how much more time and memory a judge allows it for that.

use std::time::Duration;

use gridiff_harness::check::Limits;

/// The processor itself, an interpreter or a virtual machine. The allowances are Baekjoon's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Runtime {
    /// The programs that start it, without a version: `python` also stands for `python3.12`.
    pub(crate) commands: &'static [&'static str],
    /// In seconds.
    pub(crate) time: Allowance,
    /// In megabytes.
    pub(crate) memory: Allowance,
    /// Whether its programs are machine code, and so start at once.
    pub(crate) is_native: bool,
    /// Whether its server runs the program in the server's own process instead of a fork.
    /// That process holds more memory than a fresh one.
    pub(crate) is_served_in_process: bool,
}

/// The judge's limit is multiplied by `times`, and then `plus` is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Allowance {
    pub(crate) times: u32,
    pub(crate) plus: u64,
}

impl Runtime {
    /// Machine code, which gets just the judge's limits.
    pub(crate) const NATIVE: Self = Self {
        commands: &[],
        time: Allowance { times: 1, plus: 0 },
        memory: Allowance { times: 1, plus: 0 },
        is_native: true,
        is_served_in_process: false,
    };

    /// Any interpreter that has no language file. Judges treat these as they treat Python.
    pub(crate) const INTERPRETER: Self = Self {
        commands: &["deno", "bun", "ruby", "perl", "php", "lua"],
        time: Allowance { times: 3, plus: 2 },
        memory: Allowance { times: 2, plus: 32 },
        is_native: false,
        is_served_in_process: false,
    };

    /// The judge's limits with this runtime's allowances.
    pub(crate) fn allowed(&self, limits: Limits) -> Limits {
        Limits {
            time: self.time.times * limits.time + Duration::from_secs(self.time.plus),
            memory_mb: u64::from(self.memory.times) * limits.memory_mb + self.memory.plus,
        }
    }

    /// Whether any word of a command line, or of a `#!` line, is one of its commands.
    pub(crate) fn is_named_in(&self, line: &str) -> bool {
        line.split_whitespace()
            .filter_map(|word| word.rsplit('/').next())
            .map(|name| name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.'))
            .any(|name| self.commands.contains(&name))
    }
}
