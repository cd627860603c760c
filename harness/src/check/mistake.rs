//! Models of the mistakes that people make on a grid problem.

use super::order::Order;
use crate::input::Grid;

/// The judges' answer where there is no route.
pub const NO_ROUTE: i64 = -1;

/// A known mistake's answer where such a program would loop or overflow its stack.
pub const NEVER_ENDS: i64 = i64::MIN;

/// A solver that is wrong in one known way.
pub struct Mistake {
    /// A short name, unique within its puzzle.
    pub name: &'static str,
    /// What such a program does wrong, and what the rule is.
    pub sentence: &'static str,
    /// Whether the statement can be read this way, so that a judge may accept it.
    pub disputed: bool,
    /// The answer of a program that tries its moves in that order, or [`NEVER_ENDS`].
    pub model: fn(&Grid, Order) -> i64,
}

impl Mistake {
    pub fn solve(&self, grid: &Grid) -> i64 {
        (self.model)(grid, Order::USUAL)
    }
}
