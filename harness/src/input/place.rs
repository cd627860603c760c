//! Finding values within an input.

use super::expr::{Expr, VarId};
use super::grid::Grid;
use super::schema::Schema;
use super::value::{Input, Value};
use super::variable::{ROOT, Variable};

/// Where one value of a variable stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) var: VarId,
    /// The lists around it, from the outermost, each with the index of the record.
    path: Vec<(VarId, usize)>,
}

impl Place {
    /// The place of a variable of the same record, or of one around it.
    pub(crate) fn of(&self, schema: &Schema, var: VarId) -> Self {
        // The root is an ancestor, but no step of a path.
        let depth = schema.ancestors(var).count() - 1;
        Self { var, path: self.path[..depth].to_vec() }
    }

    pub(crate) fn value<'a>(&self, schema: &Schema, input: &'a Input) -> Option<&'a Value> {
        let mut record = &input.record[..];
        for &(list, index) in &self.path {
            record = record[schema[list].slot].records().nth(index)?;
        }
        Some(&record[schema[self.var].slot])
    }

    /// The record that holds it.
    pub(crate) fn record_mut<'a>(&self, schema: &Schema, input: &'a mut Input) -> Option<&'a mut [Value]> {
        let mut record = &mut input.record[..];
        for &(list, index) in &self.path {
            record = record[schema[list].slot].records_mut().nth(index)?;
        }
        Some(record)
    }

    /// The place of a field in one record of this list.
    fn inside(&self, index: usize, field: VarId) -> Self {
        Self { var: field, path: [&self.path[..], &[(self.var, index)]].concat() }
    }

    pub(crate) fn value_mut<'a>(&self, schema: &Schema, input: &'a mut Input) -> Option<&'a mut Value> {
        Some(&mut self.record_mut(schema, input)?[schema[self.var].slot])
    }
}

type Found<'a> = Box<dyn Iterator<Item = (Place, &'a Value)> + Send + 'a>;

impl Schema {
    /// Every value of the variable, in order.
    pub(crate) fn places<'a>(&'a self, input: &'a Input, var: VarId) -> Found<'a> {
        let Variable { parent, slot, .. } = self[var];
        if parent == ROOT {
            return Box::new([(Place { var, path: vec![] }, &input.record[slot])].into_iter());
        }
        let all = self.places(input, parent).flat_map(move |(outer, list)| {
            list.records().enumerate().map(move |(index, record)| (outer.inside(index, var), &record[slot]))
        });
        Box::new(all.filter(|(_, value)| **value != Value::Absent))
    }

    /// Every grid of the input, variable by variable.
    pub(crate) fn grid_places<'a>(
        &'a self,
        input: &'a Input,
    ) -> impl Iterator<Item = (Place, &'a Grid)> + Send {
        let grids = self.ids().filter(|&var| self[var].as_grid().is_some());
        grids
            .flat_map(|var| self.places(input, var))
            .filter_map(|(place, value)| Some((place, value.as_grid()?)))
    }

    /// Calls `change` on every value of the variable.
    pub(crate) fn change_all(&self, input: &mut Input, var: VarId, change: &mut dyn FnMut(&mut Value)) {
        let Variable { parent, slot, .. } = self[var];
        if parent == ROOT {
            change(&mut input.record[slot]);
            return;
        }
        self.change_all(input, parent, &mut |list| {
            for record in list.records_mut() {
                change(&mut record[slot]);
            }
        });
    }

    /// Puts a grid in that place, and gives the variables of its sizes and tile counts the values that go with it.
    pub(crate) fn put_grid(&self, input: &mut Input, place: &Place, grid: Grid) -> Option<()> {
        let kind = self[place.var].as_grid()?;
        // Makes an expression such as `N - 1` come out as that number.
        let mut solve = |expr: &Expr, actual: usize| {
            if let Some((var, shift)) = expr.as_shifted() {
                let value = i64::try_from(actual as i128 - shift).ok()?;
                *place.of(self, var).value_mut(self, input)? = Value::Scalar(value);
            }
            Some(())
        };
        for (len, actual) in kind.extent.iter().zip(grid.extent()) {
            solve(len, actual)?;
        }
        for count in &kind.counts {
            if count.min == count.max {
                solve(&count.min, grid.count(count.value))?;
            }
        }
        *place.value_mut(self, input)? = Value::Grid(Box::new(grid));
        Some(())
    }

    /// The simplest input that has this as its first grid, or as near to that as the rules allow.
    pub fn input_with(&self, grid: Grid) -> Option<Input> {
        let var = self.first_grid()?;
        let mut input = self.blank();
        let lists: Vec<_> = self.ancestors(var).filter(|&list| list != ROOT).collect();
        let mut place = Place { var, path: vec![] };
        for &list in lists.iter().rev() {
            let width = self.list(list).fields.len();
            *place.of(self, list).value_mut(self, &mut input)? =
                Value::list(width, vec![Value::Absent; width]);
            place.path.push((list, 0));
        }
        self.put_grid(&mut input, &place, grid)?;
        self.repair(input)
    }
}
