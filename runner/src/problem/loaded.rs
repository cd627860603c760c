//! A puzzle from wherever it is described.

use gridiff_harness::check::{Case, Puzzle};
use gridiff_harness::search::Supply;
use std::path::Path;
use std::sync::Arc;

use super::answers::{Essentials, RightAnswers};
use super::folder::Tests;
use super::generator::Generator;
use super::guesses::Guesses;
use super::references::FurtherReferences;
use super::sources::Sources;
use super::stated::Stated;
use crate::language::is_on_path;
use crate::program::Options;

/// A puzzle, with the tests that came with it.
pub struct Problem {
    /// The puzzle.
    pub puzzle: Puzzle<'static>,
    /// A problem folder's own sources of inputs.
    pub tests: Option<Tests>,
    /// The user's, which takes the place of those.
    pub generator: Option<Generator>,
    /// What the user should know about it.
    pub notes: Vec<String>,
    /// The statement's samples and the user's own tests, to be tried first.
    pub samples: Vec<Case>,
    pub(crate) guesses: Guesses,
    /// `None` if nothing says how many answers are right.
    pub(crate) answers: Option<RightAnswers>,
    pub(crate) essentials: Essentials,
    /// The samples that state their outputs.
    pub(crate) stated: Vec<Stated>,
    /// Whether the blocks of an input are test cases, each of which has its own answer.
    pub(crate) has_test_cases: bool,
    pub(crate) further_references: Option<Arc<FurtherReferences>>,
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
            generator: None,
            stated: vec![],
            has_test_cases: false,
            further_references: None,
            has_slow_sample: false,
            sources: Sources::default(),
            options,
        }
    }
}

impl Problem {
    /// How its judge builds and limits a solution.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// Its [`notes`](Self::notes), and what has gone wrong with its generators since.
    pub fn notes_so_far(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        notes.extend(self.tests.as_ref().and_then(Tests::first_failure).map(String::from));
        notes.extend(self.generator.as_ref().and_then(Generator::first_failure).map(String::from));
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

    /// Sentences on the legal inputs that the schema leaves out.
    pub fn omissions(&self) -> &[String] {
        &self.guesses.omissions
    }

    /// Whether several answers are right, and nothing can tell which.
    pub fn lacks_checker(&self) -> bool {
        self.answers == Some(RightAnswers::Several) && self.sources.checker.is_none()
    }

    /// A quicker interpreter for this solution, if its judge offers one and this machine has it too.
    pub fn quicker_interpreter(&self, solution: &Path) -> Option<&'static str> {
        const PYPY: &str = "pypy3";
        let is_python = solution.extension().is_some_and(|extension| extension == "py");
        let is_offered = self.options.build.environment().offers_pypy;
        if is_python && is_offered && is_on_path(PYPY) { Some(PYPY) } else { None }
    }

    /// Whether it is a folder's problem that has no input.
    pub fn has_no_input(&self) -> bool {
        self.tests.as_ref().is_some_and(Tests::is_only_the_empty_input)
    }

    /// The same problem, with its generators' seeds drawn from this one.
    pub fn seeded(mut self, seed: u64) -> Self {
        if let Some(tests) = &mut self.tests {
            tests.seed = seed;
        }
        if let Some(generator) = &mut self.generator {
            generator.seed = seed;
        }
        self
    }

    /// Its generator or its own tests, if it has any.
    pub fn supply(&self) -> Option<&dyn Supply> {
        match &self.generator {
            Some(generator) => Some(generator),
            None => self.tests.as_ref().map(|tests| tests as _),
        }
    }

    /// Whether a search tries only what the user's generator makes, so that our guesses rule nothing out or in.
    pub fn rests_on_generator(&self) -> bool {
        self.generator.as_ref().is_some_and(Supply::stands_alone)
    }
}
