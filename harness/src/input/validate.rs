//! Whether an input obeys its schema, and where it does not.

use super::expr::{Interval, VarId};
use super::property::rule::Rule;
use super::property::view::Breach;
use super::schema::Schema;
use super::scope::Scope;
use super::spec::Origin;
use super::value::{Input, Value};
use super::variable::{ListKind, ROOT, VariableKind};

/// The first value at which an input breaks its schema.
pub(crate) struct Violation<'s> {
    pub(crate) var: VarId,
    /// How many values of that variable come before it in the whole input.
    pub(crate) occurrence: usize,
    pub(crate) broken: Broken<'s>,
}

/// What does not hold.
pub(crate) enum Broken<'s> {
    /// A single value's limits, given those before it.
    Limits {
        scope: Box<Scope<'s>>,
        value: i64,
    },
    /// An array's size, or a grid's own rules.
    Shape,
    Rule(&'s Rule, String),
}

impl Schema {
    /// Whether the input obeys every bound and property.
    pub fn admits(&self, input: &Input) -> bool {
        self.violation(input).is_none()
    }

    pub(crate) fn violation(&self, input: &Input) -> Option<Violation<'_>> {
        let mut inspector = Inspector { scope: Scope::new(self), seen: vec![0; self.variables.len()] };
        inspector.record(ROOT, &input.record).err()
    }
}

impl Violation<'_> {
    /// What to tell a person, and who states what is broken.
    pub(crate) fn explain(self, schema: &Schema) -> (String, Option<Origin>) {
        let breaks_constraint = format!("{} breaks a constraint", schema[self.var].name);
        match self.broken {
            Broken::Limits { mut scope, value } => (breaks_constraint, scope.origin_against(self.var, value)),
            Broken::Shape => (breaks_constraint, None),
            Broken::Rule(rule, cause) => {
                let names: Vec<_> = rule.members.iter().map(|&member| &*schema[member].name).collect();
                (format!("in {}, {cause}", names.join(" ")), Some(rule.origin.clone()))
            }
        }
    }
}

struct Inspector<'s> {
    scope: Scope<'s>,
    /// By variable, its values so far.
    seen: Vec<usize>,
}

impl<'s> Inspector<'s> {
    fn record(&mut self, list: VarId, record: &[Value]) -> Result<(), Violation<'s>> {
        let schema = self.scope.schema;
        for &var in &schema.list(list).order {
            let value = record.get(schema[var].slot).unwrap_or(&Value::Absent);
            self.value(var, value)?;
            if *value != Value::Absent {
                self.seen[var] += 1;
            }
        }
        for rule in schema.rules_in(list) {
            self.rule(rule, record)?;
        }
        Ok(())
    }

    fn value(&mut self, var: VarId, value: &Value) -> Result<(), Violation<'s>> {
        let scope = &mut self.scope;
        if !scope.is_present(var) {
            return self.require_shape(var, *value == Value::Absent);
        }
        match (&scope.schema[var].kind, value) {
            (VariableKind::Scalar, &Value::Scalar(value)) => self.scalar(var, value),
            (VariableKind::List(kind), Value::List(_)) => self.list(var, kind, value),
            (VariableKind::Grid(kind), Value::Grid(grid)) => {
                let has_shape = scope.extent(kind) == Some(grid.extent())
                    && scope.grid_shape(var, kind).is_some_and(|shape| shape.admits(grid));
                self.require_shape(var, has_shape)
            }
            _ => Err(self.at_next(var, Broken::Shape)),
        }
    }

    fn require_shape(&self, var: VarId, has_shape: bool) -> Result<(), Violation<'s>> {
        if has_shape { Ok(()) } else { Err(self.at_next(var, Broken::Shape)) }
    }

    fn scalar(&mut self, var: VarId, value: i64) -> Result<(), Violation<'s>> {
        let is_allowed = self.scope.try_set(var, value);
        if is_allowed {
            return Ok(());
        }
        Err(self.at_next(var, Broken::Limits { scope: Box::new(self.scope.clone()), value }))
    }

    fn list(&mut self, var: VarId, kind: &ListKind, list: &Value) -> Result<(), Violation<'s>> {
        let len = self.scope.interval(&kind.len);
        if len != Interval::point(list.records().len() as i128) {
            return Err(self.at_next(var, Broken::Shape));
        }
        self.scope.open(var);
        for (index, record) in list.records().enumerate() {
            self.scope.enter(var, index, len);
            self.record(var, record)?;
            self.scope.leave(var);
        }
        Ok(())
    }

    fn rule(&self, rule: &'s Rule, record: &[Value]) -> Result<(), Violation<'s>> {
        let (count, breach) =
            self.scope.with_view(rule, record, |view| (view.tuples().len(), rule.property.breach(&view)));
        let Some(Breach { at, cause }) = breach else { return Ok(()) };
        let var = rule.members[rule.members.len() - 1];
        // All of the rule's values have been counted by now, so go back to the breach. A whole grid is one value.
        let from_breach_on = if self.scope.schema[var].as_grid().is_some() { 1 } else { count - at };
        let occurrence = self.seen[var].saturating_sub(from_breach_on);
        Err(Violation { var, occurrence, broken: Broken::Rule(rule, cause) })
    }

    fn at_next(&self, var: VarId, broken: Broken<'s>) -> Violation<'s> {
        Violation { var, occurrence: self.seen[var], broken }
    }
}
