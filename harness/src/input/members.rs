//! Takes a rule's values out of a record for its property to see, and puts them back.

use std::borrow::Cow;
use std::cell::RefCell;

use super::expr::VarId;
use super::grid::Grid;
use super::grid_shape::GridShape;
use super::property::rule::Rule;
use super::property::view::View;
use super::schema::Schema;
use super::scope::Scope;
use super::span::Span;
use super::value::Value;
use super::variable::VariableKind;

impl Scope<'_> {
    /// Lends out the view of a rule in the present record, all of whose fields have their values.
    pub(super) fn with_view<T>(&self, rule: &Rule, record: &[Value], work: impl FnOnce(View) -> T) -> T {
        let schema = self.schema;
        let members = &rule.members[..];
        let holder = schema.holder(members[0]);
        // Within any one tuple.
        let mut inside = self.clone();
        inside.forget_all(members);
        let mut values = Vec::new();
        let mut cols = 0;
        if holder == schema.home_of(rule) {
            add_tuple(&mut values, schema, members, record);
        } else if let Value::Grid(grid) = &record[schema[holder].slot] {
            values.clone_from(&grid.cells);
            cols = grid.cols;
        } else {
            inside.enter_any(holder);
            for inner in record[schema[holder].slot].records() {
                add_tuple(&mut values, schema, members, inner);
            }
        }
        // A member without any value gets a stand-in, which `allows` then refuses.
        let spans =
            members.iter().map(|&member| inside.span(member).unwrap_or(Span { min: 0, max: 0 })).collect();
        let inside = RefCell::new(inside);
        work(View {
            values,
            spans,
            cols,
            grid: referred_grid(schema, rule, record),
            allows: &|tuple| inside.borrow_mut().allows(members, tuple),
            evaluate: &|expr| self.interval(expr),
        })
    }

    fn allows(&mut self, members: &[VarId], tuple: &[i64]) -> bool {
        self.forget_all(members);
        for (&member, &value) in members.iter().zip(tuple) {
            // A string has no bounds, and its fingerprint cannot be turned back into one.
            if matches!(self.schema[member].kind, VariableKind::List(_)) {
                return false;
            }
            let is_allowed = self.try_set(member, value);
            if !is_allowed {
                return false;
            }
        }
        true
    }

    /// Puts a rule's tuples back where they came from.
    pub(super) fn put_back(&mut self, rule: &Rule, record: &mut [Value], values: Vec<i64>) {
        let schema = self.schema;
        let members = &rule.members[..];
        let holder = schema.holder(members[0]);
        if holder == schema.home_of(rule) {
            for (&member, &value) in members.iter().zip(&values) {
                self.set(member, value);
            }
            put_tuple(schema, members, record, &values);
            return;
        }
        match &mut record[schema[holder].slot] {
            Value::Grid(grid) => grid.cells = values,
            list => {
                let whole = list.records_mut().filter(|inner| has_all(schema, members, inner));
                for (inner, tuple) in whole.zip(values.chunks(members.len())) {
                    put_tuple(schema, members, inner, tuple);
                }
            }
        }
    }
}

fn referred_grid<'a>(
    schema: &'a Schema,
    rule: &Rule,
    record: &'a [Value],
) -> Option<(Cow<'a, Grid>, &'a GridShape)> {
    let variable = &schema[rule.grid?];
    Some((Cow::Borrowed(record[variable.slot].as_grid()?), &variable.as_grid()?.shape))
}

/// A line of one kind may lack a member.
fn has_all(schema: &Schema, members: &[VarId], record: &[Value]) -> bool {
    members.iter().all(|&member| record[schema[member].slot] != Value::Absent)
}

/// Adds the members' values in the record, if it has them all. An array stands as its fingerprint.
fn add_tuple(values: &mut Vec<i64>, schema: &Schema, members: &[VarId], record: &[Value]) {
    if !has_all(schema, members, record) {
        return;
    }
    for &member in members {
        values.push(match &record[schema[member].slot] {
            &Value::Scalar(value) => value,
            array => super::digest(array) as i64,
        });
    }
}

fn put_tuple(schema: &Schema, members: &[VarId], record: &mut [Value], tuple: &[i64]) {
    for (&member, &value) in members.iter().zip(tuple) {
        record[schema[member].slot] = Value::Scalar(value);
    }
}
