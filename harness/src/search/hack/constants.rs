//! The numbers of a source, and their neighbours, as values and lengths. A special case, a block size or an
//! "infinity" that is too small shows only on such an input.

use std::ops::RangeBounds;

use crate::check::Puzzle;
use crate::input::complete::Gap;
use crate::input::expr::VarId;
use crate::input::{Grid, Input, Random, Schema};
use crate::search::generate::{Scale, Steering};

/// The generator comes by numbers up to this on its own.
const COMMON: i64 = 3;

/// For all that is not chosen.
const SCALE: Scale = Scale::UpTo(5);

/// A number that a variable can have.
#[derive(Clone, Copy)]
struct Fit {
    var: VarId,
    value: i64,
}

pub(crate) struct Constants<'a> {
    puzzle: &'a Puzzle<'a>,
    numbers: Vec<i64>,
    values: Vec<Fit>,
    /// The shortest first.
    lengths: Vec<Fit>,
}

impl<'a> Constants<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle<'a>, constants: &[u64]) -> Self {
        let mut numbers = Vec::new();
        for constant in constants.iter().filter_map(|&constant| i64::try_from(constant).ok()) {
            if constant > COMMON {
                numbers.extend([constant, constant - 1, constant.saturating_add(1), -constant]);
            }
        }
        let schema = puzzle.narrowest_schema();
        let mut values = Vec::new();
        let mut lengths = Vec::new();
        for &value in &numbers {
            for var in schema.ids() {
                let variable = &schema[var];
                let span = variable.alphabet.span();
                // A value above the span may be a sum of two within it.
                let is_in_reach = span.contains(value) || (!variable.is_length() && span.contains(value / 2));
                if variable.is_length() && is_in_reach && value > 0 {
                    lengths.push(Fit { var, value });
                } else if variable.has_plain_numbers() && is_in_reach {
                    values.push(Fit { var, value });
                }
            }
        }
        lengths.sort_by_key(|fit| fit.value);
        Self { puzzle, numbers, values, lengths }
    }

    pub(crate) fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    /// Those of the numbers in this range that a length can be. `None` if there are none.
    pub(crate) fn lengths(&self, range: impl RangeBounds<i64>) -> Option<Lengths<'a>> {
        let fits: Vec<_> = self.lengths.iter().copied().filter(|fit| range.contains(&fit.value)).collect();
        let longest = fits.last()?.value;
        let weights = fits.into_iter().map(|fit| (fit, (longest / fit.value).isqrt() as usize)).collect();
        Some(Lengths { puzzle: self.puzzle, weights })
    }

    /// A small input in which one of the numbers stands out, as a value or as the sum of two.
    pub(crate) fn as_value(&self, random: &mut Random) -> Option<Input> {
        let fit = random.pick(&self.values);
        let schema = self.puzzle.narrowest_schema();
        let mut steering = AsValues { schema, fit, numbers: &self.numbers, rest_of_sum: None };
        self.puzzle.input_space().generate_steered(&mut steering, SCALE, random)
    }
}

pub(crate) struct Lengths<'a> {
    puzzle: &'a Puzzle<'a>,
    /// The shortest first. They cost least, and come most often.
    weights: Vec<(Fit, usize)>,
}

impl Lengths<'_> {
    /// An input that has one of them. In the first turns, each comes once.
    pub(crate) fn input(&self, turn: usize, random: &mut Random) -> Option<Input> {
        let fit = match self.weights.get(turn) {
            Some(&(fit, _)) => fit,
            None => random.weighted(&self.weights),
        };
        self.puzzle.input_space().generate_steered(&mut AsLength(Some(fit)), SCALE, random)
    }
}

struct AsValues<'a> {
    schema: &'a Schema,
    fit: Fit,
    numbers: &'a [i64],
    /// What the next value must be, to add up to the number with the last.
    rest_of_sum: Option<i64>,
}

#[derive(Clone, Copy)]
enum Use {
    TheNumber,
    HalfOfSum,
    AnotherNumber,
    Nothing,
}

const USES_IN_FIT: [(Use, usize); 4] =
    [(Use::TheNumber, 5), (Use::HalfOfSum, 2), (Use::AnotherNumber, 1), (Use::Nothing, 2)];
const USES_ELSEWHERE: [(Use, usize); 3] = [(Use::TheNumber, 1), (Use::AnotherNumber, 3), (Use::Nothing, 6)];

impl AsValues<'_> {
    fn value(&mut self, var: VarId, random: &mut Random) -> Option<i64> {
        if !self.schema[var].has_plain_numbers() {
            return None;
        }
        if let Some(rest) = self.rest_of_sum.take() {
            return Some(rest);
        }
        let span = self.schema[var].alphabet.span();
        let uses = if var == self.fit.var { &USES_IN_FIT[..] } else { &USES_ELSEWHERE[..] };
        let value = match random.weighted(uses) {
            Use::TheNumber => self.fit.value,
            Use::AnotherNumber => random.pick(self.numbers),
            Use::HalfOfSum => {
                let part = span.clamp(random.pick(&[self.fit.value / 2, self.fit.value.saturating_sub(1)]));
                self.rest_of_sum = Some(self.fit.value.saturating_sub(part));
                part
            }
            Use::Nothing => return None,
        };
        if span.contains(value) { Some(value) } else { None }
    }
}

impl Steering for AsValues<'_> {
    fn scalar(&mut self, gap: &Gap, random: &mut Random) -> Option<i64> {
        self.value(gap.var, random)
    }

    fn grid(&mut self, var: VarId, grid: &mut Grid, random: &mut Random) {
        for cell in &mut grid.cells {
            if let Some(value) = self.value(var, random) {
                *cell = self.schema[var].alphabet.span().clamp(value);
            }
        }
    }
}

/// Gives the length to the first array that can have it.
struct AsLength(Option<Fit>);

impl Steering for AsLength {
    fn scalar(&mut self, gap: &Gap, _: &mut Random) -> Option<i64> {
        let fit = self.0.take_if(|fit| fit.var == gap.var)?;
        Some(fit.value)
    }
}
