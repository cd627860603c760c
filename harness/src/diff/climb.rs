//! Ever larger inputs, up to the schema's limits, for as long as the reference stays quick.

use std::time::{Duration, Instant};

use super::description::Diff;
use crate::check::{Case, RunMode};
use crate::input::variable::Role;
use crate::input::{Input, Random};
use crate::search::generate::Scale;

/// The bulk of the inputs have at most this many cells and elements, and fewer if the reference needs more
/// than [`USUAL_TIME`] for them.
pub(super) const USUAL_SIZE: usize = 500;
const USUAL_TIME: Duration = Duration::from_millis(20);
/// The climb ends at the first length for which the reference needs more than this.
const MOST_TIME: Duration = Duration::from_millis(500);

pub(super) struct Climb {
    /// The length of the next inputs' arrays, or the cells of their grids. `None` once it is over.
    next: Option<usize>,
    /// The greatest length that the schema allows.
    pub(super) top: usize,
    /// The greatest length so far.
    pub(super) reached: usize,
    /// The most cells and elements for the bulk of the inputs.
    pub(super) usual_size: usize,
    has_been_slow: bool,
}

impl Climb {
    pub(super) fn next_length(&self) -> Option<usize> {
        self.next
    }

    /// Whether [`usual_size`](Self::usual_size) may still grow.
    pub(super) fn is_among_usual_sizes(&self) -> bool {
        self.next.is_some() && !self.has_been_slow && self.usual_size < USUAL_SIZE
    }

    /// Moves on from a length whose largest input had that size, and took the reference at most that time.
    fn leave(&mut self, length: usize, size: usize, time: Duration) {
        /// A reference that takes exponential time is slow before this length, so the steps up to it are small.
        const DOUBLES_FROM: usize = 64;
        self.reached = length;
        self.has_been_slow |= time > USUAL_TIME;
        if !self.has_been_slow {
            self.usual_size =
                if length == self.top { USUAL_SIZE } else { size.clamp(self.usual_size, USUAL_SIZE) };
        }
        let next = if length < DOUBLES_FROM { length + 1 + length / 16 } else { 2 * length };
        self.next = (time <= MOST_TIME && length < self.top).then(|| next.min(self.top));
    }
}

impl Diff<'_> {
    pub(super) fn start_climb(&self) -> Climb {
        let schema = &self.puzzle.schema;
        let cells = schema.largest_grid(usize::MAX).map_or(0, |(rows, cols)| rows * cols);
        let top =
            schema.longest_list().max(cells).max(*schema.counts(Role::Cases).end()).min(Input::MOST_VALUES);
        Climb { next: Some(1), top, reached: 0, usual_size: 1, has_been_slow: false }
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
        let Some(length) = climb.next else { return Ok(vec![]) };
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
