//! What a property sees of an input.

use std::borrow::Cow;

use crate::input::expr::{Expr, Interval};
use crate::input::grid::Grid;
use crate::input::grid_shape::GridShape;
use crate::input::span::Span;

/// A rule's values in one record, as tuples: a grid's cells, or the members' values in each record of a list.
pub(crate) struct View<'a> {
    /// The tuples, end to end.
    pub(crate) values: Vec<i64>,
    /// The bounds of each member of a tuple.
    pub(crate) spans: Vec<Span>,
    /// The width of the grid whose cells the tuples are, or else 0.
    pub(crate) cols: usize,
    /// The grid to which the tuples refer. A repair may change it.
    pub(crate) grid: Option<(Cow<'a, Grid>, &'a GridShape)>,
    /// Whether a tuple obeys the constraints among its members, such as `u < v`.
    pub(crate) allows: &'a dyn Fn(&[i64]) -> bool,
    /// The value of an expression over the variables outside the array.
    pub(crate) evaluate: &'a dyn Fn(&Expr) -> Interval,
}

/// Where a property does not hold, and why.
pub(crate) struct Breach {
    /// The index of the tuple. No later tuple could mend the breach.
    pub(crate) at: usize,
    pub(crate) cause: String,
}

impl Breach {
    pub(super) fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

impl View<'_> {
    pub(crate) fn tuples(&self) -> std::slice::Chunks<'_, i64> {
        self.values.chunks(self.spans.len())
    }

    /// The span that has every member's values.
    pub(super) fn hull(&self) -> Span {
        let mut hull = self.spans[0];
        for span in &self.spans {
            hull = hull.hull(*span);
        }
        hull
    }

    /// Allowed tuples, simplest first. It gives up where they are rare, so that no repair takes for ever.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Vec<i64>> {
        let tries = 4 * self.values.len() as u64 + 1000;
        (0..tries).map_while(|number| self.numbered_tuple(number)).filter(|tuple| (self.allows)(tuple))
    }

    /// The number's digits are the members' places in their spans. `None` if there are not that many tuples.
    fn numbered_tuple(&self, mut number: u64) -> Option<Vec<i64>> {
        let mut tuple = vec![0; self.spans.len()];
        for (member, span) in tuple.iter_mut().zip(&self.spans).rev() {
            let digit = number % span.len();
            number /= span.len();
            // Up from the simplest value, and then down from it.
            *member = match span.simplest().checked_add_unsigned(digit) {
                Some(above) if above <= span.max => above,
                _ => span.max.wrapping_sub_unsigned(digit),
            };
        }
        if number == 0 { Some(tuple) } else { None }
    }
}
