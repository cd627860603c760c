//! Outlines: inputs in which only the values that decide the size are chosen.

use super::odometer::Odometer;
use crate::input::expr::{Expr, VarId};
use crate::input::scope::Scope;
use crate::input::value::Value;
use crate::input::variable::{Kind, ROOT};
use crate::input::{Input, Schema};

/// The outline of the odometer's present reading, if it has exactly that size.
pub(super) fn outline(schema: &Schema, size: usize, odometer: &mut Odometer) -> Option<Input> {
    let mut input = schema.blank();
    let is_rising = schema.variables.iter().flat_map(|variable| variable.lengths()).all(Expr::is_rising);
    let mut outliner = Outliner { scope: Scope::new(schema), odometer, is_rising };
    let reached = match schema.is_flat() {
        true => outliner.magnitudes(&mut input.record, size)?,
        false => outliner.record(ROOT, &mut input.record, size)?,
    };
    (reached == size).then_some(input)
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
        let (schema, mut left) = (self.scope.schema, size as u64);
        let order = &schema.list(ROOT).order;
        for (index, &var) in order.iter().enumerate() {
            if !self.scope.is_present(var) {
                continue;
            }
            let (span, is_last) = (self.scope.span(var)?, index + 1 == order.len());
            let chosen = self.odometer.choose(var, || match i64::try_from(left) {
                Ok(exact) if is_last => {
                    Box::new([exact, -exact].into_iter().take(1 + usize::from(exact > 0)).map(Value::Scalar))
                }
                _ => Box::new(
                    span.values().take_while(move |value| value.unsigned_abs() <= left).map(Value::Scalar),
                ),
            })?;
            let value = chosen.as_scalar().filter(|&value| self.scope.try_set(var, value))?;
            (record[schema[var].slot], left) = (chosen, left - value.unsigned_abs());
        }
        Some(size - left as usize)
    }

    /// Fills in one record, and returns its size, which is at most `room`.
    fn record(&mut self, list: VarId, record: &mut [Value], room: usize) -> Option<usize> {
        let (schema, mut size) = (self.scope.schema, 0);
        let order = &schema.list(list).order;
        for (index, &var) in order.iter().enumerate().filter(|&(_, &var)| decides_size(schema, var)) {
            if !self.scope.is_present(var) {
                continue;
            }
            let least = |scope: &Scope, var| *scope.elements(var).lengths().start();
            let later = order[index + 1..]
                .iter()
                .map(|&later| least(&self.scope, later))
                .fold(0, usize::saturating_add);
            match &schema[var].kind {
                Kind::Scalar => record[schema[var].slot] = self.scalar(var, list, room)?,
                Kind::Grid(grid) => {
                    size += self.scope.extent(grid)?.into_iter().fold(1, usize::saturating_mul).min(room + 1)
                }
                Kind::List(_) => {
                    let (value, own) = self.list(var, room.checked_sub(later.saturating_add(size))?)?;
                    (record[schema[var].slot], size) = (value, size + own);
                }
            }
        }
        Some(size.max(usize::from(list != ROOT))).filter(|&size| size <= room)
    }

    fn scalar(&mut self, var: VarId, list: VarId, room: usize) -> Option<Value> {
        let (span, schema) = (self.scope.span(var)?, self.scope.schema);
        let chosen = self.odometer.choose(var, || Box::new((span.min..=span.max).map(Value::Scalar)))?;
        self.scope.try_set(var, chosen.as_scalar()?).then_some(())?;
        if self.scope.record_size(list).min <= room as i128 {
            return Some(chosen);
        }
        if self.is_rising && schema[var].is_length() && span.min >= 0 {
            self.odometer.exhaust_last();
        }
        None
    }

    fn list(&mut self, var: VarId, room: usize) -> Option<(Value, usize)> {
        let list = self.scope.schema.list(var);
        let (len, width, each) =
            (self.scope.interval(&list.len), list.fields.len(), self.scope.record_size(var));
        let (count, each) = (len.length().filter(|&count| count <= room)?, *each.lengths().start());
        let (mut values, mut size) = (vec![Value::Absent; count * width], 0);
        self.scope.open(var);
        for (index, record) in values.chunks_mut(width).enumerate() {
            self.scope.enter(var, index, len);
            size +=
                self.record(var, record, (room - size).checked_sub(each.saturating_mul(count - index - 1))?)?;
            self.scope.leave(var);
        }
        Some((Value::list(width, values), size))
    }
}

/// Whether it is an array, a length, or the tag on which one of these depends.
fn decides_size(schema: &Schema, var: VarId) -> bool {
    let is_sized = |var: VarId| !schema[var].is_scalar() || schema[var].is_length();
    let is_tag_of =
        |other: VarId| schema[other].presence.as_ref().is_some_and(|presence| presence.tag == var);
    is_sized(var) || schema.ids().any(|other| is_tag_of(other) && is_sized(other))
}
