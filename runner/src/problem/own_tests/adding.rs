//! Adds a user's own tests to a problem. They are legal, whatever its schema says.

use anyhow::Context;
use gridiff_harness::check::same_words;
use gridiff_harness::input::Sizes;

use super::listing::OwnTests;
use crate::problem::loaded::Problem;
use crate::problem::stated::Prompted;

/// The reference is held to so many tests of at most so many bytes. A brute force need not finish the others.
const MOST_CHECKED: usize = 5;
const MOST_CHECKED_BYTES: usize = 4096;

impl Problem {
    /// They are tried first. Fails if the reference or the checker is at odds with one.
    pub(in crate::problem) fn add_tests(&mut self, own: &OwnTests) -> anyhow::Result<()> {
        let mut prompted = Vec::new();
        for (index, test) in own.tests.iter().enumerate() {
            if self.samples.iter().any(|sample| same_words(&sample.text, &test.input)) {
                continue;
            }
            let case = self.case_as_given(&test.input);
            if let Some(output) = &test.output {
                if index < MOST_CHECKED && test.input.len() <= MOST_CHECKED_BYTES {
                    self.hold_to_sample(&case.text, Some(output)).with_context(|| test.place.clone())?;
                }
                prompted.push(self.add_stated(&case.text, output));
            }
            self.samples.push(case);
        }
        self.wrap_reference(|reference| Prompted::new(reference, prompted));
        Ok(())
    }

    /// For tests that only lie beside the problem, and so may be another's. Those are left out, with a note.
    pub fn add_tests_if_its_own(&mut self, own: &OwnTests) -> anyhow::Result<()> {
        let is_sample = |input: &str| self.samples.iter().any(|sample| same_words(&sample.text, input));
        let is_confirmed = |input: &str, output: Option<&str>| {
            self.puzzle.read(input.as_bytes(), Sizes::Judge).is_ok()
                && !self.puzzle.lacks_answers
                && self.hold_to_sample(input, output).is_ok()
        };
        let mut tests = own.tests.iter();
        if tests.clone().any(|test| is_sample(&test.input))
            || tests.by_ref().take(MOST_CHECKED).all(|test| is_confirmed(&test.input, test.output.as_deref()))
        {
            return self.add_tests(own);
        }
        self.notes.push(format!(
            "The tests in {} are left out, since nothing shows that they are this problem's: none is a sample.",
            own.path.display()
        ));
        Ok(())
    }
}
