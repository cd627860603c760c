//! From expressions with decimals to whole numbers: both sides of a comparison are multiplied by a power of ten.

use super::compiler::{Compiled, Compiler};
use crate::input::decimals::Decimals;
use crate::input::spec::{Chain, Expr, Function, Operator, Relation};

/// Beside a decimal, a quotient has so many more places than that, so that its rounding hardly matters.
const GUARD_PLACES: u32 = 6;

/// An expression that is whole, and stands for a value with that many places.
struct Scaled {
    whole: Expr,
    places: u32,
}

impl Scaled {
    fn with_places(self, places: u32) -> Expr {
        if places == self.places {
            return self.whole;
        }
        let factor = Expr::Number(10).apply(Operator::Power, Expr::Number((places - self.places).into()));
        self.whole.apply(Operator::Multiply, factor)
    }
}

/// All with as many places as any has, and that number.
fn alike(all: Vec<Scaled>) -> (Vec<Expr>, u32) {
    let places = all.iter().map(|scaled| scaled.places).max().unwrap_or(0);
    (all.into_iter().map(|scaled| scaled.with_places(places)).collect(), places)
}

impl Chain {
    /// The names, if it starts with `decimals(..)`.
    pub(super) fn decimal_names(&self) -> Option<&[Expr]> {
        match &self.sides[0][..] {
            [Expr::Call(Function::Decimals, names)] => Some(names),
            _ => None,
        }
    }
}

impl Compiler {
    /// For `decimals(x, y) = 2` and `decimals(x) <= 2`.
    pub(super) fn give_decimals(&mut self, names: &[Expr], chain: &Chain) -> Compiled<()> {
        let form = || {
            format!(
                "write it as in `decimals(x) = 2` or `decimals(x) <= 2`, with 1 to {} places",
                Decimals::MOST_PLACES
            )
        };
        let (&[relation @ (Relation::Equal | Relation::AtMost)], &[Expr::Number(places)]) =
            (&chain.relations[..], &chain.sides[1][..])
        else {
            return Err(form());
        };
        if !(1..=Decimals::MOST_PLACES.into()).contains(&places) {
            return Err(form());
        }
        for name in names {
            let var = self.variable(name.as_name().ok_or_else(form)?)?;
            let variable = &mut self.builder.schema.variables[var];
            if !variable.is_scalar() || variable.has_symbols() || !variable.limits.is_empty() {
                return Err(format!(
                    "`{name}` is a size, a symbol or a grid, and has no decimals; rows such as `H times: A[W]` may"
                ));
            }
            variable.decimals =
                Some(Decimals { places: places as u32, is_padded: relation == Relation::Equal });
        }
        Ok(())
    }

    /// The same comparisons between whole numbers.
    pub(super) fn without_decimals(&self, chain: &Chain) -> Compiled<Chain> {
        let sides = || chain.sides.iter().flatten();
        let (mut exprs, places) = alike(self.all_scaled(sides(), 0)?);
        if places > 0 {
            (exprs, _) = alike(self.all_scaled(sides(), places + GUARD_PLACES)?);
        }
        let mut exprs = exprs.into_iter();
        let sides = chain.sides.iter().map(|side| exprs.by_ref().take(side.len()).collect()).collect();
        Ok(Chain { sides, relations: chain.relations.clone() })
    }

    fn all_scaled<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        quotient_places: u32,
    ) -> Compiled<Vec<Scaled>> {
        exprs.into_iter().map(|expr| self.scaled(expr, quotient_places)).collect()
    }

    fn scaled(&self, expr: &Expr, quotient_places: u32) -> Compiled<Scaled> {
        Ok(match expr {
            &Expr::Decimal { digits, places } => Scaled { whole: Expr::Number(digits), places },
            Expr::Name(name) => {
                let decimals = self.known(name).and_then(|var| self.schema()[var].decimals);
                Scaled { whole: expr.clone(), places: decimals.map_or(0, |decimals| decimals.places) }
            }
            Expr::Bars(inner) if inner.as_name().is_some_and(|name| self.unstated_length(name).is_some()) => {
                Scaled { whole: expr.clone(), places: 0 }
            }
            Expr::Bars(inner) => {
                let Scaled { whole, places } = self.scaled(inner, quotient_places)?;
                Scaled { whole: Expr::Bars(whole.into()), places }
            }
            Expr::Negative(inner) => {
                let Scaled { whole, places } = self.scaled(inner, quotient_places)?;
                Scaled { whole: whole.negated(), places }
            }
            Expr::Binary(operator, operands) => {
                let mut left = self.scaled(&operands[0], quotient_places)?;
                if *operator == Operator::Divide && left.places < quotient_places {
                    left = Scaled { whole: left.with_places(quotient_places), places: quotient_places };
                }
                scaled_operation(*operator, left, self.scaled(&operands[1], quotient_places)?)?
            }
            Expr::Call(
                function @ (Function::Min | Function::Max | Function::Sum | Function::Previous),
                arguments,
            ) => {
                let (arguments, places) = alike(self.all_scaled(arguments, quotient_places)?);
                Scaled { whole: Expr::Call(*function, arguments), places }
            }
            Expr::Number(_) | Expr::Symbol(_) | Expr::Call(..) => Scaled { whole: expr.clone(), places: 0 },
        })
    }
}

fn scaled_operation(operator: Operator, left: Scaled, right: Scaled) -> Compiled<Scaled> {
    let places = match (operator, &right.whole) {
        (Operator::Add | Operator::Subtract | Operator::Remainder, _) => {
            let places = left.places.max(right.places);
            return Ok(Scaled {
                whole: left.with_places(places).apply(operator, right.with_places(places)),
                places,
            });
        }
        (Operator::Multiply, _) => left.places.saturating_add(right.places),
        (Operator::Divide, _) if right.places == 0 => left.places,
        (Operator::Power, _) if left.places == 0 && right.places == 0 => 0,
        (Operator::Power, &Expr::Number(exponent @ 0..=9)) if right.places == 0 => {
            left.places.saturating_mul(exponent as u32)
        }
        _ => return Err("a divisor is whole, and so is an exponent; that of a decimal is a digit".into()),
    };
    Ok(Scaled { whole: left.whole.apply(operator, right.whole), places })
}
