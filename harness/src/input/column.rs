//! An input's values, name by name.

use super::alphabet::Alphabet;
use super::codec::Datum;
use super::expr::VarId;
use super::schema::Schema;
use super::value::{Input, Value};
use super::variable::{ROOT, VariableKind};

/// All values of one name.
#[non_exhaustive]
pub struct Column<'a> {
    /// The name in the schema.
    pub name: &'a str,
    /// Columns with the same number stand in the records of one list.
    pub list: usize,
    /// The values of each array or grid that has some, or else the one value.
    pub arrays: Vec<Vec<Datum<'a>>>,
}

impl Schema {
    /// A column for each number, symbol, array and grid, in the order of the input.
    pub fn columns<'a>(&'a self, input: &Input) -> Vec<Column<'a>> {
        let mut columns = Vec::new();
        for var in self.ids() {
            if !matches!(self[var].kind, VariableKind::List(_)) {
                let arrays = self.arrays_of(input, var);
                columns.push(Column { name: &self[var].name, list: self.holder(var), arrays });
            }
        }
        columns
    }

    fn arrays_of(&self, input: &Input, var: VarId) -> Vec<Vec<Datum<'_>>> {
        let variable = &self[var];
        let datum = |value: i64| self.scalar_datum(var, value);
        let is_in_list = variable.is_scalar() && variable.parent != ROOT;
        let mut arrays = Vec::new();
        for (_, value) in self.places(input, if is_in_list { variable.parent } else { var }) {
            let array = match value {
                Value::Absent => vec![],
                &Value::Scalar(value) => vec![datum(value)],
                Value::Grid(grid) => grid.cells.iter().copied().map(datum).collect(),
                Value::List(_) => value
                    .records()
                    .filter_map(|record| record[variable.slot].as_scalar())
                    .map(datum)
                    .collect(),
            };
            if !array.is_empty() {
                arrays.push(array);
            }
        }
        arrays
    }

    pub(super) fn scalar_datum(&self, var: VarId, value: i64) -> Datum<'_> {
        match &self[var].alphabet {
            Alphabet::Tiles(tiles) => Datum::Symbol(&tiles[value as usize].symbol),
            Alphabet::Numbers(_) => match self[var].decimals {
                Some(decimals) => Datum::Decimal { digits: value, places: decimals.places },
                None => Datum::Number(value),
            },
        }
    }
}
