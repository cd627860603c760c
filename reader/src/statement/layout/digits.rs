//! Numbers beyond 64 bits, which a schema holds as strings of digits.
//!
//! A string has no value to compare, so its bounds become a length and a first digit. `1 <= N < 10^100` is just the
//! strings of up to 100 digits that start with no 0. For `0 <= N <= 2 * 10^100`, the same strings leave some out.

use crate::statement::grammar::Chain;
use crate::statement::math::{Comparator, Expr, Operator};

/// Names with a constant bound on one side or on both, as in `1 <= A, B < 10^100` and `N >= 1`.
pub(crate) struct NumberRange<'a> {
    pub(crate) subjects: &'a [Expr],
    /// The least legal value.
    pub(crate) least: Option<i128>,
    pub(crate) ceiling: Option<Ceiling>,
}

/// What an upper bound means for a string of digits.
#[derive(Clone, Copy)]
pub(crate) struct Ceiling {
    /// Every number of this many digits is legal.
    pub(crate) digits: i128,
    /// Whether no longer number is, but for a power of ten that is the bound itself.
    pub(crate) is_exact: bool,
    pub(super) exceeds_64_bits: bool,
}

impl<'a> NumberRange<'a> {
    pub(crate) fn of(chain: &'a Chain) -> Option<Self> {
        let mut sides: Vec<_> = chain.sides.iter().map(Vec::as_slice).collect();
        let mut relations = chain.relations.clone();
        if relations.iter().all(|relation| relation.is_descending()) {
            sides.reverse();
            relations.reverse();
        } else if !chain.is_ascending() {
            return None;
        }
        let are_names = |side: &[Expr]| side.iter().all(|expr| expr.as_term().is_some());
        match (&sides[..], &relations[..]) {
            (&[[lower], subjects, [upper]], &[above, below]) if are_names(subjects) => Some(Self {
                subjects,
                least: Some(least_value(lower, above)?),
                ceiling: Some(Ceiling::of(upper, below)?),
            }),
            (&[subjects, [upper]], &[below]) if are_names(subjects) => {
                Some(Self { subjects, least: None, ceiling: Some(Ceiling::of(upper, below)?) })
            }
            (&[[lower], subjects], &[above]) if are_names(subjects) => {
                Some(Self { subjects, least: Some(least_value(lower, above)?), ceiling: None })
            }
            _ => None,
        }
    }

    /// The length of its shortest string. `None` if no length states the lower bound, as for `2 <= N`.
    pub(crate) fn fewest_digits(&self) -> Option<i128> {
        let least = self.least.unwrap_or(1).max(1);
        let zeros = least.ilog10();
        if 10_i128.pow(zeros) == least { Some(i128::from(zeros) + 1) } else { None }
    }

    /// Whether strings of digits keep its lower bound, and leave out no more than a 0 there.
    pub(super) fn suits_digits(&self) -> bool {
        self.fewest_digits().is_some() && self.least.is_none_or(|least| least >= 0)
    }
}

fn least_value(bound: &Expr, comparator: Comparator) -> Option<i128> {
    let is_far_below_0 = || bound.split_shift().0.and_then(Expr::as_negated).and_then(log10).is_some();
    match bound.constant() {
        Some(value) if comparator.is_strict() => Some(value.saturating_add(1)),
        Some(value) => Some(value),
        None if is_far_below_0() => Some(i128::MIN),
        None => None,
    }
}

impl Ceiling {
    /// `None` unless the bound is a positive constant.
    fn of(bound: &Expr, comparator: Comparator) -> Option<Self> {
        let greatest = if comparator.is_strict() { bound.plus(-1) } else { bound.clone() };
        match greatest.constant() {
            Some(value) => Self::at(value),
            None => Self::beyond_128_bits(&greatest),
        }
    }

    fn at(greatest: i128) -> Option<Self> {
        let first_illegal = greatest.saturating_add(1);
        let digits = first_illegal.checked_ilog10()?;
        let power = 10_i128.pow(digits);
        Some(Self {
            digits: digits.into(),
            is_exact: power == greatest || power == first_illegal,
            exceeds_64_bits: greatest > i64::MAX.into(),
        })
    }

    fn beyond_128_bits(greatest: &Expr) -> Option<Self> {
        let (Some(core), shift) = greatest.split_shift() else { return None };
        if let Expr::Binary(Operator::Power, power) = core
            && let [Expr::Number(10), exponent] = &**power
            && matches!(shift, -1 | 0)
        {
            return Some(Self { digits: exponent.constant()?, is_exact: true, exceeds_64_bits: true });
        }
        let log = log10(core)?;
        // The greatest power of ten that is surely below the bound.
        let digits = log.ceil() as i128 - 1;
        Some(Self { digits, is_exact: false, exceeds_64_bits: log > (i64::MAX as f64).log10() })
    }
}

/// Of a positive constant, however large.
fn log10(expr: &Expr) -> Option<f64> {
    if let Some(value) = expr.constant() {
        return if value > 0 { Some((value as f64).log10()) } else { None };
    }
    let Expr::Binary(operator, operands) = expr else { return None };
    let [left, right] = &**operands;
    match operator {
        Operator::Power => Some(log10(left)? * right.constant()? as f64),
        Operator::Multiply => Some(log10(left)? + log10(right)?),
        Operator::Divide => Some(log10(left)? - log10(right)?),
        Operator::Add | Operator::Subtract | Operator::Remainder => None,
    }
}
