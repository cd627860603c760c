//! A problem's own programs: reference, validator and checker, the last two by testlib's conventions.

mod checker;
mod ending;
mod validator;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::{Checker, Limits, Validator};

use self::checker::CheckerProgram;
use self::validator::ValidatorProgram;
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::program::{Allowances, Options, Program};

/// Validators, checkers and generators are not what is being judged.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory_mb: 2048 };

/// A brute force may be wasteful.
const LEAST_REFERENCE_MEMORY_MB: u64 = 1024;

/// Options for a helper, which may include headers from these folders.
pub(super) fn helper_options(includes: &[PathBuf]) -> Options {
    let mut options =
        Options { is_trusted: true, allowances: Allowances::None, ..Options::new(HELPER_LIMITS, None) };
    options.build.includes = includes.into();
    options.build.is_unoptimized = true;
    options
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
            helpers.validator = Some(Box::new(ValidatorProgram::new(program)));
        }
        if let Some(program) = checker.context("the checker")? {
            helpers.checker = Some(Box::new(CheckerProgram::new(program, self.comparison)));
        }
        Ok(helpers)
    }
}
