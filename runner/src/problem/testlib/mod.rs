//! A problem's own programs: reference, validator and checker, the last two by testlib's conventions.

mod checker;
mod ending;
mod function;
mod validator;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::{Checker, Limits, Validator};
use gridiff_harness::input::Schema;
use gridiff_reader::Allowances;

use self::checker::CheckerProgram;
pub(super) use self::function::{CHECKER_NAMES, VALIDATOR_NAMES, parameters};
use self::function::{CheckerFunction, HelperFunction};
use self::validator::ValidatorProgram;
use crate::language::{Role, helper_function};
use crate::problem::compare::Comparison;
use crate::problem::order::ListOrder;
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::program::{Options, Program};

/// Validators, checkers and generators are not what is being judged.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory_mb: 2048 };

/// A brute force may be wasteful.
const LEAST_REFERENCE_MEMORY_MB: u64 = 1024;

/// Options for a helper, which may include headers from these folders.
pub(super) fn helper_options(includes: &[PathBuf]) -> Options {
    let mut options = Options { allowances: Allowances::None, ..Options::new(HELPER_LIMITS, None) };
    options.build.is_trusted = true;
    options.build.includes = includes.into();
    options.build.is_unoptimized = true;
    options
}

/// A brute force gets plenty of memory, but only so much time: a larger input is simply left out.
pub(super) fn reference_options(mut options: Options) -> Options {
    options.limits.memory_mb = options.limits.memory_mb.max(LEAST_REFERENCE_MEMORY_MB);
    options.build.is_trusted = true;
    if let Role::Function(call) = &mut options.build.role {
        call.may_work_in_place = true;
    }
    Options { allowances: Allowances::TimeAndMemory, ..options.with_long_output() }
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
    pub(super) fn build_helpers(&self, schema: &Schema) -> anyhow::Result<Helpers> {
        let (validator, checker) = both(|| self.build_validator(schema), || self.build_checker(schema));
        Ok(Helpers {
            validator: validator.context("the validator")?,
            checker: checker.context("the checker")?,
        })
    }

    fn build_validator(&self, schema: &Schema) -> anyhow::Result<Option<Box<dyn Validator>>> {
        let Some(path) = &self.validator else { return Ok(None) };
        let options = helper_options(&self.includes);
        Ok(Some(match HelperFunction::build(path, &VALIDATOR_NAMES, schema, &options)? {
            Some(function) => Box::new(function),
            None => Box::new(ValidatorProgram::new(Program::from_file(path, &options)?)),
        }))
    }

    fn build_checker(&self, schema: &Schema) -> anyhow::Result<Option<Box<dyn Checker>>> {
        let Some(path) = &self.checker else { return Ok(None) };
        let options = helper_options(&self.includes);
        // Which orders are right is the checker's to say.
        let comparison = Comparison { order: ListOrder::Exact, ..self.comparison };
        Ok(Some(match HelperFunction::build(path, &CHECKER_NAMES, schema, &options)? {
            Some(function) => Box::new(CheckerFunction { function, comparison }),
            None => {
                let program = Program::from_file(path, &options)?;
                Box::new(CheckerProgram::new(program, comparison, !self.lacks_reference))
            }
        }))
    }

    /// The validator or the checker, if one is a function, which only gridiff can call.
    pub(crate) fn helper_function(&self) -> anyhow::Result<Option<&Path>> {
        for (path, names) in [(&self.validator, &VALIDATOR_NAMES[..]), (&self.checker, &CHECKER_NAMES)] {
            if let Some(path) = path
                && helper_function(path, names)?.is_some()
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}
