//! Reads an input that a user or a statement gives, without holding our own guesses against it.

use std::io::Read;

use anyhow::{Context, ensure};
use gridiff_harness::check::Case;
use gridiff_harness::input::{Callee, Sizes};

use super::loaded::Problem;
use crate::files::{read_text, with_unix_lines};

const MOST_INPUT_BYTES: u64 = 64 << 20;

impl Problem {
    /// Reads a user's input. A folder's schema is only a guess, so there the validator alone can refuse it.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> anyhow::Result<Case> {
        if self.puzzle.schema.callee().is_some() {
            return self.read_calls(&read_input(source)?, sizes);
        }
        let Some(tests) = &self.tests else { return Ok(self.puzzle.case(self.puzzle.read(source, sizes)?)) };
        let text = read_input(source)?;
        let case = tests.case_of(with_unix_lines(text.trim_end()));
        match case.input {
            Some(input) => Ok(self.puzzle.case(input)),
            None => Ok(case),
        }
    }

    /// One call, or several for one process to answer in turn, with each argument on one line. Those cannot be shrunk.
    fn read_calls(&self, text: &str, sizes: Sizes) -> anyhow::Result<Case> {
        let error = match self.puzzle.read(text.as_bytes(), sizes) {
            Ok(input) => return Ok(self.puzzle.case(input)),
            Err(error) => error,
        };
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let lines_per_call = self.puzzle.schema.callee().map_or(1, Callee::lines);
        let mut calls = String::new();
        for call in lines.chunks(lines_per_call) {
            let Ok(input) = self.puzzle.read(call.join("\n").as_bytes(), sizes) else {
                return Err(error.into());
            };
            calls += &self.puzzle.write(&input);
        }
        if calls.is_empty() { Err(error.into()) } else { Ok(Case { text: calls, input: None }) }
    }

    /// Reads a test that the user vouches for. No guess of ours refuses it: it is then run as it is.
    pub fn read_own_test(&self, source: impl Read) -> anyhow::Result<Case> {
        if !self.guesses.may_be_too_narrow() && self.guesses.assumed.is_empty() {
            return self.read(source, Sizes::Judge);
        }
        let text = read_input(source)?;
        ensure!(!text.trim().is_empty(), "it is empty");
        Ok(self.case_as_given(&text))
    }

    /// A legal input, with its values if the schema reads it.
    pub(super) fn case_as_given(&self, text: &str) -> Case {
        let case = match self.read(text.as_bytes(), Sizes::Judge) {
            Ok(case) => case,
            Err(_) => Case { text: with_unix_lines(text.trim_end()), input: None },
        };
        self.with_blanks_of(text, case)
    }

    /// Under a schema that is only assumed, a judge's own input keeps the blanks that the schema would not write.
    pub(super) fn with_blanks_of(&self, given: &str, case: Case) -> Case {
        let is_function = self.puzzle.schema.callee().is_some();
        if self.guesses.assumed.is_empty() || is_function {
            return case;
        }
        let given: String = given.trim().lines().flat_map(|line| [line.trim(), "\n"]).collect();
        let has_same_words = given.split_ascii_whitespace().eq(case.text.split_ascii_whitespace());
        let differs_in_blanks = has_same_words && given.trim() != case.text.trim();
        if differs_in_blanks { Case { text: given, input: None } } else { case }
    }
}

fn read_input(source: impl Read) -> anyhow::Result<String> {
    read_text(source, MOST_INPUT_BYTES).context("cannot read the input")
}
