//! Adds a user's own tests to a problem. They are legal, whatever its guesses say.

use std::path::Path;

use anyhow::{Context, ensure};
use gridiff_harness::check::same_words;

use super::listing::{OwnTest, OwnTests};
use crate::problem::headline::headline;
use crate::problem::loaded::Problem;
use crate::problem::stated::Prompted;

/// The reference is held to so many tests of at most so many bytes. A brute force need not finish the others.
const MOST_CHECKED: usize = 5;
const MOST_CHECKED_BYTES: usize = 4096;

impl Problem {
    /// They are tried first. Fails if the reference or the checker is at odds with one.
    pub(in crate::problem) fn add_tests(&mut self, own: &OwnTests) -> anyhow::Result<()> {
        for (rank, test) in own.tests.iter().enumerate() {
            self.hold_to_test(rank, test).with_context(|| test.place.clone())?;
        }
        self.keep_tests(&own.tests);
        Ok(())
    }

    /// For tests that only lie beside the problem, and so may be another's. What does not fit is left out, with a note.
    pub fn add_tests_beside(&mut self, place: &Path) {
        match self.fitting_tests(place) {
            Ok(tests) => self.keep_tests(&tests),
            Err(error) => {
                self.notes.push(format!("The tests in {} are left out: {error:#}.", place.display()));
            }
        }
    }

    fn fitting_tests(&mut self, place: &Path) -> anyhow::Result<Vec<OwnTest>> {
        let mut tests = OwnTests::read(place)?.tests;
        // Any other may be an input in doubt that `--out` has saved.
        tests.retain(|test| test.is_a_tools);
        let has_sample = self.has_sample_among(&tests)?;
        let mut fitting = Vec::new();
        let mut misfits = Vec::new();
        for test in tests {
            let read = self.read_own_test(test.input.as_bytes());
            match read.and_then(|_| self.hold_to_test(fitting.len(), &test)) {
                Ok(()) => fitting.push(test),
                Err(error) => misfits.push(format!("{}: {}", test.place, headline(&error))),
            }
        }
        let is_confirmed = misfits.is_empty() && (fitting.is_empty() || !self.puzzle.lacks_answers);
        ensure!(has_sample || is_confirmed, "none is a sample, and no reference confirms them");
        if let Some(first) = misfits.first() {
            self.notes.push(format!("Tests that do not fit are left out, {} in all. {first}", misfits.len()));
        }
        Ok(fitting)
    }

    /// Fails if one has a sample's input, but another output.
    fn has_sample_among(&self, tests: &[OwnTest]) -> anyhow::Result<bool> {
        let mut has_sample = false;
        for stated in &self.stated {
            for test in tests.iter().filter(|test| same_words(&stated.input, &test.input)) {
                let Some(output) = &test.output else { continue };
                let agrees = self.may_both_be_right(&stated.input, stated.output.trim_end(), output)?;
                ensure!(agrees, "{} has a sample's input, but another output", test.place);
                has_sample = true;
            }
        }
        Ok(has_sample)
    }

    /// `rank` is the number of shorter tests.
    fn hold_to_test(&self, rank: usize, test: &OwnTest) -> anyhow::Result<()> {
        if test.output.is_some() && rank < MOST_CHECKED && test.input.len() <= MOST_CHECKED_BYTES {
            self.hold_to_sample(&self.case_as_given(&test.input).text, test.output.as_deref())?;
        }
        Ok(())
    }

    fn keep_tests(&mut self, tests: &[OwnTest]) {
        let mut prompted = Vec::new();
        for test in tests {
            let case = self.case_as_given(&test.input);
            if self.samples.iter().any(|sample| same_words(&sample.text, &case.text)) {
                continue;
            }
            if let Some(output) = &test.output {
                prompted.push(self.add_stated(&case.text, output));
            }
            self.samples.push(case);
        }
        self.wrap_reference(|reference| Prompted::new(reference, prompted));
    }
}
