//! Random inputs of a puzzle.

use super::scale::Scale;
use super::space::{Guide, InputSpace};
use super::styles::DEFAULT_STYLE;
use crate::check::Puzzle;
use crate::input::expr::VarId;
use crate::input::{Input, Random, Style};

impl Puzzle<'_> {
    /// Its schemas, styles and stored inputs.
    pub fn input_space(&self) -> InputSpace<'_> {
        let guide = match self.expertise.second_solver {
            Some(solve) => Guide::SecondSolver(solve),
            None => Guide::ReferenceOf(self),
        };
        InputSpace {
            schema: &self.schema,
            narrow_schema: self.narrow_schema.as_ref(),
            may_be_too_narrow: self.may_be_too_narrow(),
            has_refusals: self.refuses_inputs(),
            stored: &self.stored,
            own_styles: self.expertise.styles,
            guide: Some(guide),
        }
    }

    /// The styles in which this puzzle's grids are generated, the default first.
    pub fn styles(&self) -> Vec<Style> {
        self.input_space().styles()
    }

    /// A random input whose first grid has that size, or `None` if no valid input has.
    /// It may still break a promise; [`expected`](Self::expected) tells.
    pub fn generate(&self, style: Style, size: (usize, usize), random: &mut Random) -> Option<Input> {
        self.input_space().generate(style, size, random)
    }

    /// A random input in the default style, whose sides and lengths are up to about `side` above their least.
    pub fn generate_up_to(&self, side: usize, random: &mut Random) -> Option<Input> {
        self.input_space().generate_up_to(side, random)
    }

    /// Like [`generate_up_to`](Self::generate_up_to), in any style.
    pub fn generate_in(&self, style: Style, side: usize, random: &mut Random) -> Option<Input> {
        self.input_space().generate_in(style, side, random)
    }

    /// A random input whose arrays have about that length, as far as the constraints allow.
    pub fn generate_long(&self, len: usize, random: &mut Random) -> Option<Input> {
        self.generate_at(DEFAULT_STYLE, Scale::Long(len.min(Input::MOST_VALUES)), random)
    }

    pub(crate) fn generate_at(&self, style: Style, scale: Scale, random: &mut Random) -> Option<Input> {
        self.input_space().generate_at(style, scale, random)
    }

    /// A random input in which a number outside all arrays has this value, and which is otherwise small.
    pub(crate) fn generate_with(&self, var: VarId, value: i64, random: &mut Random) -> Option<Input> {
        self.input_space().generate_with(var, value, random)
    }
}
