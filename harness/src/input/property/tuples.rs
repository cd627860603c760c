//! The view of an array on which properties work.

use crate::input::span::Span;

/// A grid's cells, or the values of some fields in each record of a list.
pub(crate) struct Tuples<'a> {
    pub(crate) values: Vec<i64>,
    /// The bounds of each member of a tuple.
    pub(crate) spans: Vec<Span>,
    /// Whether a tuple obeys the constraints among its members, such as `u < v`.
    pub(crate) allows: &'a dyn Fn(&[i64]) -> bool,
}

/// Where a property does not hold, and why.
pub(crate) struct Breach {
    /// The index of the tuple. No later tuple could mend the breach.
    pub(crate) at: usize,
    pub(crate) cause: String,
}

impl Breach {
    pub(super) fn at(index: Option<usize>, cause: &str) -> Option<Self> {
        index.map(|at| Self { at, cause: cause.into() })
    }
}

impl Tuples<'_> {
    pub(crate) fn width(&self) -> usize {
        self.spans.len()
    }

    pub(crate) fn iter(&self) -> std::slice::Chunks<'_, i64> {
        self.values.chunks(self.width())
    }

    /// The span that has every member's values.
    pub(super) fn hull(&self) -> Span {
        let join =
            |one: Span, other: &Span| Span { min: one.min.min(other.min), max: one.max.max(other.max) };
        self.spans.iter().fold(self.spans[0], join)
    }

    /// Allowed tuples, simplest first. It gives up where they are rare, so that no repair takes for ever.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Vec<i64>> {
        let tries = 4 * self.values.len() + 1000;
        let all = (0..tries as u64).map_while(|number| {
            let mut left = number;
            let members = self.spans.iter().rev().map(|span| {
                let digit = left % span.len();
                left /= span.len();
                span.simplest()
                    .checked_add_unsigned(digit)
                    .filter(|&above| above <= span.max)
                    .unwrap_or_else(|| span.max.wrapping_sub_unsigned(digit))
            });
            let mut tuple: Vec<_> = members.collect();
            tuple.reverse();
            (left == 0).then_some(tuple)
        });
        all.filter(|tuple| (self.allows)(tuple))
    }
}
