//! A limit on something that is measured of a whole array, such as its product.

use super::rule::Wording;
use super::view::View;
use crate::input::expr::Expr;

#[derive(Clone, Debug)]
pub(crate) enum Bound {
    AtLeast(Expr),
    AtMost(Expr),
}

impl Bound {
    pub(crate) fn expr(&self) -> &Expr {
        let (Self::AtLeast(expr) | Self::AtMost(expr)) = self;
        expr
    }

    pub(super) fn value(&self, view: &View) -> i128 {
        (view.evaluate)(self.expr()).min
    }

    pub(super) fn allows(&self, view: &View, measure: i128) -> bool {
        match self {
            Self::AtLeast(_) => measure >= self.value(view),
            Self::AtMost(_) => measure <= self.value(view),
        }
    }

    pub(super) fn words(&self, wording: &dyn Wording) -> String {
        let side = if matches!(self, Self::AtLeast(_)) { "least" } else { "most" };
        format!("at {side} ${}$", wording.expression(self.expr()))
    }

    /// The least and the greatest that it allows, for a validator.
    pub(super) fn arguments(&self) -> Vec<Expr> {
        match self {
            Self::AtLeast(least) => vec![least.clone(), Expr::Number(i128::MAX)],
            Self::AtMost(most) => vec![Expr::Number(i128::MIN), most.clone()],
        }
    }
}
