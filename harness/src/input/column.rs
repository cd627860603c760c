//! An input's values, name by name.

use super::alphabet::Alphabet;
use super::codec::Datum;
use super::expr::VarId;
use super::schema::Schema;
use super::value::{Input, Value};
use super::variable::{Kind, ROOT};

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
            let (variable, mut arrays) = (&self[var], Vec::new());
            match variable.kind {
                Kind::List(_) => continue,
                Kind::Scalar if variable.parent != ROOT => {
                    for (_, list) in self.places(input, variable.parent) {
                        let values = list.records().filter_map(|record| record[variable.slot].as_scalar());
                        arrays.push(values.map(|value| self.scalar_datum(var, value)).collect());
                    }
                }
                Kind::Scalar | Kind::Grid(_) => {
                    for (_, value) in self.places(input, var) {
                        let values = match value {
                            Value::Grid(grid) => &grid.cells[..],
                            Value::Scalar(value) => std::slice::from_ref(value),
                            Value::Absent | Value::List(_) => &[],
                        };
                        arrays.push(values.iter().map(|&value| self.scalar_datum(var, value)).collect());
                    }
                }
            }
            arrays.retain(|values: &Vec<_>| !values.is_empty());
            columns.push(Column { name: &variable.name, list: self.holder(var), arrays });
        }
        columns
    }

    pub(super) fn scalar_datum(&self, var: VarId, value: i64) -> Datum<'_> {
        match &self[var].alphabet {
            Alphabet::Tiles(tiles) => Datum::Symbol(&tiles[value as usize].symbol),
            Alphabet::Numbers(_) => Datum::Number(value),
        }
    }
}
