//! A program that judges an input.

use std::collections::HashSet;
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Mutex, MutexGuard};

use gridiff_harness::check::{Validator, Validity};
use sha1_smol::{Digest, Sha1};

use super::ending::{cause, last_words, run_to_exit};
use crate::process::Run;
use crate::program::Program;

/// A shell ends with these for a command that it could not run, or that a signal ended.
const SHELL_FAILURES: Range<i32> = 126..160;
const SHELL_ABORT: i32 = 128 + libc::SIGABRT;

/// From this size on, an accepted input is remembered. testlib takes a second for each megabyte.
const LARGE_BYTES: usize = 64 << 10;

/// Reads an input, and exits with 0 if it is valid.
pub(super) struct ValidatorProgram {
    program: Program,
    accepted: Mutex<HashSet<Digest>>,
}

impl ValidatorProgram {
    pub(super) fn new(program: Program) -> Self {
        Self { program, accepted: Mutex::default() }
    }

    fn accepted(&self) -> MutexGuard<'_, HashSet<Digest>> {
        self.accepted.lock().expect("no panic while locked")
    }

    fn ask(&self, text: &str) -> Validity {
        let (run, status) = match run_to_exit(&self.program, text, &[]) {
            Ok(ended) => ended,
            Err(cause) => return Validity::Unknown(cause),
        };
        if status.success() {
            Validity::Valid
        } else if self.has_failed_on_purpose(&run, status) {
            Validity::Invalid(format!("the validator refuses it: {}", last_words(&run)))
        } else {
            Validity::Unknown(cause(&self.program, &run))
        }
    }

    fn has_failed_on_purpose(&self, run: &Run, status: ExitStatus) -> bool {
        if let Some(crash) = self.program.crash_report(run) {
            return crash.is_deliberate;
        }
        match status.code() {
            Some(code) if SHELL_FAILURES.contains(&code) => code == SHELL_ABORT,
            Some(_) => true,
            None => status.signal() == Some(libc::SIGABRT),
        }
    }
}

impl Validator for ValidatorProgram {
    fn validate(&self, text: &str) -> Validity {
        if text.len() < LARGE_BYTES {
            return self.ask(text);
        }
        let digest = Sha1::from(text).digest();
        if self.accepted().contains(&digest) {
            return Validity::Valid;
        }
        let validity = self.ask(text);
        if validity == Validity::Valid {
            self.accepted().insert(digest);
        }
        validity
    }
}
