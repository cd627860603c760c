//! The inputs of a problem, and random ones among them.

use super::dice::Dice;
use super::scale::Scale;
use super::steering::{Steered, Steering};
use super::styles::{DEFAULT_STYLE, all_styles};
use crate::check::{Case, NO_ROUTE, Puzzle, RunMode, SolveGrid};
use crate::input::expr::VarId;
use crate::input::value::Value;
use crate::input::{Answerer, Grid, Input, Random, Schema, Style};

/// Which inputs there are, and how to come by them. Generating and shrinking know no more of a problem.
#[derive(Clone, Copy)]
pub struct InputSpace<'a> {
    pub(crate) schema: &'a Schema,
    /// See [`Puzzle::narrow_schema`].
    pub(crate) narrow_schema: Option<&'a Schema>,
    /// Whether the problem may have inputs that the schema does not.
    pub(crate) may_be_too_narrow: bool,
    /// Whether the problem may refuse inputs that the schema allows.
    pub(crate) has_refusals: bool,
    /// Inputs that have shown a bug before, or are likely to; the simplest first.
    pub(crate) stored: &'a [Input],
    /// They replace general styles of the same name.
    pub(super) own_styles: &'a [Style],
    pub(super) guide: Option<Guide<'a>>,
}

/// Who tells a style that climbs the answer of a grid.
#[derive(Clone, Copy)]
pub(super) enum Guide<'a> {
    SecondSolver(SolveGrid),
    ReferenceOf(&'a Puzzle<'a>),
}

impl Guide<'_> {
    fn answer(self, grid: &Grid) -> Option<i64> {
        match self {
            Self::SecondSolver(solve) => Some(solve(grid)).filter(|&answer| answer != NO_ROUTE),
            Self::ReferenceOf(puzzle) => {
                let output = puzzle.expected(&puzzle.case_with(grid)?.text, RunMode::Quick).ok()?;
                output.split_whitespace().find_map(|word| word.parse().ok())
            }
        }
    }
}

impl<'a> InputSpace<'a> {
    /// All that the schema allows, in the general styles.
    #[cfg(test)]
    pub(crate) fn of(schema: &'a Schema) -> Self {
        Self {
            schema,
            narrow_schema: None,
            may_be_too_narrow: false,
            has_refusals: false,
            stored: &[],
            own_styles: &[],
            guide: None,
        }
    }

    /// The input together with its text.
    pub(crate) fn case(&self, input: Input) -> Case {
        Case { text: self.schema.write(&input), input: Some(input) }
    }

    pub(crate) fn styles(&self) -> Vec<Style> {
        let mut styles = all_styles(self.own_styles);
        if self.schema.grid_shape().is_none() {
            styles.truncate(1);
        }
        styles
    }

    pub(crate) fn generate(
        &self,
        style: Style,
        (rows, cols): (usize, usize),
        random: &mut Random,
    ) -> Option<Input> {
        if !self.narrowest_schema().grid_shape()?.allows_size(rows, cols) {
            return None;
        }
        let input = self.generate_at(style, Scale::Grid(rows, cols), random)?;
        if input.all_grids().first()?.size() != (rows, cols) {
            return None;
        }
        Some(input)
    }

    pub(crate) fn generate_up_to(&self, side: usize, random: &mut Random) -> Option<Input> {
        self.generate_in(DEFAULT_STYLE, side, random)
    }

    pub(super) fn generate_in(&self, style: Style, side: usize, random: &mut Random) -> Option<Input> {
        let schema = self.likely_schema(random);
        self.draw(schema, schema.blank(), style, Scale::UpTo(side.max(1)), random)
    }

    pub(super) fn generate_at(&self, style: Style, scale: Scale, random: &mut Random) -> Option<Input> {
        let schema = self.narrowest_schema();
        self.draw(schema, schema.blank(), style, scale, random)
    }

    pub(crate) fn generate_steered(
        &self,
        steering: &mut dyn Steering,
        scale: Scale,
        random: &mut Random,
    ) -> Option<Input> {
        let schema = self.narrowest_schema();
        let dice =
            Dice::new(schema, DEFAULT_STYLE, all_styles(self.own_styles), Answerer::NONE, scale, random);
        schema.complete(schema.blank(), &mut Steered { dice, steering })
    }

    pub(super) fn generate_with(&self, var: VarId, value: i64, random: &mut Random) -> Option<Input> {
        const SMALL_SIDE: usize = 6;
        let slot = self.schema[var].slot;
        let mut given = self.schema.blank();
        given.record[slot] = Value::Scalar(value);
        let input = self.draw(self.schema, given, DEFAULT_STYLE, Scale::UpTo(SMALL_SIDE), random)?;
        if input.record[slot] != Value::Scalar(value) {
            return None;
        }
        Some(input)
    }

    fn narrowest_schema(&self) -> &'a Schema {
        self.narrow_schema.unwrap_or(self.schema)
    }

    /// Mostly the narrow schema, where there is one: its inputs are the likelier to pass the validator.
    fn likely_schema(&self, random: &mut Random) -> &'a Schema {
        const NARROW_PERCENT: usize = 75;
        match self.narrow_schema {
            Some(narrow) if random.percent(NARROW_PERCENT) => narrow,
            _ => self.schema,
        }
    }

    /// The same, for editing this input. An edit takes its input to be valid.
    pub(crate) fn likely_schema_of(&self, input: &Input, random: &mut Random) -> &'a Schema {
        let likely = self.likely_schema(random);
        if self.narrow_schema.is_none() || likely.admits(input) { likely } else { self.schema }
    }

    /// Fills in what `given` lacks.
    fn draw(
        &self,
        schema: &Schema,
        given: Input,
        style: Style,
        scale: Scale,
        random: &mut Random,
    ) -> Option<Input> {
        let answerer = Answerer {
            answer: &|grid| self.guide?.answer(grid),
            is_cheap: matches!(self.guide, Some(Guide::SecondSolver(_))),
        };
        let mut dice = Dice::new(schema, style, all_styles(self.own_styles), answerer, scale, random);
        schema.complete(given, &mut dice)
    }
}
