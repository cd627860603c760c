//! The inputs of each step of a climb, timed on the reference.

use std::time::{Duration, Instant};

use super::climb::{Climb, MOST_TIME, USUAL_TIME};
use super::description::Diff;
use crate::check::{Case, RunMode};
use crate::input::variable::Role;
use crate::input::{Input, Random};
use crate::search::generate::Scale;

impl Diff<'_> {
    pub(super) fn start_climb(&self) -> Climb {
        let schema = &self.puzzle.schema;
        let cells = schema.largest_grid(usize::MAX).map_or(0, |(rows, cols)| rows * cols);
        let top =
            schema.longest_list().max(cells).max(*schema.counts(Role::Cases).end()).min(Input::MOST_VALUES);
        Climb::up_to(top)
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

    /// Takes one step. Returns its cases, each with the reference's answer.
    pub(super) fn climb(
        &self,
        climb: &mut Climb,
        random: &mut Random,
    ) -> Result<Vec<(Case, String)>, String> {
        /// A step has inputs of about this many values in all.
        const VALUES: usize = 200_000;
        const DRAWS_PER_INPUT: usize = 2;
        let Some(length) = climb.next_length() else { return Ok(vec![]) };
        let count = (VALUES / length).clamp(2, 8);
        let draws = (0..DRAWS_PER_INPUT * count).filter_map(|_| self.input_of_length(length, random));
        let mut inputs: Vec<_> = draws.collect();
        inputs.sort_by_cached_key(|input| std::cmp::Reverse(input.elements()));
        inputs.truncate(count);
        let (mut answered, mut size, mut slowest) = (Vec::new(), 0, Duration::ZERO);
        for input in inputs {
            let elements = input.elements();
            let case = self.puzzle.case(input);
            let Some((answer, mut time)) = self.timed_answer(&case)? else { continue };
            if time > USUAL_TIME && slowest <= USUAL_TIME {
                // The machine may have been busy.
                time = self.timed_answer(&case)?.map_or(time, |again| again.1.min(time));
            }
            answered.push((case, answer));
            size = size.max(elements);
            slowest = slowest.max(time);
            if slowest > MOST_TIME {
                break;
            }
        }
        climb.leave(length, size.max(length), slowest);
        Ok(answered)
    }

    /// `None` if the case breaks the assumption.
    fn timed_answer(&self, case: &Case) -> Result<Option<(String, Duration)>, String> {
        let started = Instant::now();
        match self.puzzle.expected(&case.text, RunMode::Quick) {
            Ok(answer) => {
                let time = self.own_reference.as_ref().map_or(started.elapsed(), |own| own.last_time());
                Ok(Some((answer, time)))
            }
            Err(unusable) => super::report::unusable(unusable).map(|()| None),
        }
    }
}
