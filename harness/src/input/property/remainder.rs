//! Dividing a value leaves a certain remainder, as in `N % 100 = 0`.

use super::rule::Wording;
use crate::input::compile::compiler::Compiler;
use crate::input::demand::{Demand, Direction, Known};
use crate::input::export::cpp_text::expression;
use crate::input::expr::{Expr, Interval, Operator};

/// Beside an equation that holds already, lets the walk go straight to the next value that meets it.
pub(crate) fn declare(compiler: &mut Compiler, left: &Expr, remainder: &Expr) {
    let Expr::Apply(Operator::Remainder, operands) = left else { return };
    let [Expr::Value(var), ref divisor] = **operands else { return };
    let schema = compiler.schema();
    let mut others = divisor.leaves();
    others.append(&mut remainder.leaves());
    let is_beside = |leaf: &Expr| match *leaf {
        Expr::Value(other) => {
            other != var
                && schema.is_within(schema[var].parent, schema.holder(other))
                && schema.implies(var, other)
        }
        _ => matches!(leaf, Expr::Number(_)),
    };
    if schema[var].is_scalar() && schema[var].decimals.is_none() && others.into_iter().all(is_beside) {
        compiler.demand(var, Leaves { divisor: divisor.clone(), remainder: remainder.clone() });
    }
}

#[derive(Debug)]
pub(super) struct Leaves {
    pub(super) divisor: Expr,
    pub(super) remainder: Expr,
}

impl Demand for Leaves {
    fn may_hold(&self, known: &dyn Known, value: i64) -> bool {
        self.next(known, value, Direction::Up) == Some(value)
    }

    fn next(&self, known: &dyn Known, from: i64, direction: Direction) -> Option<i64> {
        let value_of = |expr| match known.interval(expr) {
            Interval { min, max } if min == max => i64::try_from(min).ok().map(i128::from),
            _ => None,
        };
        let (Some(divisor @ 1..), Some(remainder)) = (value_of(&self.divisor), value_of(&self.remainder))
        else {
            return Some(from);
        };
        let from = i128::from(from);
        let next = match direction {
            Direction::Up => from + (remainder - from).rem_euclid(divisor),
            Direction::Down => from - (from - remainder).rem_euclid(divisor),
        };
        next.try_into().ok()
    }

    fn sentence(&self, wording: &dyn Wording) -> String {
        let [divisor, remainder] = [&self.divisor, &self.remainder].map(|expr| wording.expression(expr));
        format!("Dividing {} by ${divisor}$ leaves ${remainder}$.", wording.names())
    }

    fn cpp(&self, value: &str) -> String {
        format!("modulo({value}, {}) == {}", expression(&self.divisor), expression(&self.remainder))
    }
}
