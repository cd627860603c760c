//! A checker or a validator that is a Python function. `shims/helper.py` calls it with the values that it names.

use std::path::Path;

use gridiff_harness::check::{Checker, Failure, Ruling, Signature, Validator, Validity, Verdict};
use gridiff_harness::input::{Input, Schema, Sizes};

use super::ending::{cause, last_words, run_to_exit};
use crate::language::{Role, helper_function};
use crate::problem::compare::Comparison;
use crate::problem::compare_json::is_json;
use crate::program::{Options, Program};

/// The first of each is the one that a skeleton has.
pub(crate) const CHECKER_NAMES: [&str; 2] = ["check", "checker"];
pub(crate) const VALIDATOR_NAMES: [&str; 4] = ["validate", "validator", "valid", "is_valid"];

const PYTHON_KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";

/// The names by which a function asks for the input's values, in their order.
pub(crate) fn parameters(schema: &Schema) -> Vec<String> {
    let names = match schema.callee() {
        Some(callee) if callee.class.is_some() => vec!["calls", "arguments"],
        Some(callee) => callee.names(),
        None => schema.value_names(),
    };
    let is_taken = |name: &str| {
        ["output", "expected"].contains(&name) || PYTHON_KEYWORDS.split(' ').any(|word| word == name)
    };
    names.into_iter().map(|name| if is_taken(name) { format!("{name}_") } else { name.into() }).collect()
}

/// What the function made of its arguments.
enum Reply {
    Accepts,
    Rejects(Failure),
    /// It raised an error that a malformed output may have caused.
    Stumbles(String),
    Fails(String),
}

pub(super) struct HelperFunction {
    program: Program,
    schema: Schema,
}

impl HelperFunction {
    /// `None` if the file has no such function, and so is a whole program.
    pub(super) fn build(
        path: &Path,
        names: &[&str],
        schema: &Schema,
        options: &Options,
    ) -> anyhow::Result<Option<Self>> {
        let Some(name) = helper_function(path, names)? else { return Ok(None) };
        let mut options = options.clone();
        options.build.role = Role::Helper(name);
        Ok(Some(Self { program: Program::from_file(path, &options)?, schema: schema.clone() }))
    }

    fn read(&self, text: &str) -> Option<Input> {
        self.schema.read(text.as_bytes(), Sizes::Judge).ok()
    }

    /// The members of a JSON object. It has only the text if the schema does not read that.
    fn values_of(&self, text: &str, input: Option<&Input>) -> Vec<String> {
        let mut members = vec![format!("\"input\":{}", serde_json::Value::from(text))];
        let Some(input) = input else { return members };
        let values = match self.schema.callee() {
            Some(_) => self.schema.write(input).lines().map(String::from).collect(),
            None => self.schema.values_as_json(input),
        };
        members.extend(
            parameters(&self.schema).iter().zip(values).map(|(name, value)| format!("\"{name}\":{value}")),
        );
        members
    }

    /// Each of the outputs has its parameter's name.
    fn call(&self, text: &str, input: Option<&Input>, outputs: &[(&str, Option<&str>)]) -> Reply {
        let mut members = self.values_of(text, input);
        let mut as_text = Vec::new();
        for &(name, output) in outputs {
            let value = match output {
                None => serde_json::Value::Null.to_string(),
                Some(json) if self.schema.callee().is_some() && is_json(json) => json.into(),
                Some(text) => {
                    as_text.push(name);
                    serde_json::Value::from(text).to_string()
                }
            };
            members.push(format!("\"{name}\":{value}"));
        }
        members.push(format!("\"outputs as text\":{as_text:?}"));
        let (run, status) = match run_to_exit(&self.program, &format!("{{{}}}", members.join(",")), &[]) {
            Ok(ended) => ended,
            Err(cause) => return Reply::Fails(cause),
        };
        let said = format!("{}: {}", self.program.name(), last_words(&run));
        match status.code() {
            _ if self.program.crash_report(&run).is_some() => Reply::Fails(cause(&self.program, &run)),
            Some(0) => Reply::Accepts,
            Some(1) => Reply::Rejects(Failure::new(Verdict::WrongAnswer, said)),
            Some(2) => Reply::Rejects(Failure::new(Verdict::BadOutput, said)),
            Some(9) => Reply::Stumbles(said),
            _ => Reply::Fails(said),
        }
    }
}

impl Validator for HelperFunction {
    fn validate(&self, text: &str) -> Validity {
        let input = self.read(text);
        // Only the user's own inputs are outside the schema.
        if !self.schema.is_opaque() && input.is_none() {
            return Validity::Valid;
        }
        match self.call(text, input.as_ref(), &[]) {
            Reply::Accepts => Validity::Valid,
            Reply::Rejects(failure) => {
                Validity::Invalid(format!("the validator refuses it: {}", failure.detail))
            }
            Reply::Stumbles(cause) | Reply::Fails(cause) => Validity::Unknown(cause),
        }
    }
}

pub(super) struct CheckerFunction {
    pub(super) function: HelperFunction,
    /// Knows the outputs that are right without asking.
    pub(super) comparison: Comparison,
}

impl Checker for CheckerFunction {
    fn judge(&self, text: &str, expected: &str, got: &str) -> Ruling {
        let known = if expected.is_empty() { None } else { Some(expected) };
        let input = self.function.read(text);
        let ask = |output| {
            self.function.call(text, input.as_ref(), &[("output", Some(output)), ("expected", known)])
        };
        let failure = match ask(got) {
            Reply::Accepts => return Ruling::Accepted,
            Reply::Fails(cause) => return Ruling::Unknown(cause),
            Reply::Rejects(failure) => failure,
            Reply::Stumbles(cause) if known.is_some() => Failure::new(Verdict::BadOutput, cause),
            Reply::Stumbles(cause) => Failure::new(Verdict::BadOutput, cause).signed(Signature::Unparsed),
        };
        match known.map(ask) {
            None | Some(Reply::Accepts) => Ruling::Rejected(failure),
            Some(Reply::Rejects(Failure { detail, .. }) | Reply::Stumbles(detail) | Reply::Fails(detail)) => {
                Ruling::Unknown(format!("it does not accept the right answer either: {detail}"))
            }
        }
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        self.comparison.is_same_answer(expected, got)
    }

    fn needs_answer(&self) -> bool {
        false
    }
}
