//! What a property asks of single values. The walk through an input meets it value by value, as it meets a bound,
//! so it needs no repair.

use std::fmt::Debug;

use super::expr::{Expr, Interval};
use super::pool::Stock;
use super::property::rule::Wording;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
}

impl Direction {
    /// `None` at the end of the numbers.
    pub(crate) fn step(self, value: i64) -> Option<i64> {
        match self {
            Self::Up => value.checked_add(1),
            Self::Down => value.checked_sub(1),
        }
    }
}

/// What a demand may ask of the walk.
pub(crate) trait Known {
    /// All that the expression could still be.
    fn interval(&self, expr: &Expr) -> Interval;

    /// What the pool has. That is not known while an array that fills it lies ahead.
    fn stock(&self, pool: usize) -> Option<&Stock>;
}

pub(crate) trait Demand: Debug + Send + Sync {
    /// Whether the value may meet it. The variable is known to have that value.
    fn may_hold(&self, known: &dyn Known, value: i64) -> bool;

    /// Skips values that cannot meet it, from this one on. It is needed only where those that can are rare.
    fn next(&self, _known: &dyn Known, from: i64, _direction: Direction) -> Option<i64> {
        Some(from)
    }

    /// What a problem's statement says of it, in LaTeX.
    fn sentence(&self, wording: &dyn Wording) -> String;

    /// How a problem's validator tests `value`, which is C++ too. `export/validator.cpp` has what it may call.
    fn cpp(&self, value: &str) -> String;
}
