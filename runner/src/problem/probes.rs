//! Tries the reference and the checker on a few small inputs before a hunt relies on them.

use std::time::{Duration, Instant};

use anyhow::ensure;
use gridiff_harness::check::{Puzzle, Ruling, RunMode};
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
        for text in self.probes(MOST_PROBES) {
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

    /// Fails if the checker accepts nonsense on each input, as one does that only prints its verdict.
    pub fn ensure_checker_rejects(&self) -> anyhow::Result<()> {
        const PROBES: usize = 20;
        /// A function's result is JSON.
        const NONSENSE: &str = "\"?nonsense?\"";
        let Some(checker) = &self.puzzle.checker else { return Ok(()) };
        let mut accepted = 0;
        for text in self.probes(PROBES).take(PROBES) {
            let Ok(expected) = self.puzzle.expected(&text, RunMode::Quick) else { continue };
            // One that cannot verify a "No" takes anything but "Yes" for that.
            let after_first_word =
                format!("{}\n{NONSENSE}", expected.split_whitespace().next().unwrap_or_default());
            for output in [NONSENSE, &after_first_word] {
                if !matches!(checker.judge(&text, &expected, output), Ruling::Accepted) {
                    return Ok(());
                }
            }
            accepted += 1;
        }
        ensure!(
            accepted == 0,
            "the checker accepts the output {NONSENSE}, on each of the {accepted} inputs that were tried. To reject \
             one, a function must fail an assertion or return False, and a program must end with status 1"
        );
        Ok(())
    }

    /// The problem's own inputs, and then the results of that many tries.
    fn probes(&self, tries: usize) -> impl Iterator<Item = String> {
        let own_tests = self.tests.iter().flat_map(|tests| tests.fixed.iter().cloned());
        let samples = self.samples.iter().map(|sample| sample.text.clone());
        let generated = self.generator.iter().flat_map(|generator| generator.generate(1));
        samples.chain(generated).chain(own_tests).chain(small_inputs(&self.puzzle, tries))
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
