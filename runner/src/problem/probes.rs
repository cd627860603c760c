//! Tries the reference on a few small inputs before a hunt relies on it.

use std::time::{Duration, Instant};

use anyhow::ensure;
use gridiff_harness::check::{Puzzle, RunMode};
use gridiff_harness::input::Random;

use super::loaded::Problem;

impl Problem {
    /// Fails unless something gives the right answers.
    pub fn ensure_has_reference(&self) -> anyhow::Result<()> {
        ensure!(
            !self.puzzle.lacks_answers,
            "name a solution that you trust: with --reference, or as `reference = \"brute.py\"` in a puzzle file"
        );
        Ok(())
    }
    /// Fails if the reference prints nothing on any input, since every solution would then be judged by that.
    pub fn ensure_reference_answers(&self) -> anyhow::Result<()> {
        const MOST_PROBES: usize = 300;
        const PATIENCE: Duration = Duration::from_secs(2);
        if self.sources.references.is_empty() || self.sources.checker.is_some() {
            return Ok(());
        }
        let started = Instant::now();
        let mut silent_runs = 0;
        let own_tests = self.tests.iter().flat_map(|tests| tests.fixed.iter().cloned());
        let samples = self.samples.iter().map(|sample| sample.text.clone());
        let generated = self.generator.iter().flat_map(|generator| generator.generate(1));
        for text in samples.chain(generated).chain(own_tests).chain(small_inputs(&self.puzzle, MOST_PROBES)) {
            match self.puzzle.expected(&text, RunMode::Quick) {
                Ok(answer) if answer.is_empty() => silent_runs += 1,
                Ok(_) => return Ok(()),
                // The search tells of an input that has no answer.
                Err(_) => {}
            }
            if started.elapsed() > PATIENCE {
                break;
            }
        }
        ensure!(
            silent_runs == 0,
            "the reference prints nothing, on each of the {silent_runs} inputs that were tried. It must write its answer \
             to standard output"
        );
        Ok(())
    }
}

/// The results of that many tries, which are the same each time.
pub(super) fn small_inputs<'a>(puzzle: &'a Puzzle, tries: usize) -> impl Iterator<Item = String> + 'a {
    /// The inputs take turns at so many sizes.
    const SIZES: usize = 30;
    const LEAST_SIZE: usize = 2;
    let mut random = Random::new(0);
    let tries = if puzzle.schema.is_opaque() { 0 } else { tries };
    let inputs =
        (0..tries).filter_map(move |turn| puzzle.generate_up_to(LEAST_SIZE + turn % SIZES, &mut random));
    inputs.map(|input| puzzle.write(&input))
}
