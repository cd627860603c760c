//! A puzzle from wherever it is described.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use gridiff_harness::check::{Case, Checker, Fault, Puzzle, Verdict};
use gridiff_harness::input::Sizes;
use gridiff_harness::search::Supply;

use super::answers::{Answers, Existence};
use super::compare::{ANOTHER_ANSWER, may_be_another_answer};
use super::compare_json;
use super::folder::Tests;
use super::sources::Sources;
use super::testlib;
use crate::files::{read_text, with_unix_lines};
use crate::program::Options;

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
    /// The statement's constraints that the schema lacks, so that an input may break them.
    pub unread: Vec<String>,
    /// `None` if nothing says how many answers are right.
    pub(crate) answers: Option<Answers>,
    /// What the reference prints on each sample that it answers.
    pub(crate) sample_answers: Vec<(String, String)>,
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
            unread: vec![],
            answers: None,
            sample_answers: vec![],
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
        self.notes
            .iter()
            .chain(self.tests.iter().filter_map(|tests| tests.first_failure.get()))
            .cloned()
            .collect()
    }

    /// Why the problem's real judge may not count this as a fault.
    pub fn doubt_about(&self, fault: &Fault) -> Option<&'static str> {
        if let Some(tests) = &self.tests {
            let is_ours = fault.case.input.is_some() && !tests.fixed.contains(&fault.case.text);
            return is_ours.then_some(
                "The folder's validator accepts this input. Check that the statement allows it too.",
            );
        }
        let is_compared = self.puzzle.expertise.statement.is_none() && self.sources.checker.is_none();
        let (expected, got) = (&fault.expected, &fault.failure.printed);
        let doubt = match self.answers {
            Some(Answers::Several) => Existence.is_same_answer(expected, got).then_some(ANOTHER_ANSWER),
            _ if self.puzzle.schema.argument_names().is_some() => compare_json::doubt(expected, got),
            Some(Answers::One) => self.sources.comparison.near_miss(expected, got),
            None => (self.sources.comparison.near_miss(expected, got))
                .or(may_be_another_answer(expected, got).then_some(ANOTHER_ANSWER)),
        };
        doubt.filter(|_| is_compared && fault.failure.verdict == Verdict::WrongAnswer)
    }

    /// The same problem, with its generators' seeds drawn from this one.
    pub fn seeded(mut self, seed: u64) -> Self {
        self.tests.iter_mut().for_each(|tests| tests.seed = seed);
        self
    }

    /// Its own tests, if it has any.
    pub fn supply(&self) -> Option<&dyn Supply> {
        self.tests.as_ref().map(|tests| tests as _)
    }

    /// Reads a user's input. A folder's schema is only a guess, so there the validator alone can refuse it.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> anyhow::Result<Case> {
        read_case(&self.puzzle, self.tests.as_ref(), source, sizes)
    }
}

pub(crate) fn read_case(
    puzzle: &Puzzle,
    tests: Option<&Tests>,
    source: impl Read,
    sizes: Sizes,
) -> anyhow::Result<Case> {
    const MOST_BYTES: u64 = 64 << 20;
    let Some(tests) = tests else { return Ok(puzzle.case(puzzle.read(source, sizes)?)) };
    let text = read_text(source, MOST_BYTES).context("cannot read the input")?;
    let case = tests.case_of(with_unix_lines(text.trim_end()));
    Ok(case.input.clone().map_or(case, |input| puzzle.case(input)))
}
