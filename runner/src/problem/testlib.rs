//! A problem's own programs: reference, validator and checker, the last two by testlib's conventions.

use std::collections::HashSet;
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::{
    Checker, Failure, Limits, Outcome, Ruling, RunMode, Validator, Validity, Verdict,
};

use crate::problem::compare::{Comparison, CountedBlanks, without_trailing_blanks};
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::process::{Ending, Run};
use crate::program::verdict::last_line;
use crate::program::{Allowances, Options, Program};

/// Validators, checkers and generators are not what is being judged.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory_mb: 2048 };

/// A brute force may be wasteful.
const LEAST_REFERENCE_MEMORY_MB: u64 = 1024;

/// A shell ends with these for a command that it could not run, or that a signal ended.
const SHELL_FAILURES: Range<i32> = 126..160;
const SHELL_ABORT: i32 = 128 + libc::SIGABRT;

/// testlib's exit statuses for a wrong answer and for partial points.
const WRONG_ANSWER_STATUSES: [i32; 2] = [1, 7];
/// Those for an output that is malformed, has extra text, or ends early.
const BAD_OUTPUT_STATUSES: [i32; 3] = [2, 4, 8];

/// testlib's order: the input, the solution's output, the right answer.
const CHECKER_FILES: [&str; 3] = ["case.input", "case.output", "case.answer"];

/// Options for a helper, which may include headers from these folders.
pub(super) fn helper_options(includes: &[PathBuf]) -> Options {
    let mut options =
        Options { is_trusted: true, allowances: Allowances::None, ..Options::new(HELPER_LIMITS, None) };
    options.build.includes = includes.into();
    options.build.is_unoptimized = true;
    options
}

fn last_words(run: &Run) -> String {
    last_line(&String::from_utf8_lossy(if run.stderr.is_empty() { &run.stdout } else { &run.stderr }))
}

/// Runs a helper until it has an exit status.
fn run_to_exit(program: &Program, input: &str, files: &[(&str, &str)]) -> Result<(Run, ExitStatus), String> {
    let run = program
        .execute(input, files, RunMode::Quick)
        .map_err(|error| format!("cannot run {}: {error}", program.name()))?;
    match run.ending {
        Ending::Exited(exit) => Ok((run, exit.status)),
        _ => Err(cause(program, &run)),
    }
}

fn cause(program: &Program, run: &Run) -> String {
    match program.judge(run) {
        Outcome::Failed(failure) => failure.detail,
        Outcome::Aborted(cause) | Outcome::Printed(cause) => cause,
    }
}

/// Reads an input, and exits with 0 if it is valid.
struct ValidatorProgram(Program);

/// A validator that is asked only once about a large input that it accepts. testlib takes a second for each megabyte.
struct Remembering<G>(G, Mutex<HashSet<sha1_smol::Digest>>);

impl<G> Remembering<G> {
    fn accepted(&self) -> MutexGuard<'_, HashSet<sha1_smol::Digest>> {
        let Self(_, accepted) = self;
        accepted.lock().expect("no panic while locked")
    }
}

impl<G: Validator> Validator for Remembering<G> {
    fn validate(&self, text: &str) -> Validity {
        const LARGE_BYTES: usize = 64 << 10;
        if text.len() < LARGE_BYTES {
            return self.0.validate(text);
        }
        let digest = sha1_smol::Sha1::from(text).digest();
        if self.accepted().contains(&digest) {
            return Validity::Valid;
        }
        let validity = self.0.validate(text);
        if validity == Validity::Valid {
            self.accepted().insert(digest);
        }
        validity
    }
}

impl Validator for ValidatorProgram {
    fn validate(&self, text: &str) -> Validity {
        let (run, status) = match run_to_exit(&self.0, text, &[]) {
            Ok(ended) => ended,
            Err(cause) => return Validity::Unknown(cause),
        };
        if status.success() {
            return Validity::Valid;
        }
        let is_refusal = match (self.0.crash_report(&run), status.code()) {
            (Some(crash), _) => crash.is_deliberate,
            (None, Some(code)) => !SHELL_FAILURES.contains(&code) || code == SHELL_ABORT,
            (None, None) => status.signal() == Some(libc::SIGABRT),
        };
        if !is_refusal {
            return Validity::Unknown(cause(&self.0, &run));
        }
        Validity::Invalid(format!("the validator refuses it: {}", last_words(&run)))
    }
}

/// A checker program. It gets the three [`CHECKER_FILES`], and its exit status is the verdict.
struct OutputChecker {
    program: Program,
    comparison: Comparison,
}

impl Checker for OutputChecker {
    fn judge(&self, text: &str, expected: &str, got: &str) -> Ruling {
        let [input, output, answer] = CHECKER_FILES;
        // Some of testcase.ac's checkers count on this, and refuse a final line break.
        let (expected, got) = match self.comparison.blanks {
            CountedBlanks::Folder => (without_trailing_blanks(expected), without_trailing_blanks(got)),
            _ => (format!("{expected}\n"), got.into()),
        };
        let files = [(input, text), (output, &got), (answer, &expected)];
        let (run, status) = match run_to_exit(&self.program, "", &files) {
            Ok(ended) => ended,
            Err(cause) => return Ruling::Unknown(cause),
        };
        // An uncaught exception ends with 1, and a Go panic with 2. Neither is a verdict.
        let has_crashed = self.program.crash_report(&run).is_some();
        let verdict = match status.code() {
            Some(0) => return Ruling::Accepted,
            Some(code) if WRONG_ANSWER_STATUSES.contains(&code) && !has_crashed => Verdict::WrongAnswer,
            Some(code) if BAD_OUTPUT_STATUSES.contains(&code) && !has_crashed => Verdict::BadOutput,
            _ => return Ruling::Unknown(cause(&self.program, &run)),
        };
        Ruling::Rejected(Failure::new(verdict, format!("the checker says: {}", last_words(&run))))
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        self.comparison.is_same_answer(expected, got)
    }
}

/// A brute force gets plenty of memory, but only so much time: a larger input is simply left out.
pub(super) fn reference_options(mut options: Options) -> Options {
    options.limits.memory_mb = options.limits.memory_mb.max(LEAST_REFERENCE_MEMORY_MB);
    if let Some(call) = &mut options.build.call {
        call.may_work_in_place = true;
    }
    Options { is_trusted: true, allowances: Allowances::TimeAndMemory, ..options.with_long_output() }
}

pub(super) fn reference(path: &Path, options: Options) -> anyhow::Result<Program> {
    Program::from_file(path, &reference_options(options))
}

/// A problem's validator and checker, where it has them.
#[derive(Default)]
pub(super) struct Helpers {
    pub(super) validator: Option<Box<dyn Validator>>,
    pub(super) checker: Option<Box<dyn Checker>>,
}

impl Sources {
    pub(super) fn build_helpers(&self) -> anyhow::Result<Helpers> {
        let options = helper_options(&self.includes);
        let build =
            |path: &Option<PathBuf>| path.as_ref().map(|path| Program::from_file(path, &options)).transpose();
        let (validator, checker) = both(|| build(&self.validator), || build(&self.checker));
        let mut helpers = Helpers::default();
        if let Some(program) = validator.context("the validator")? {
            helpers.validator = Some(Box::new(Remembering(ValidatorProgram(program), Mutex::default())));
        }
        if let Some(program) = checker.context("the checker")? {
            let program = program.with_args(&CHECKER_FILES);
            helpers.checker = Some(Box::new(OutputChecker { program, comparison: self.comparison }));
        }
        Ok(helpers)
    }
}
