//! Random inputs of a puzzle.

use super::habit::{Habit, Turn, any_value};
use super::mutate::relative;
use super::scale::Scale;
use super::styles::GENERAL_STYLES;
use crate::check::mistake::NO_ROUTE;
use crate::check::{Puzzle, RunMode, is_cut_off};
use crate::input::complete::{Gap, Source};
use crate::input::expr::{Expr, VarId};
use crate::input::style::{Answerer, Canvas};
use crate::input::value::Value;
use crate::input::variable::{ROOT, Role};
use crate::input::{Grid, GridShape, Input, Random, Schema, Style};

impl Puzzle<'_> {
    /// The styles in which this puzzle's grids are generated, the default first.
    pub fn styles(&self) -> Vec<Style> {
        let mut styles = self.expertise.all_styles();
        styles.truncate(if self.schema.grid_shape().is_some() { usize::MAX } else { 1 });
        styles
    }

    /// A random input whose first grid has that size, or `None` if no valid input has.
    /// It may still break a promise; [`expected`](Self::expected) tells.
    pub fn generate(&self, style: Style, size: (usize, usize), random: &mut Random) -> Option<Input> {
        let schema = self.narrowest_schema();
        schema.grid_shape().filter(|shape| shape.allows_size(size.0, size.1))?;
        let input = self.generate_at(style, Scale::Grid(size.0, size.1), random);
        input.filter(|input| input.all_grids().first().is_some_and(|grid| grid.size() == size))
    }

    /// A random input in the default style, whose sides and lengths are up to about `side` above their least.
    pub fn generate_up_to(&self, side: usize, random: &mut Random) -> Option<Input> {
        self.generate_in(GENERAL_STYLES[0], side, random)
    }

    /// Like [`generate_up_to`](Self::generate_up_to), in any style.
    pub fn generate_in(&self, style: Style, side: usize, random: &mut Random) -> Option<Input> {
        let schema = self.likely_schema(random);
        self.draw(schema, schema.blank(), style, Scale::UpTo(side.max(1)), random)
    }

    /// A random input whose arrays have about that length, as far as the constraints allow.
    pub fn generate_long(&self, len: usize, random: &mut Random) -> Option<Input> {
        self.generate_at(GENERAL_STYLES[0], Scale::Long(len.min(Input::MOST_VALUES)), random)
    }

    pub(crate) fn generate_at(&self, style: Style, scale: Scale, random: &mut Random) -> Option<Input> {
        let schema = self.narrowest_schema();
        self.draw(schema, schema.blank(), style, scale, random)
    }

    /// A random input in which a number outside all arrays has this value, and which is otherwise small.
    pub(crate) fn generate_with(&self, var: VarId, value: i64, random: &mut Random) -> Option<Input> {
        let (schema, slot, mut given) = (&self.schema, self.schema[var].slot, self.schema.blank());
        given.record[slot] = Value::Scalar(value);
        let input = self.draw(schema, given, GENERAL_STYLES[0], Scale::UpTo(6), random)?;
        (input.record[slot] == Value::Scalar(value)).then_some(input)
    }

    /// Mostly the narrow schema, where there is one: its inputs are the likelier to pass the validator.
    fn likely_schema(&self, random: &mut Random) -> &Schema {
        self.narrow_schema.as_ref().filter(|_| random.percent(75)).unwrap_or(&self.schema)
    }

    /// The same, for editing this input. An edit takes its input to be valid.
    pub(crate) fn likely_schema_of(&self, input: &Input, random: &mut Random) -> &Schema {
        let likely = self.likely_schema(random);
        if self.narrow_schema.is_none() || likely.admits(input) { likely } else { &self.schema }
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
        let answer = |grid: &Grid| match self.expertise.second_solver {
            Some(solve) => Some(solve(grid)).filter(|&answer| answer != NO_ROUTE),
            None => {
                let output = self.expected(&self.case_with(grid)?.text, RunMode::Quick).ok()?;
                output.split_whitespace().find_map(|word| word.parse().ok())
            }
        };
        let mut dice = Dice {
            style,
            styles: self.expertise.all_styles(),
            answerer: Answerer { answer: &answer, is_cheap: self.expertise.second_solver.is_some() },
            scale,
            random,
            habits: schema.variables.iter().map(|_| None).collect(),
            seen: vec![],
            first_grid: None,
        };
        schema.complete(given, &mut dice)
    }
}

/// The source of one random input.
struct Dice<'a> {
    style: Style,
    styles: Vec<Style>,
    answerer: Answerer<'a>,
    scale: Scale,
    random: &'a mut Random,
    /// By variable, with its last value.
    habits: Vec<Option<(Habit, Option<i64>)>>,
    /// A sample of the values so far.
    seen: Vec<i64>,
    /// The input's first grid, if it is small.
    first_grid: Option<(VarId, Grid)>,
}

impl Dice<'_> {
    fn value(&mut self, gap: &Gap) -> i64 {
        let (variable, left) = (&gap.scope.schema[gap.var], gap.scope.occurrences_left(gap.var));
        let parent = &gap.scope.schema[variable.parent];
        // A test case's own numbers are as lone as those of the whole input.
        let is_lone = variable.parent == ROOT
            || parent
                .lengths()
                .iter()
                .flat_map(Expr::variables)
                .any(|len| gap.scope.schema[len].role == Some(Role::Cases));
        if is_lone && self.habits[gap.var].is_none() {
            let habit = if self.random.percent(15) { Habit::Echo } else { Habit::Varied };
            self.habits[gap.var] = Some((habit, None));
        }
        let (habit, previous) = self.habits[gap.var]
            .get_or_insert_with(|| (Habit::random(variable.alphabet.span(), left, self.random), None));
        let index = gap.index();
        let turn = Turn { span: gap.span, index, left, previous: *previous, seen: &self.seen };
        *previous.insert(habit.draw(turn, self.random))
    }

    fn remember(&mut self, value: i64) {
        const MOST_SEEN: usize = 64;
        match self.seen.len() {
            MOST_SEEN => self.seen[self.random.below(MOST_SEEN)] = value,
            _ => self.seen.push(value),
        }
    }
}

impl Source for Dice<'_> {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        if is_cut_off_at(&gap) {
            return None;
        }
        let value = match gap.scope.schema[gap.var].role {
            // Vertices that no array lists cost nothing, however many they are.
            Some(Role::Vertices) if self.random.percent(10) => any_value(gap.span, self.random),
            Some(role) => self.scale.size(&gap, role, self.random),
            None => self.value(&gap),
        };
        self.remember(value);
        Some(value)
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, [layers, rows, cols]: [usize; 3]) -> Option<Grid> {
        const MOST_COPIED: usize = 10_000;
        let (styles, answerer, random) = (&self.styles, self.answerer, &mut *self.random);
        // A problem with two grids mostly asks how they are alike, and two random ones never are.
        if let Some((_, first)) =
            self.first_grid.as_ref().filter(|first| first.0 != var && layers == 1 && random.percent(40))
        {
            return shape.repair(relative(first, (rows, cols), shape, random), |len| random.below(len));
        }
        let grid = Canvas { shape, styles, answerer, layers, rows: layers * rows, cols, random }
            .paint(self.style)?;
        if self.first_grid.is_none() && layers == 1 && rows * cols <= MOST_COPIED {
            self.first_grid = Some((var, grid.clone()));
        }
        Some(grid)
    }

    fn random(&mut self) -> Option<&mut Random> {
        Some(self.random)
    }

    fn draws_forms(&self) -> bool {
        true
    }
}

/// Like [`is_cut_off`], but it asks only now and then: the time is too slow to read for each value.
pub(super) fn is_cut_off_at(gap: &Gap) -> bool {
    const BETWEEN_CHECKS: usize = 1 << 14;
    (gap.used + 1).is_multiple_of(BETWEEN_CHECKS) && is_cut_off()
}
