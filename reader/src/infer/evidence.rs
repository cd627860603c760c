//! A layout with the values that the samples gave it: what rules are drawn from.

use std::ops::Range;

use super::domain::Domain;
use super::layout::{Form, GridView, Id, Length};
use super::table::{SeenColumn, Table};
use super::variable::{LayoutVariable, VariableRole};

/// What no more cases than this have in common may well be chance.
pub(super) const FEW: usize = 8;

pub(super) struct Evidence<'e> {
    pub(super) table: &'e Table<'e>,
    pub(super) variables: &'e [LayoutVariable],
    /// By id.
    pub(super) domains: &'e [Option<Domain>],
}

/// One array of a sample, or one variable's values in one list.
pub(super) struct Sequence {
    pub(super) first_line: usize,
    /// Its share of the column's values.
    pub(super) values: Range<usize>,
}

impl<'e> Evidence<'e> {
    /// With few samples, a likely rule is taken for a person to check. With many, only one that is no chance.
    pub(super) fn is_scarce(&self) -> bool {
        self.table.samples <= FEW
    }

    pub(super) fn column(&self, id: Id) -> &'e SeenColumn<'e> {
        &self.table.columns[id]
    }

    pub(super) fn is_number(&self, id: Id) -> bool {
        matches!(self.domains[id], Some(Domain::Numbers(_)))
    }

    /// The variable as a grid, unless its cells are strings or it can be empty. The notation has no such grids.
    pub(super) fn grid(&self, variable: &LayoutVariable) -> Option<GridView> {
        let grid = variable.grid()?;
        let least = |id| self.column(id).numbers.iter().copied().min();
        let is_ever_empty = grid.sides().any(|side| side.value(least).is_none_or(|length| length < 1));
        let has_strings = matches!(self.domains[variable.id], Some(Domain::Strings { .. }));
        if has_strings || is_ever_empty { None } else { Some(grid) }
    }

    pub(super) fn value_at(&self, length: Length, line: usize) -> Option<i64> {
        length.value(|id| self.table.number_at(id, line))
    }

    /// Whether all values of the variable lie among the `size` numbers from `base` on.
    pub(super) fn counts_within(&self, id: Id, base: i64, size: Length) -> bool {
        self.column(id).located_numbers().all(|(line, value)| {
            value >= base && self.value_at(size, line).is_some_and(|size| value - base < size)
        })
    }

    /// Each array or list that the variable fills.
    pub(super) fn sequences(&self, variable: &LayoutVariable) -> Vec<Sequence> {
        let column = self.column(variable.id);
        match (variable.role, &variable.list) {
            (VariableRole::Part(Form::Word), Some(list)) if !variable.is_of_kind => {
                let runs = self.column(list.id).visits.iter();
                runs.map(|run| Sequence { first_line: run.lines.start, values: column.within(&run.lines) })
                    .collect()
            }
            (VariableRole::Part(Form::Words(_) | Form::Pairs(_) | Form::Rest), _) => {
                let arrays = column.visits.iter();
                arrays
                    .map(|array| Sequence { first_line: array.lines.start, values: array.values.clone() })
                    .collect()
            }
            _ => vec![],
        }
    }

    /// Numbers that stand side by side and count nothing, such as the ends of an edge.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = (&'e LayoutVariable, &'e LayoutVariable)> {
        let is_free = |variable: &LayoutVariable| self.is_number(variable.id) && !variable.is_size;
        self.variables.iter().zip(self.variables.iter().skip(1)).filter(move |(one, other)| {
            let is_pair = one.is_word() || matches!(one.role, VariableRole::Part(Form::Pairs(_)));
            is_pair && one.role == other.role && one.shares_line_with(other) && is_free(one) && is_free(other)
        })
    }
}

/// The limit of a value that counts from `base` through `size` numbers: `N` from 1, and `N - 1` from 0.
pub(super) fn last_of(size: Id, base: i64) -> Length {
    Length::Linear { of: size, factor: 1, offset: base - 1 }
}
