//! Signs that an input breaks a promise. None is a reason for doubt, but each makes a doubt likelier to be true.

use std::sync::OnceLock;

use gridiff_harness::check::{Fault, Outcome, Subject};
use gridiff_harness::input::Column;

use super::likeness::SharedTraits;
use super::loaded::Problem;
use super::testlib;
use crate::program::Program;

/// The weight of a sign that counts for more than all lost traits together.
const STRONG: u32 = 1 << 12;

pub(super) struct IllegalitySigns<'a> {
    problem: &'a Problem,
    /// Those of the samples.
    shared_traits: OnceLock<SharedTraits>,
    sanitized_reference: OnceLock<Option<Program>>,
}

impl<'a> IllegalitySigns<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        Self { problem, shared_traits: OnceLock::new(), sanitized_reference: OnceLock::new() }
    }

    /// The weight of those that the fault shows. This runs the reference under sanitizers.
    pub(super) fn weigh(&self, fault: &Fault, columns: &[Column]) -> u32 {
        let mut weight = self.lost_traits(columns).min(STRONG - 1);
        if fault.expected.as_ref().is_some_and(|answer| self.is_denial_unlike_samples(answer)) {
            weight += STRONG;
        }
        let sanitized = self.sanitized_reference.get_or_init(|| build_sanitized_reference(self.problem));
        if let Some(reference) = sanitized
            && trips(reference, &fault.case.text)
        {
            weight += STRONG;
        }
        weight
    }

    fn lost_traits(&self, columns: &[Column]) -> u32 {
        let samples = self.problem.samples.iter().filter_map(|sample| sample.input.as_ref());
        self.shared_traits
            .get_or_init(|| SharedTraits::of(&self.problem.puzzle.schema, samples))
            .lost_in(columns) as u32
    }

    /// Whether the output says that there is no answer, which no sample's does.
    fn is_denial_unlike_samples(&self, output: &str) -> bool {
        let denies = |output: &str| self.problem.essentials.denials_in(output) > 0;
        denies(output) && !self.problem.stated.iter().any(|stated| denies(&stated.output))
    }
}

/// `None` also if it trips on a sample, and so tells nothing about an input.
fn build_sanitized_reference(problem: &Problem) -> Option<Program> {
    let options = testlib::reference_options(problem.options());
    let path = problem.sources.reference()?;
    // Without the build, doubtful faults are only ranked less well. No verdict rests on it.
    let Ok(Some(program)) = Program::sanitized(path, &options) else { return None };
    if problem.samples.iter().any(|sample| trips(&program, &sample.text)) {
        return None;
    }
    Some(program)
}

fn trips(sanitized: &Program, text: &str) -> bool {
    matches!(sanitized.run(text), Outcome::Failed(_))
}
