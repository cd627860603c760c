//! An input as JSON, name by name, for a checker or a validator that is a function.

use super::json::is_bare;
use crate::input::alphabet::Alphabet;
use crate::input::expr::VarId;
use crate::input::grid::Cell;
use crate::input::schema::Schema;
use crate::input::value::{Input, Value};
use crate::input::variable::{ROOT, VariableKind};

fn list_of(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

impl Schema {
    /// The names that a person has given to its values.
    pub fn value_names(&self) -> Vec<&str> {
        self.named_variables().map(|var| &*self[var].name).collect()
    }

    /// For each of those, its values, within a list for each repeated block or array around it. Characters that stand
    /// side by side are a string, and a value that a kind of line lacks is `null`.
    pub fn values_as_json(&self, input: &Input) -> Vec<String> {
        let mut values = Vec::new();
        for var in self.named_variables() {
            let mut lists: Vec<_> = self.ancestors(var).filter(|&list| list != ROOT).collect();
            lists.reverse();
            values.push(self.json_within(var, &lists, &input.record));
        }
        values
    }

    fn named_variables(&self) -> impl Iterator<Item = VarId> {
        let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        self.ids()
            .filter(move |&var| !matches!(self[var].kind, VariableKind::List(_)) && is_name(&self[var].name))
    }

    /// `lists` lead from the record to the variable.
    fn json_within(&self, var: VarId, lists: &[VarId], record: &[Value]) -> String {
        let [list, inner @ ..] = lists else { return self.json_of(var, &record[self[var].slot]) };
        let value = &record[self[*list].slot];
        if *value == Value::Absent {
            return "null".into();
        }
        if self[*list].name == self[var].name && self[var].has_characters {
            let letters: Vec<_> = value.records().filter_map(|letter| letter[0].as_scalar()).collect();
            return self.json_of_row(var, &letters);
        }
        list_of(value.records().map(|record| self.json_within(var, inner, record)))
    }

    fn json_of(&self, var: VarId, value: &Value) -> String {
        match value {
            &Value::Scalar(value) => self.json_of_scalar(var, value),
            Value::Grid(grid) => {
                let layer =
                    |cells: &[Cell]| list_of(cells.chunks(grid.cols).map(|row| self.json_of_row(var, row)));
                if self[var].lengths()[0] == 1.into() {
                    layer(&grid.cells)
                } else {
                    list_of(grid.cells.chunks(grid.rows * grid.cols).map(layer))
                }
            }
            Value::Absent | Value::List(_) => "null".into(),
        }
    }

    fn json_of_row(&self, var: VarId, cells: &[Cell]) -> String {
        if !self[var].has_characters {
            return list_of(cells.iter().map(|&cell| self.json_of_scalar(var, cell)));
        }
        let string: String = cells.iter().map(|&cell| self[var].alphabet.word(cell)).collect();
        nojson::Json(string).to_string()
    }

    fn json_of_scalar(&self, var: VarId, value: i64) -> String {
        let Alphabet::Tiles(tiles) = &self[var].alphabet else { return value.to_string() };
        let symbol = &tiles[value as usize].symbol;
        if !self[var].has_characters && is_bare(symbol) {
            symbol.clone()
        } else {
            nojson::Json(symbol).to_string()
        }
    }
}
