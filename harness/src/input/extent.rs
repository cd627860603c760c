//! How small and how large a schema's inputs can be.

use super::expr::{Expr, Interval, Operator, VarId};
use super::schema::Schema;
use super::scope::Scope;
use super::value::Input;
use super::variable::{ROOT, Role, VariableKind};

impl Scope<'_> {
    /// Bounds on the cells and elements of an array, given what is known.
    pub(crate) fn elements(&self, var: VarId) -> Interval {
        let variable = &self.schema[var];
        let mut product = Interval::point(1);
        for len in variable.lengths() {
            product = Operator::Multiply.apply(product, self.interval(len));
        }
        let all = match &variable.kind {
            VariableKind::Scalar => Interval::point(0),
            VariableKind::Grid(grid) => {
                Operator::Max.apply(product, Interval::point(grid.shape.needed_tiles() as i128))
            }
            VariableKind::List(_) => Operator::Multiply.apply(product, self.record_size(var)),
        };
        Interval { min: if self.is_present(var) { all.min.max(0) } else { 0 }, ..all }
    }

    /// Bounds on what one record of the list adds to an input's size.
    pub(crate) fn record_size(&self, list: VarId) -> Interval {
        let mut inner = Interval::point(0);
        for &field in &self.schema.list(list).fields {
            inner = Operator::Add.apply(inner, self.elements(field));
        }
        // A record without arrays is an element itself.
        let least = if list == ROOT { 0 } else { 1 };
        Operator::Max.apply(inner, Interval::point(least))
    }

    /// Gives the size in a length such as `N - 1` the value at which that is this long. Any other length stays
    /// unknown, and so does a size that would need more than 64 bits.
    fn assume_length(&mut self, len: &Expr, length: usize) {
        if let Some((size, shift)) = len.as_shifted()
            && let Ok(value) = i64::try_from(length as i128 - shift)
        {
            self.set(size, value);
        }
    }
}

impl Schema {
    /// No input has a smaller or a larger [`size`](Input::size).
    pub(crate) fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        if !self.is_flat() {
            return Scope::new(self).record_size(ROOT).lengths();
        }
        let mut least: u64 = 0;
        let mut most: u64 = 0;
        for var in self.ids() {
            let span = self[var].alphabet.span();
            least = least.saturating_add(span.simplest().unsigned_abs());
            most = most.saturating_add(span.min.unsigned_abs().max(span.max.unsigned_abs()));
        }
        least as usize..=most as usize
    }

    /// No input has fewer cells and elements.
    pub(crate) fn least_elements(&self) -> usize {
        *Scope::new(self).record_size(ROOT).lengths().start()
    }

    /// No input has fewer cells and elements, if each of its first grids has that size.
    pub fn least_elements_with(&self, rows: usize, cols: usize) -> usize {
        let mut scope = Scope::new(self);
        if let Some(var) = self.first_grid()
            && let Some(grid) = self[var].as_grid()
        {
            // The layers may be as few as the schema allows.
            let [_layer_count, row_count, col_count] = &grid.extent;
            scope.assume_length(row_count, rows);
            scope.assume_length(col_count, cols);
        }
        *scope.record_size(ROOT).lengths().start()
    }

    /// The values of the first variable with this role, or only 1 if there is none.
    pub(crate) fn counts(&self, role: Role) -> std::ops::RangeInclusive<usize> {
        match self.variables.iter().find(|variable| variable.role == Some(role)) {
            Some(variable) => Interval::from(variable.alphabet.span()).lengths(),
            None => 1..=1,
        }
    }

    /// The greatest length of any list that is not the test cases.
    pub(crate) fn longest_list(&self) -> usize {
        let mut longest = 0;
        for variable in &self.variables {
            if let Some(Role::Length | Role::OuterLength | Role::Vertices) = variable.role {
                longest = longest.max(variable.alphabet.span().max);
            }
        }
        (longest as usize).min(Input::MOST_VALUES)
    }

    /// The most columns that the first grid can have with that many rows.
    fn most_cols(&self, rows: usize) -> Option<usize> {
        let var = self.first_grid()?;
        let [_, row_count, col_count] = &self[var].as_grid()?.extent;
        let mut scope = self.scope_at(var);
        scope.assume_length(row_count, rows);
        if col_count != row_count
            && let Some((size, shift)) = col_count.as_shifted()
        {
            return usize::try_from(i128::from(scope.span(size)?.max) + shift).ok();
        }
        Some(*scope.interval(col_count).lengths().end())
    }

    /// The largest size of the first grid, in the proportions of its limits, at which it has no more than that
    /// many cells and obeys a limit such as `H * W <= 200000`. If no size does, it is the least.
    pub(crate) fn largest_grid(&self, cells: usize) -> Option<(usize, usize)> {
        /// Each step takes one part in so many off each side.
        const PARTS: usize = 20;
        let shape = self.grid_shape()?;
        let least_cases = *self.counts(Role::Cases).start();
        let cap = cells.min(Input::MOST_VALUES / least_cases.max(1)) / shape.layers.end();
        let mut rows = *shape.rows.end();
        let mut cols = *shape.cols.end();
        let fits = |rows: usize, cols: usize| {
            rows.saturating_mul(cols) <= cap && self.most_cols(rows).is_some_and(|most| cols <= most)
        };
        while !fits(rows, cols) {
            let smaller = shape.clamp_size(rows - rows.div_ceil(PARTS), cols - cols.div_ceil(PARTS));
            let is_least = smaller == (rows, cols);
            if is_least {
                break;
            }
            (rows, cols) = smaller;
        }
        Some((rows, cols))
    }
}
