//! How small and how large a schema's inputs can be.

use super::expr::{Interval, Operator, VarId};
use super::schema::Schema;
use super::scope::Scope;
use super::value::Input;
use super::variable::{Kind, ROOT, Role};

impl Scope<'_> {
    /// Bounds on the cells and elements of an array, given what is known.
    pub(crate) fn elements(&self, var: VarId) -> Interval {
        let variable = &self.schema[var];
        let product = variable.lengths().iter().map(|len| self.interval(len));
        let product = product.fold(Interval::point(1), |one, other| Operator::Multiply.apply(one, other));
        let all = match &variable.kind {
            Kind::Scalar => Interval::point(0),
            Kind::Grid(grid) => {
                Operator::Max.apply(product, Interval::point(grid.shape.needed_tiles() as i128))
            }
            Kind::List(_) => Operator::Multiply.apply(product, self.record_size(var)),
        };
        Interval { min: if self.is_present(var) { all.min.max(0) } else { 0 }, ..all }
    }

    /// Bounds on what one record of the list adds to an input's size.
    pub(crate) fn record_size(&self, list: VarId) -> Interval {
        let fields = self.schema.list(list).fields.iter().map(|&field| self.elements(field));
        let inner = fields.fold(Interval::point(0), |one, other| Operator::Add.apply(one, other));
        Operator::Max.apply(inner, Interval::point(i128::from(list != ROOT)))
    }
}

impl Schema {
    /// No input has a smaller or a larger [`size`](Input::size).
    pub fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        if !self.is_flat() {
            return Scope::new(self).record_size(ROOT).lengths();
        }
        let spans = || self.ids().map(|var| self[var].alphabet.span());
        let least = spans().map(|span| span.simplest().unsigned_abs());
        let most = spans().map(|span| span.min.unsigned_abs().max(span.max.unsigned_abs()));
        least.fold(0, u64::saturating_add) as usize..=most.fold(0, u64::saturating_add) as usize
    }

    /// No input has fewer cells and elements.
    pub fn least_elements(&self) -> usize {
        *Scope::new(self).record_size(ROOT).lengths().start()
    }

    /// No input has fewer cells and elements, if each of its first grids has that size.
    pub fn least_elements_with(&self, rows: usize, cols: usize) -> usize {
        let mut scope = Scope::new(self);
        let extent = self.first_grid().map_or(&[][..], |grid| &self[grid].lengths()[1..]);
        for (len, value) in extent.iter().zip([rows, cols]) {
            len.as_shifted()
                .into_iter()
                .for_each(|(size, shift)| scope.set(size, (value as i128 - shift) as i64));
        }
        *scope.record_size(ROOT).lengths().start()
    }

    /// The values of the first variable with this role, or only 1 if there is none.
    pub(crate) fn counts(&self, role: Role) -> std::ops::RangeInclusive<usize> {
        let var = self.ids().find(|&var| self[var].role == Some(role));
        var.map_or(1..=1, |var| Interval::from(self[var].alphabet.span()).lengths())
    }

    /// The greatest length of any list that is not the test cases.
    pub(crate) fn longest_list(&self) -> usize {
        let is_length =
            |&var: &VarId| matches!(self[var].role, Some(Role::Length | Role::OuterLength | Role::Vertices));
        let most = self.ids().filter(is_length).map(|var| self[var].alphabet.span().max.max(0) as usize);
        most.max().unwrap_or(0).min(Input::MOST_VALUES)
    }

    /// The most columns that the first grid can have with that many rows.
    fn most_cols(&self, rows: usize) -> Option<usize> {
        let var = self.first_grid()?;
        let ([_, row_count, col_count], mut scope) = (&self[var].as_grid()?.extent, self.scope_at(var));
        if let Some((size, shift)) = row_count.as_shifted() {
            scope.set(size, i64::try_from(rows as i128 - shift).ok()?);
        }
        match col_count.as_shifted().filter(|_| col_count != row_count) {
            Some((size, shift)) => usize::try_from(i128::from(scope.span(size)?.max) + shift).ok(),
            None => Some(*scope.interval(col_count).lengths().end()),
        }
    }

    /// The largest size of the first grid, in the proportions of its limits, at which it has no more than that
    /// many cells and obeys a limit such as `H * W <= 200000`.
    pub(crate) fn largest_grid(&self, cells: usize) -> Option<(usize, usize)> {
        let shape = self.grid_shape()?;
        let cap =
            cells.min(Input::MOST_VALUES / self.counts(Role::Cases).start().max(&1)) / shape.layers.end();
        let (mut rows, mut cols) = (*shape.rows.end(), *shape.cols.end());
        while rows.saturating_mul(cols) > cap || self.most_cols(rows).is_none_or(|most| cols > most) {
            let smaller = shape.clamp_size(rows - rows.div_ceil(20), cols - cols.div_ceil(20));
            if smaller == (rows, cols) {
                break;
            }
            (rows, cols) = smaller;
        }
        Some((rows, cols))
    }
}
