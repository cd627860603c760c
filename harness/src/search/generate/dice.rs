//! The source of the values of one random input.

use super::habit::{Habit, Occurrence, any_value};
use super::mutate::relative;
use super::scale::Scale;
use crate::check::is_cut_off;
use crate::input::complete::{Gap, ValueSource};
use crate::input::expr::{Expr, VarId};
use crate::input::style::{Answerer, Canvas};
use crate::input::variable::{Limit, Role};
use crate::input::{Grid, GridShape, Random, Schema, Span, Style};

/// How often a lone number repeats earlier values.
const ECHO_PERCENT: usize = 15;
/// How often the number of vertices that no array lists is drawn whatever the scale: they cost nothing.
const ANY_VERTICES_PERCENT: usize = 10;
/// How often a further grid is made from the first. A problem with two grids mostly asks how they are alike,
/// and two random ones never are.
const RELATIVE_PERCENT: usize = 40;

pub(super) struct Dice<'a> {
    style: Style,
    styles: Vec<Style>,
    answerer: Answerer<'a>,
    scale: Scale,
    random: &'a mut Random,
    /// By variable.
    streaks: Vec<Option<Streak>>,
    /// A sample of the values so far.
    seen: Vec<i64>,
    /// The input's first grid, if it is small.
    first_grid: Option<(VarId, Grid)>,
}

/// The values of one variable so far.
struct Streak {
    habit: Habit,
    last: Option<i64>,
}

impl<'a> Dice<'a> {
    /// It paints grids in `style`, which may mix the `styles`.
    pub(super) fn new(
        schema: &Schema,
        style: Style,
        styles: Vec<Style>,
        answerer: Answerer<'a>,
        scale: Scale,
        random: &'a mut Random,
    ) -> Self {
        let streaks = schema.variables.iter().map(|_| None).collect();
        Self { style, styles, answerer, scale, random, streaks, seen: vec![], first_grid: None }
    }

    fn value(&mut self, gap: &Gap) -> i64 {
        let left = gap.scope.occurrences_left(gap.var);
        let streak = self.streaks[gap.var].get_or_insert_with(|| Streak {
            habit: choose_habit(gap.scope.schema, gap.var, left, self.random),
            last: None,
        });
        let occurrence = Occurrence {
            span: with_room_for_later(gap, left),
            index: gap.index(),
            left,
            previous: streak.last,
            seen: &self.seen,
        };
        let value = streak.habit.draw(occurrence, self.random);
        streak.last = Some(value);
        value
    }

    fn remember(&mut self, value: i64) {
        const MOST_SEEN: usize = 64;
        if self.seen.len() < MOST_SEEN {
            self.seen.push(value);
        } else {
            self.seen[self.random.below(MOST_SEEN)] = value;
        }
    }
}

/// Where each value limits the next from below, this one takes about its share of the span. `left` are still to come.
fn with_room_for_later(gap: &Gap, left: usize) -> Span {
    let is_chained = gap.scope.schema[gap.var].limits.iter().any(|limit| match limit {
        Limit::AtLeast(least) => {
            matches!(least.as_shifted_leaf(), Some((Expr::Recalled { shift: ..0, .. }, _)))
        }
        Limit::AtMost(most) => matches!(most.as_shifted_leaf(), Some((Expr::Recalled { shift: 1.., .. }, _))),
        Limit::Ordered(..) | Limit::Different(..) => false,
    });
    if !is_chained {
        return gap.span;
    }
    let share = gap.span.len() / left as u64;
    Span { max: gap.span.clamp(gap.span.min.saturating_add_unsigned(share)), ..gap.span }
}

/// For a variable that will have about `count` values.
fn choose_habit(schema: &Schema, var: VarId, count: usize, random: &mut Random) -> Habit {
    if !schema.is_lone(var) {
        Habit::random(schema[var].alphabet.span(), count, random)
    } else if random.percent(ECHO_PERCENT) {
        Habit::Echo
    } else {
        Habit::Varied
    }
}

impl ValueSource for Dice<'_> {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        if is_cut_off_at(&gap) {
            return None;
        }
        let value = match gap.scope.schema[gap.var].role {
            Some(Role::Vertices) if self.random.percent(ANY_VERTICES_PERCENT) => {
                any_value(gap.span, self.random)
            }
            Some(role) => self.scale.size(&gap, role, self.random),
            None => self.value(&gap),
        };
        self.remember(value);
        Some(value)
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, [layers, rows, cols]: [usize; 3]) -> Option<Grid> {
        const MOST_COPIED: usize = 10_000;
        let random = &mut *self.random;
        if let Some((first_var, first)) = &self.first_grid
            && *first_var != var
            && layers == 1
            && random.percent(RELATIVE_PERCENT)
        {
            let grid = relative(first, (rows, cols), shape, random);
            return shape.repair(grid, |len| random.below(len));
        }
        let canvas = Canvas {
            shape,
            styles: &self.styles,
            answerer: self.answerer,
            layers,
            rows: layers * rows,
            cols,
            random,
        };
        let grid = canvas.paint(self.style)?;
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
    let is_due = (gap.used + gap.index() + 1).is_multiple_of(BETWEEN_CHECKS);
    is_due && is_cut_off()
}
