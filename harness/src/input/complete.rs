//! The one walk that makes inputs valid. It keeps each value that is allowed, moves any other to the nearest
//! that is, and asks a [`ValueSource`] for those that are missing. Generating is completing an empty input.

use std::borrow::Cow;

use super::demand::Direction;
use super::expr::{Expr, VarId};
use super::grid::Grid;
use super::grid_shape::GridShape;
use super::property::rule::Rule;
use super::property::view::View;
use super::random::Random;
use super::schema::Schema;
use super::scope::Scope;
use super::span::Span;
use super::value::{Input, Value};
use super::variable::{GridKind, ListKind, ROOT, VariableKind};

/// A missing scalar.
pub(crate) struct Gap<'a> {
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) var: VarId,
    pub(crate) span: Span,
    /// The values that the input has so far.
    pub(crate) used: usize,
}

impl Gap<'_> {
    /// The place of its record in the list around it, counted from 0.
    pub(crate) fn index(&self) -> usize {
        self.scope.interval(&Expr::Index(self.scope.schema[self.var].parent)).min as usize - 1
    }
}

/// Where missing values come from. `None` gives the input up.
pub(crate) trait ValueSource {
    fn scalar(&mut self, gap: Gap) -> Option<i64>;

    fn grid(&mut self, var: VarId, shape: &GridShape, extent: [usize; 3]) -> Option<Grid>;

    /// For repairs that have a choice.
    fn random(&mut self) -> Option<&mut Random> {
        None
    }

    /// Whether properties get one of their typical forms, and are not only repaired.
    fn draws_forms(&self) -> bool {
        false
    }

    /// Whether nothing may be changed: the input is then given up at a broken bound, and properties are left alone.
    fn is_strict(&self) -> bool {
        false
    }
}

/// Gives the simplest values.
pub(crate) struct Plain<'a> {
    /// For repairs that have a choice.
    pub(crate) random: Option<&'a mut Random>,
}

impl ValueSource for Plain<'_> {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        Some(gap.span.simplest())
    }

    fn grid(&mut self, _: VarId, shape: &GridShape, [layers, rows, cols]: [usize; 3]) -> Option<Grid> {
        shape.repair(Grid::filled(layers * rows, cols, shape.alphabet.plain()).folded(layers), |_| 0)
    }

    fn random(&mut self) -> Option<&mut Random> {
        self.random.as_deref_mut()
    }
}

impl Schema {
    /// An input in which every value is missing.
    pub(crate) fn blank(&self) -> Input {
        Input { record: vec![Value::Absent; self.list(ROOT).fields.len()] }
    }

    /// The valid input that few changes make of this one.
    pub(crate) fn repair(&self, input: Input) -> Option<Input> {
        self.complete(input, &mut Plain { random: None })
    }

    pub(crate) fn complete(&self, input: Input, source: &mut dyn ValueSource) -> Option<Input> {
        let mut completion =
            Completion { scope: Scope::new(self), source, used: 0, has_applied_rules: false };
        let mut record = input.record;
        completion.record(ROOT, &mut record)?;
        // One property's repair may have broken another, or a bound.
        let input = Input { record };
        if completion.has_applied_rules && !self.admits(&input) {
            return None;
        }
        Some(input)
    }
}

struct Completion<'s, 'a> {
    scope: Scope<'s>,
    source: &'a mut dyn ValueSource,
    used: usize,
    has_applied_rules: bool,
}

impl<'s> Completion<'s, '_> {
    fn record(&mut self, list: VarId, record: &mut [Value]) -> Option<()> {
        let schema = self.scope.schema;
        for &var in &schema.list(list).order {
            let value = &mut record[schema[var].slot];
            if !self.scope.is_present(var) {
                *value = Value::Absent;
                continue;
            }
            *value = match &schema[var].kind {
                VariableKind::Scalar => Value::Scalar(self.scalar(var, value.as_scalar())?),
                VariableKind::Grid(kind) => self.grid(var, kind, std::mem::take(value))?,
                VariableKind::List(kind) => self.list(var, kind, std::mem::take(value))?,
            };
        }
        if !self.source.is_strict() {
            for rule in schema.rules_in(list) {
                self.apply(rule, record)?;
            }
        }
        Some(())
    }

    fn scalar(&mut self, var: VarId, given: Option<i64>) -> Option<i64> {
        if let Some(value) = given {
            let is_allowed = self.scope.try_set(var, value);
            if is_allowed {
                return given;
            }
            if self.source.is_strict() {
                return None;
            }
        }
        let span = self.scope.span(var)?;
        let wanted = match given {
            Some(value) => value,
            None => self.source.scalar(Gap { scope: &self.scope, var, span, used: self.used })?,
        };
        let wanted = span.clamp(wanted);
        let is_allowed = self.scope.try_set(var, wanted);
        if is_allowed {
            return Some(wanted);
        }
        if self.source.is_strict() {
            return None;
        }
        self.set_near(var, wanted, span)
    }

    /// Gives the variable an allowed value near the wanted one, or else an end of its span.
    fn set_near(&mut self, var: VarId, wanted: i64, span: Span) -> Option<i64> {
        /// A constraint such as `!=` rules out few values, so an allowed one is near.
        const REACH: i64 = 8;
        let mut above = Some(wanted);
        let mut below = Some(wanted);
        for _ in 0..REACH {
            above = above.and_then(|last| self.value_after(var, last, Direction::Up));
            below = below.and_then(|last| self.value_after(var, last, Direction::Down));
            let distance = |value: Option<i64>| value.map(|value| value.abs_diff(wanted));
            let nearest_first =
                if distance(below) < distance(above) { [below, above] } else { [above, below] };
            let near = self.set_first_allowed(var, nearest_first);
            if near.is_some() {
                return near;
            }
        }
        self.set_first_allowed(var, [Some(span.min), Some(span.max)])
    }

    fn value_after(&self, var: VarId, last: i64, direction: Direction) -> Option<i64> {
        self.scope.next_value(var, direction.step(last)?, direction)
    }

    fn set_first_allowed(&mut self, var: VarId, values: [Option<i64>; 2]) -> Option<i64> {
        for value in values.into_iter().flatten() {
            let is_allowed = self.scope.try_set(var, value);
            if is_allowed {
                return Some(value);
            }
        }
        None
    }

    /// Counts that many more values. `None` if the input is then too large.
    fn claim(&mut self, values: usize) -> Option<()> {
        self.used = self.used.saturating_add(values);
        if self.used <= Input::MOST_VALUES_WITH_SLACK { Some(()) } else { None }
    }

    fn grid(&mut self, var: VarId, kind: &'s GridKind, given: Value) -> Option<Value> {
        let extent = self.scope.extent(kind)?;
        let shape = self.scope.grid_shape(var, kind)?;
        self.claim(extent.into_iter().fold(1, usize::saturating_mul))?;
        let grid = match given {
            Value::Grid(grid) => {
                let grid = if grid.extent() == extent { *grid } else { grid.resized(extent) };
                shape.repair(grid, |len| self.source.random().map_or(0, |random| random.below(len)))?
            }
            _ => self.source.grid(var, &shape, extent)?,
        };
        Some(Value::Grid(Box::new(grid)))
    }

    fn list(&mut self, var: VarId, kind: &ListKind, given: Value) -> Option<Value> {
        let len = self.scope.interval(&kind.len);
        let width = kind.fields.len();
        let count = len.length()?.checked_mul(width)?;
        self.claim(count)?;
        let mut values = if let Value::List(list) = given { list.values } else { vec![] };
        values.resize(count, Value::Absent);
        self.scope.open(var);
        for (index, record) in values.chunks_mut(width).enumerate() {
            self.scope.enter(var, index, len);
            self.record(var, record)?;
            self.scope.leave(var);
        }
        Some(Value::list(width, values))
    }

    fn apply(&mut self, rule: &Rule, record: &mut [Value]) -> Option<()> {
        let source = &mut *self.source;
        match self.scope.with_view(rule, record, |view| mend(rule, view, source)) {
            Mending::Needless => {}
            Mending::Impossible => return None,
            Mending::Done { values, changed_grid } => {
                if let Some(grid) = changed_grid {
                    record[self.scope.schema[rule.main_variable()].slot] = Value::Grid(Box::new(grid));
                }
                self.scope.put_back(rule, record, values);
                self.has_applied_rules = true;
            }
        }
        Some(())
    }
}

/// What it takes to make a property hold.
enum Mending {
    Needless,
    Impossible,
    Done { values: Vec<i64>, changed_grid: Option<Grid> },
}

fn mend(rule: &Rule, mut view: View, source: &mut dyn ValueSource) -> Mending {
    let mut has_changed = false;
    if source.draws_forms()
        && let Some(random) = source.random()
        && let Some(drawn) = rule.property.draw(&view, random)
    {
        view.values = drawn;
        has_changed = true;
    }
    if rule.property.breach(&view).is_some() {
        let Some(repaired) = rule.property.repair(&mut view, source.random()) else {
            return Mending::Impossible;
        };
        view.values = repaired;
        has_changed = true;
    }
    if !has_changed {
        return Mending::Needless;
    }
    let changed_grid = match view.grid {
        Some((Cow::Owned(grid), _)) => Some(grid),
        _ => None,
    };
    Mending::Done { values: view.values, changed_grid }
}
