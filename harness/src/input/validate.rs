//! Whether an input obeys its schema, and where it does not.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::expr::{Interval, VarId};
use super::property::count::Quota;
use super::property::{Breach, Property, Rule, Tuples};
use super::schema::Schema;
use super::scope::Scope;
use super::span::Span;
use super::value::{Input, Value};
use super::variable::{Kind, ROOT};

/// The first value at which an input breaks its schema.
pub(crate) struct Violation {
    pub(crate) var: VarId,
    /// How many values of that variable come before it in the whole input.
    pub(crate) occurrence: usize,
    pub(crate) cause: String,
}

impl Schema {
    /// Whether the input obeys every bound and property.
    pub fn admits(&self, input: &Input) -> bool {
        self.violation(input).is_none()
    }

    pub(crate) fn violation(&self, input: &Input) -> Option<Violation> {
        let mut validator = Validator { scope: Scope::new(self), seen: vec![0; self.variables.len()] };
        validator.record(ROOT, &input.record).err()
    }
}

struct Validator<'s> {
    scope: Scope<'s>,
    /// By variable, its values so far.
    seen: Vec<usize>,
}

impl Validator<'_> {
    fn record(&mut self, list: VarId, record: &[Value]) -> Result<(), Violation> {
        let schema = self.scope.schema;
        for &var in &schema.list(list).order {
            let value = record.get(schema[var].slot).unwrap_or(&Value::Absent);
            if !self.is_valid(var, value)? {
                let cause = format!("{} breaks a constraint", schema[var].name);
                return Err(Violation { var, occurrence: self.seen[var], cause });
            }
            self.seen[var] += usize::from(*value != Value::Absent);
        }
        for rule in schema.rules_in(list) {
            let (count, breach) =
                self.scope.with_tuples(rule, record, |view| (view.tuples.iter().len(), view.breach(record)));
            if let Some(Breach { at, cause }) = breach {
                let var = rule.vars[rule.vars.len() - 1];
                let later = if schema[var].as_grid().is_some() { 1 } else { count - at };
                let names: Vec<_> = rule.vars.iter().map(|&var| &*schema[var].name).collect();
                let is_named = matches!(rule.property, Property::Position(_));
                let cause = if is_named { cause } else { format!("in {}, {cause}", names.join(" ")) };
                return Err(Violation { var, occurrence: self.seen[var].saturating_sub(later), cause });
            }
        }
        Ok(())
    }

    /// An error is about something within a list.
    fn is_valid(&mut self, var: VarId, value: &Value) -> Result<bool, Violation> {
        let scope = &mut self.scope;
        Ok(match (&scope.schema[var].kind, value) {
            _ if !scope.is_present(var) => *value == Value::Absent,
            (Kind::Scalar, &Value::Scalar(value)) => scope.try_set(var, value),
            (Kind::Grid(kind), Value::Grid(grid)) => {
                scope.extent(kind) == Some(grid.extent())
                    && scope.grid_shape(var, kind).is_some_and(|shape| shape.admits(grid))
            }
            (Kind::List(kind), Value::List(_)) => {
                let len = scope.interval(&kind.len);
                if len != Interval::point(value.records().len() as i128) {
                    return Ok(false);
                }
                scope.open(var);
                for (index, record) in value.records().enumerate() {
                    self.scope.enter(var, index, len);
                    self.record(var, record)?;
                    self.scope.leave(var);
                }
                true
            }
            _ => false,
        })
    }
}

/// A rule's values in one record, with all that its property needs to know.
pub(super) struct RuleView<'a> {
    pub(super) schema: &'a Schema,
    pub(super) rule: &'a Rule,
    pub(super) tuples: Tuples<'a>,
    pub(super) quotas: Vec<Quota>,
    /// The width of the grid whose cells the tuples are.
    pub(super) cols: usize,
}

impl RuleView<'_> {
    pub(super) fn breach(&self, record: &[Value]) -> Option<Breach> {
        match &self.rule.property {
            Property::Position(footing) => {
                let grid = &self.schema[self.rule.vars[0]];
                footing.breach(&self.tuples, record[grid.slot].as_grid()?, &grid.as_grid()?.shape)
            }
            property => property.breach(&self.tuples, &self.quotas, self.cols),
        }
    }
}

impl Rule {
    /// The variables whose values make a tuple.
    pub(crate) fn members(&self) -> &[VarId] {
        &self.vars[usize::from(matches!(self.property, Property::Position(_)))..]
    }
}

impl Scope<'_> {
    /// Lends out the view of a rule in the present record, all of whose fields have their values.
    pub(super) fn with_tuples<T>(
        &self,
        rule: &Rule,
        record: &[Value],
        work: impl FnOnce(RuleView) -> T,
    ) -> T {
        let (schema, members) = (self.schema, rule.members());
        let (home, holder) = (schema.home_of(rule), schema.holder(members[0]));
        let mut inside = self.clone();
        members.iter().for_each(|&member| inside.forget(member));
        let (values, cols) = match &record[schema[holder].slot] {
            _ if holder == home => (tuple_of(schema, members, record).collect(), 0),
            Value::Grid(grid) => (grid.cells.clone(), grid.cols),
            list => {
                inside.enter_any(holder);
                (list.records().flat_map(|record| tuple_of(schema, members, record)).collect(), 0)
            }
        };
        let spans =
            members.iter().map(|&member| inside.span(member).unwrap_or(Span { min: 0, max: 0 })).collect();
        let quotas = match &rule.property {
            Property::Counts(counts) => counts.iter().map(|count| self.quota(count)).collect(),
            _ => vec![],
        };
        let inside = RefCell::new(inside);
        let allows = |tuple: &[i64]| {
            let scope = &mut *inside.borrow_mut();
            members.iter().for_each(|&member| scope.forget(member));
            // A string has no bounds, and its fingerprint cannot be turned back into one.
            members.iter().zip(tuple).all(|(&member, &value)| {
                !matches!(schema[member].kind, Kind::List(_)) && scope.try_set(member, value)
            })
        };
        work(RuleView { schema, rule, tuples: Tuples { values, spans, allows: &allows }, quotas, cols })
    }
}

/// The members' values in a record; none if it lacks one. An array stands as its fingerprint.
fn tuple_of<'a>(schema: &'a Schema, members: &'a [VarId], record: &'a [Value]) -> impl Iterator<Item = i64> {
    let values = members.iter().map(|&member| &record[schema[member].slot]);
    let is_whole = values.clone().all(|value| *value != Value::Absent);
    let fingerprint = |array| BuildHasherDefault::<DefaultHasher>::default().hash_one(array) as i64;
    values.filter(move |_| is_whole).map(move |value| value.as_scalar().unwrap_or_else(|| fingerprint(value)))
}
