//! Outlines: inputs in which only the values that decide the size are chosen.

use super::odometer::{Choices, Odometer};
use crate::input::expr::{Expr, VarId};
use crate::input::scope::Scope;
use crate::input::value::Value;
use crate::input::variable::{ROOT, VariableKind};
use crate::input::{Input, Schema, Span};

/// The outline of the odometer's present reading, if it has exactly that size.
pub(super) fn outline(schema: &Schema, size: usize, odometer: &mut Odometer) -> Option<Input> {
    let mut input = schema.blank();
    let is_rising = schema.variables.iter().all(|variable| variable.lengths().iter().all(Expr::is_rising));
    let mut outliner = Outliner { scope: Scope::new(schema), odometer, is_rising };
    let reached = if schema.is_flat() {
        outliner.magnitudes(&mut input.record, size)?
    } else {
        outliner.record(ROOT, &mut input.record, size)?
    };
    if reached == size { Some(input) } else { None }
}

struct Outliner<'a> {
    scope: Scope<'a>,
    odometer: &'a mut Odometer,
    /// Whether a higher value never makes an array shorter.
    is_rising: bool,
}

impl Outliner<'_> {
    /// The size of a flat input is that of its numbers, so all are chosen here.
    fn magnitudes(&mut self, record: &mut [Value], size: usize) -> Option<usize> {
        let schema = self.scope.schema;
        let mut left = size as u64;
        let order = &schema.list(ROOT).order;
        for (index, &var) in order.iter().enumerate() {
            if !self.scope.is_present(var) {
                continue;
            }
            let span = self.scope.span(var)?;
            let is_last = index + 1 == order.len();
            let value = self.odometer.choose(var, || magnitude_choices(span, left, is_last))?.as_scalar()?;
            let is_allowed = self.scope.try_set(var, value);
            if !is_allowed {
                return None;
            }
            record[schema[var].slot] = Value::Scalar(value);
            left -= value.unsigned_abs();
        }
        Some(size - left as usize)
    }

    /// Fills in one record, and returns its size, which is at most `room`.
    fn record(&mut self, list: VarId, record: &mut [Value], room: usize) -> Option<usize> {
        let schema = self.scope.schema;
        let order = &schema.list(list).order;
        let mut size = 0;
        for (index, &var) in order.iter().enumerate() {
            if !decides_size(schema, var) || !self.scope.is_present(var) {
                continue;
            }
            match &schema[var].kind {
                VariableKind::Scalar => record[schema[var].slot] = self.scalar(var, list, room)?,
                VariableKind::Grid(grid) => {
                    let cells = self.scope.extent(grid)?.into_iter().fold(1, usize::saturating_mul);
                    // Any excess is too much, and a greater one could overflow.
                    size += cells.min(room + 1);
                }
                VariableKind::List(_) => {
                    let claimed = self.least_elements(&order[index + 1..]).saturating_add(size);
                    let (value, own) = self.list(var, room.checked_sub(claimed)?)?;
                    record[schema[var].slot] = value;
                    size += own;
                }
            }
        }
        if list != ROOT {
            // A record without arrays is an element itself.
            size = size.max(1);
        }
        if size <= room { Some(size) } else { None }
    }

    fn least_elements(&self, vars: &[VarId]) -> usize {
        vars.iter().map(|&var| *self.scope.elements(var).lengths().start()).fold(0, usize::saturating_add)
    }

    fn scalar(&mut self, var: VarId, list: VarId, room: usize) -> Option<Value> {
        let schema = self.scope.schema;
        let span = self.scope.span(var)?;
        let chosen = self.odometer.choose(var, || Box::new((span.min..=span.max).map(Value::Scalar)))?;
        let is_allowed = self.scope.try_set(var, chosen.as_scalar()?);
        if !is_allowed {
            return None;
        }
        if self.scope.record_size(list).min <= room as i128 {
            return Some(chosen);
        }
        // The input is too large already, and the values after this one can only make it larger.
        if self.is_rising && schema[var].is_length() && span.min >= 0 {
            self.odometer.exhaust_last();
        }
        None
    }

    fn list(&mut self, var: VarId, room: usize) -> Option<(Value, usize)> {
        let list = self.scope.schema.list(var);
        let width = list.fields.len();
        let len = self.scope.interval(&list.len);
        let count = len.length()?;
        if count > room {
            return None;
        }
        let least_of_each = *self.scope.record_size(var).lengths().start();
        let mut values = vec![Value::Absent; count * width];
        let mut size = 0;
        self.scope.open(var);
        for (index, record) in values.chunks_mut(width).enumerate() {
            self.scope.enter(var, index, len);
            let least_of_later = least_of_each.saturating_mul(count - index - 1);
            size += self.record(var, record, (room - size).checked_sub(least_of_later)?)?;
            self.scope.leave(var);
        }
        Some((Value::list(width, values), size))
    }
}

/// The values that use up no more than is left of a flat input's size. The last one must use up all of it.
fn magnitude_choices(span: Span, left: u64, is_last: bool) -> Choices {
    match i64::try_from(left) {
        Ok(0) if is_last => Box::new([Value::Scalar(0)].into_iter()),
        Ok(exact) if is_last => Box::new([Value::Scalar(exact), Value::Scalar(-exact)].into_iter()),
        _ => Box::new(span.values().take_while(move |value| value.unsigned_abs() <= left).map(Value::Scalar)),
    }
}

/// Whether it is an array, a length, or the tag on which one of these depends.
fn decides_size(schema: &Schema, var: VarId) -> bool {
    let is_sized = |var: VarId| !schema[var].is_scalar() || schema[var].is_length();
    let is_tag_of =
        |other: VarId| schema[other].presence.as_ref().is_some_and(|presence| presence.tag == var);
    is_sized(var) || schema.ids().any(|other| is_tag_of(other) && is_sized(other))
}
