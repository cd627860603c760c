//! The inputs of each step of a climb, timed on the reference.

use std::time::{Duration, Instant};

use super::climb::{Climb, MOST_TIME, USUAL_TIME};
use super::description::{Diff, ReferenceSource};
use crate::check::{Case, RunMode};
use crate::input::sorting::sort_by_number;
use crate::input::variable::Role;
use crate::input::{Input, Random};
use crate::search::generate::Scale;

/// A case with the reference's answer.
pub(super) struct Answered {
    pub(super) case: Case,
    pub(super) answer: String,
}

impl Diff<'_> {
    pub(super) fn start_climb(&self) -> Climb {
        let schema = &self.puzzle.schema;
        let cells = schema.largest_grid(usize::MAX).map_or(0, |(rows, cols)| rows * cols);
        let cases = *schema.counts(Role::Cases).end();
        Climb::up_to(schema.longest_list().max(cells).max(cases).min(Input::MOST_VALUES))
    }

    /// A random input whose arrays have about that length, or whose grid has about that many cells.
    pub(super) fn input_of_length(&self, length: usize, random: &mut Random) -> Option<Input> {
        let puzzle = &self.puzzle;
        match puzzle.schema.largest_grid(length) {
            Some((rows, cols)) if puzzle.schema.longest_list() < length || random.percent(50) => {
                puzzle.generate_at(puzzle.styles()[0], Scale::Grid(rows, cols), random)
            }
            _ => puzzle.generate_long(length, random),
        }
    }

    /// The inputs of one step: the larger half of what is drawn, the largest first.
    fn step_inputs(&self, length: usize, random: &mut Random) -> Vec<Input> {
        /// A step has inputs of about this many values in all.
        const VALUES: usize = 200_000;
        const FEWEST_INPUTS: usize = 2;
        const MOST_INPUTS: usize = 8;
        let count = (VALUES / length).clamp(FEWEST_INPUTS, MOST_INPUTS);
        let mut inputs: Vec<_> =
            (0..2 * count).filter_map(|_| self.input_of_length(length, random)).collect();
        sort_by_number(&mut inputs, &|input| -(input.elements() as i64));
        inputs.truncate(count);
        inputs
    }

    /// Takes one step, and returns its cases.
    pub(super) fn climb(&self, climb: &mut Climb, random: &mut Random) -> Result<Vec<Answered>, String> {
        let Some(length) = climb.next_length() else { return Ok(vec![]) };
        let mut answered = Vec::new();
        let mut size = length;
        let mut slowest = Duration::ZERO;
        for input in self.step_inputs(length, random) {
            let elements = input.elements();
            let case = self.puzzle.case(input);
            let Some((answer, mut time)) = self.timed_answer(&case)? else { continue };
            // The machine may have been busy, so the first slow answer is timed again.
            if time > USUAL_TIME
                && slowest <= USUAL_TIME
                && let Some((_, again)) = self.timed_answer(&case)?
            {
                time = time.min(again);
            }
            answered.push(Answered { case, answer });
            size = size.max(elements);
            slowest = slowest.max(time);
            if slowest > MOST_TIME {
                break;
            }
        }
        climb.leave(length, size, slowest);
        Ok(answered)
    }

    /// `None` if the case breaks the assumption.
    fn timed_answer(&self, case: &Case) -> Result<Option<(String, Duration)>, String> {
        let started = Instant::now();
        let Some(answer) = self.answer(&case.text, RunMode::Quick)? else { return Ok(None) };
        let time = match &self.reference {
            // Without the time for reading its arguments.
            ReferenceSource::Closure(reference) => reference.last_time(),
            ReferenceSource::BuiltIn | ReferenceSource::Missing => started.elapsed(),
        };
        Ok(Some((answer, time)))
    }
}
