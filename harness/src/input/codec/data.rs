//! An input as plain nested data, for callers that take values and not text.

use std::fmt;

use crate::input::decimals::Decimals;
use crate::input::expr::VarId;
use crate::input::grid::{Cell, Grid};
use crate::input::layout::{Block, Word, states, words_in};
use crate::input::schema::Schema;
use crate::input::value::{Input, Value};
use crate::input::variable::{ROOT, VariableKind};

/// The value of one name of a schema.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Datum<'a> {
    /// A whole number.
    Number(i64),
    /// A number with a decimal point.
    Decimal {
        /// 150 for `1.50`.
        digits: i64,
        /// 2 for `1.50`.
        places: u32,
    },
    /// One of a variable's symbols.
    Symbol(&'a str),
    /// An array, a string, a grid's rows, a repeated block, or the values of one record.
    List(Vec<Datum<'a>>),
    /// A value that this kind of line does not have.
    Absent,
}

/// Much as Rust would write the argument that it becomes.
impl fmt::Display for Datum<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_letter = |item: &Self| matches!(item, Self::Symbol(symbol) if symbol.chars().count() == 1);
        match self {
            Self::Number(number) => write!(out, "{number}"),
            &Self::Decimal { digits, places } => {
                out.write_str(&Decimals { places, is_padded: true }.write(digits.into()))
            }
            Self::Symbol(symbol) => out.write_str(symbol),
            Self::Absent => out.write_str("None"),
            Self::List(items) => {
                let texts: Vec<_> = items.iter().map(Self::to_string).collect();
                if !items.is_empty() && items.iter().all(is_letter) {
                    write!(out, "{:?}", texts.concat())
                } else {
                    write!(out, "[{}]", texts.join(", "))
                }
            }
        }
    }
}

impl Schema {
    /// The values outside any repeated block, in the order of the input, with each block as one list. A
    /// length that is not written is left out, and a record of one value is that value.
    pub(crate) fn data(&self, input: &Input) -> Vec<Datum<'_>> {
        let is_given: Vec<_> = (ROOT..self.variables.len()).map(|var| self.is_given(var)).collect();
        self.data_of(ROOT, &input.record, &is_given)
    }

    /// The name of each of those values. That of a repeated block is made of its fields'.
    pub(crate) fn data_names(&self) -> Vec<String> {
        self.names_in(ROOT)
    }

    fn names_in(&self, list: VarId) -> Vec<String> {
        let mut names = Vec::new();
        for &var in self.list(list).fields.iter().filter(|&&var| self.is_given(var)) {
            names.push(match &self[var].kind {
                VariableKind::List(_) => match &self.names_in(var)[..] {
                    [only] => only.clone(),
                    several => format!("({})", several.join(", ")),
                },
                _ => self[var].name.clone(),
            });
        }
        names
    }

    fn is_given(&self, var: VarId) -> bool {
        !self[var].is_scalar() || states(&self.layout, var) || is_on_a_line(&self.layout, self[var].parent)
    }

    fn data_of(&self, list: VarId, record: &[Value], is_given: &[bool]) -> Vec<Datum<'_>> {
        let fields = self.list(list).fields.iter().zip(record).filter(|&(&var, _)| is_given[var]);
        fields.map(|(&var, value)| self.datum(var, value, is_given)).collect()
    }

    fn datum(&self, var: VarId, value: &Value, is_given: &[bool]) -> Datum<'_> {
        match value {
            Value::Absent => Datum::Absent,
            Value::Scalar(value) => self.scalar_datum(var, *value),
            Value::Grid(grid) => self.grid_datum(var, grid),
            Value::List(_) => {
                let mut records = Vec::with_capacity(value.records().len());
                let fields = &self.list(var).fields;
                for record in value.records() {
                    if let ([field], [value]) = (&fields[..], record) {
                        records.push(self.datum(*field, value, is_given));
                        continue;
                    }
                    let mut values = self.data_of(var, record, is_given);
                    records.push(if values.len() == 1 { values.remove(0) } else { Datum::List(values) });
                }
                Datum::List(records)
            }
        }
    }

    /// A list of rows; or a list of layers, if the grid can have several.
    fn grid_datum(&self, var: VarId, grid: &Grid) -> Datum<'_> {
        let row =
            |cells: &[Cell]| Datum::List(cells.iter().map(|&cell| self.scalar_datum(var, cell)).collect());
        let layer = |cells: &[Cell]| Datum::List(cells.chunks(grid.cols).map(row).collect());
        if self[var].as_grid().is_some_and(|kind| kind.shape.layers == (1..=1)) {
            return layer(&grid.cells);
        }
        Datum::List(grid.cells.chunks(grid.rows * grid.cols).map(layer).collect())
    }
}

/// Whether the list's records stand side by side on a line.
fn is_on_a_line(blocks: &[Block], list: VarId) -> bool {
    words_in(blocks)
        .into_iter()
        .any(|word| matches!(*word, Word::Words(own) | Word::Letters(own) if own == list))
}
