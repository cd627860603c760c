//! A puzzle from wherever it is described.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use gridiff_harness::check::{Case, Fault, Puzzle, Verdict};
use gridiff_harness::input::Sizes;
use gridiff_harness::search::Supply;
use gridiff_reader::Judge;

use super::answers::{Essentials, RightAnswers};
use super::compare::number;
use super::folder::Tests;
use super::guesses::Guesses;
use super::near_miss::NearMiss;
use super::sources::Sources;
use super::testlib;
use crate::files::{read_text, with_unix_lines};
use crate::language::is_on_path;
use crate::program::Options;

const MOST_INPUT_BYTES: u64 = 64 << 20;

/// A puzzle, with the tests that came with it.
pub struct Problem {
    /// The puzzle.
    pub puzzle: Puzzle<'static>,
    /// A problem folder's own sources of inputs.
    pub tests: Option<Tests>,
    /// What the user should know about it.
    pub notes: Vec<String>,
    /// The statement's samples, to be tried first.
    pub samples: Vec<Case>,
    pub(crate) guesses: Guesses,
    /// `None` if nothing says how many answers are right.
    pub(crate) answers: Option<RightAnswers>,
    pub(crate) essentials: Essentials,
    /// The outputs that the samples state.
    pub(crate) sample_outputs: Vec<String>,
    /// Whether a sample was too much for the reference.
    pub(crate) has_slow_sample: bool,
    pub(crate) sources: Sources,
    pub(crate) options: Options,
}

impl From<Puzzle<'static>> for Problem {
    fn from(puzzle: Puzzle<'static>) -> Self {
        let options = Options::new(puzzle.limits, puzzle.files.clone());
        Self {
            puzzle,
            tests: None,
            notes: vec![],
            samples: vec![],
            guesses: Guesses::default(),
            answers: None,
            essentials: Essentials::default(),
            sample_outputs: vec![],
            has_slow_sample: false,
            sources: Sources::default(),
            options,
        }
    }
}

impl Problem {
    /// The same problem, with the answers of this program.
    pub fn with_reference(mut self, path: &Path) -> anyhow::Result<Self> {
        self.puzzle.reference = Box::new(testlib::reference(path, self.options()).context("the reference")?);
        self.sources.reference = Some(path.into());
        Ok(self)
    }

    /// How its judge builds and limits a solution.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// Its [`notes`](Self::notes), and what has gone wrong with its generators since.
    pub fn notes_so_far(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        if let Some(failure) = self.tests.as_ref().and_then(Tests::first_failure) {
            notes.push(failure.into());
        }
        notes
    }

    /// The statement's sentences that the schema lacks, so that an input may break them.
    pub fn unread(&self) -> Vec<&str> {
        self.guesses.unread.iter().map(|doubt| &*doubt.sentence).collect()
    }

    /// The first of those, or of our own guesses, that no validator makes up for.
    pub fn first_doubt(&self) -> Option<&str> {
        if self.puzzle.validator.is_some() {
            return None;
        }
        Some(&self.guesses.doubts().next()?.sentence)
    }

    /// The limits that may be narrower than the judge's.
    pub fn guessed_limits(&self) -> &[String] {
        &self.guesses.limits
    }

    /// Whether several answers are right, and nothing can tell which.
    pub fn lacks_checker(&self) -> bool {
        self.answers == Some(RightAnswers::Several) && self.sources.checker.is_none()
    }

    /// A quicker interpreter for this solution, if its judge offers one and this machine has it too.
    pub fn quicker_interpreter(&self, solution: &Path) -> Option<&'static str> {
        const PYPY: &str = "pypy3";
        let is_python = solution.extension().is_some_and(|extension| extension == "py");
        let is_offered = self.options.build.judge.is_some_and(Judge::offers_pypy);
        if is_python && is_offered && is_on_path(PYPY) { Some(PYPY) } else { None }
    }

    /// Whether it is a folder's problem that has no input.
    pub fn has_no_input(&self) -> bool {
        self.tests.as_ref().is_some_and(Tests::is_only_the_empty_input)
    }

    /// `None` if the outputs are far apart, or if the problem's own rules or checker have the last word.
    pub(super) fn near_miss(&self, expected: &str, got: &str) -> Option<NearMiss> {
        if !self.has_open_rules() {
            return None;
        }
        if self.puzzle.schema.argument_names().is_none() {
            return NearMiss::in_text(self.sources.comparison, expected, got);
        }
        NearMiss::in_json(expected, got)
    }

    /// Whether the keys of a puzzle file say how outputs are compared.
    pub(super) fn has_open_rules(&self) -> bool {
        self.puzzle.expertise.statement.is_none() && self.sources.checker.is_none() && self.tests.is_none()
    }

    /// What a fault rests on, if that is the user's own to change: a validator, or a key left at its default.
    pub fn advice_on(&self, Fault { case, expected, failure }: &Fault) -> Option<String> {
        if self.tests.as_ref().is_some_and(|tests| case.input.is_some() && !tests.fixed.contains(&case.text))
        {
            return Some("The folder's validator accepts this input.".into());
        }
        if failure.verdict != Verdict::WrongAnswer
            || !self.has_open_rules()
            || self.sources.statement.is_some()
        {
            return None;
        }
        match self.near_miss(expected, &failure.printed) {
            Some(NearMiss::WholeNumbers) => None,
            Some(miss) => Some(format!("{} Then the puzzle file needs {} too.", miss.question(), miss.key())),
            None if self.answers.is_none() && !is_plain(expected) && !is_plain(&failure.printed) => Some(
                "Are several answers right? Then the puzzle file needs a checker, as in `checker = \"checker.py\"`.".into(),
            ),
            None => None,
        }
    }

    /// The same problem, with its generators' seeds drawn from this one.
    pub fn seeded(mut self, seed: u64) -> Self {
        if let Some(tests) = &mut self.tests {
            tests.seed = seed;
        }
        self
    }

    /// Its own tests, if it has any.
    pub fn supply(&self) -> Option<&dyn Supply> {
        self.tests.as_ref().map(|tests| tests as _)
    }

    /// Reads a user's input. A folder's schema is only a guess, so there the validator alone can refuse it.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> anyhow::Result<Case> {
        let Some(tests) = &self.tests else { return Ok(self.puzzle.case(self.puzzle.read(source, sizes)?)) };
        let text = read_text(source, MOST_INPUT_BYTES).context("cannot read the input")?;
        let case = tests.case_of(with_unix_lines(text.trim_end()));
        match case.input {
            Some(input) => Ok(self.puzzle.case(input)),
            None => Ok(case),
        }
    }

    /// Reads a test that the user vouches for. No guess of ours refuses it: it is then run as it is.
    pub fn read_own_test(&self, source: impl Read) -> anyhow::Result<Case> {
        if self.guesses.limits.is_empty() && self.guesses.assumed.is_empty() {
            return self.read(source, Sizes::Judge);
        }
        let text = read_text(source, MOST_INPUT_BYTES).context("cannot read the input")?;
        ensure!(!text.trim().is_empty(), "it is empty");
        let case = match self.read(text.as_bytes(), Sizes::Judge) {
            Ok(case) => case,
            Err(_) => Case { text: with_unix_lines(text.trim_end()), input: None },
        };
        Ok(self.with_blanks_of(&text, case))
    }

    /// Under a schema that is only assumed, a judge's own input keeps the blanks that the schema would not write.
    pub(super) fn with_blanks_of(&self, given: &str, case: Case) -> Case {
        let is_function = self.puzzle.schema.argument_names().is_some();
        if self.guesses.assumed.is_empty() || is_function {
            return case;
        }
        let given: String = given.trim().lines().flat_map(|line| [line.trim(), "\n"]).collect();
        let has_same_words = given.split_ascii_whitespace().eq(case.text.split_ascii_whitespace());
        if !has_same_words || given.trim() == case.text.trim() {
            return case;
        }
        Case { text: given, input: None }
    }
}

/// Whether the output is a number or a verdict, and so hardly one of several right answers.
fn is_plain(output: &str) -> bool {
    let output = output.trim().to_lowercase();
    number(&output).is_some() || ["yes", "no", "true", "false", "null"].contains(&&*output)
}
