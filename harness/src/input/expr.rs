//! Expressions over a schema's variables, and the range of results that they can have.

use std::ops::{Add, Mul, Sub};

use super::span::Span;

/// A variable's index in its schema.
pub(crate) type VarId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Number(i128),
    Value(VarId),
    /// The number, from 1, of this list's present record.
    Index(VarId),
    /// The schema's sum with this index.
    Sum(usize),
    /// The variable's value in the record of its array that comes `shift` after the present one of `list`.
    Recalled {
        var: VarId,
        list: VarId,
        shift: i8,
    },
    /// How many values the schema's pool with this index has.
    Held(usize),
    Apply(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// Bounds on a result. They are wider than a value, so that a product of two values is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) min: i128,
    pub(crate) max: i128,
}

impl Interval {
    pub(super) const ALL: Self = Self { min: i128::MIN, max: i128::MAX };

    pub(crate) fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self { min: value, max: value }
    }

    /// Its bounds as lengths.
    pub(crate) fn lengths(self) -> std::ops::RangeInclusive<usize> {
        let length = |bound: i128| bound.clamp(0, usize::MAX as i128) as usize;
        length(self.min)..=length(self.max)
    }

    /// The length, if there is only one.
    pub(crate) fn length(self) -> Option<usize> {
        if self.min != self.max {
            return None;
        }
        usize::try_from(self.min).ok()
    }
}

impl From<Span> for Interval {
    fn from(span: Span) -> Self {
        Self { min: span.min.into(), max: span.max.into() }
    }
}

impl Operator {
    /// Bounds on the result for any operands within these bounds. They are exact for two points.
    pub(crate) fn apply(self, left: Interval, right: Interval) -> Interval {
        let each = |join: fn(i128, i128) -> i128| Interval {
            min: join(left.min, right.min),
            max: join(left.max, right.max),
        };
        let corners = |join: fn(i128, i128) -> i128| {
            let a = join(left.min, right.min);
            let b = join(left.min, right.max);
            let c = join(left.max, right.min);
            let d = join(left.max, right.max);
            Interval { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d) }
        };
        let is_exact = left.min == left.max && right.min == right.max;
        match self {
            Self::Add => each(i128::saturating_add),
            Self::Subtract => corners(i128::saturating_sub),
            Self::Multiply => corners(i128::saturating_mul),
            Self::Divide if right.min > 0 => corners(i128::div_euclid),
            Self::Power if right.min >= 0 && (left.min > 0 || is_exact) => {
                corners(|base, exponent| base.saturating_pow(exponent.min(u32::MAX.into()) as u32))
            }
            Self::Remainder if right.min > 0 && is_exact => Interval::point(left.min.rem_euclid(right.min)),
            Self::Remainder if right.min > 0 => Interval { min: 0, max: right.max - 1 },
            Self::Divide | Self::Remainder | Self::Power => Interval::ALL,
            Self::Min => each(i128::min),
            Self::Max => each(i128::max),
        }
    }
}

impl Expr {
    /// Works the result out at once if both operands are numbers.
    pub(crate) fn apply(operator: Operator, left: Self, right: Self) -> Self {
        if let (&Self::Number(left), &Self::Number(right)) = (&left, &right)
            && let Interval { min, max } = operator.apply(Interval::point(left), Interval::point(right))
            && min == max
        {
            return Self::Number(min);
        }
        Self::Apply(operator, Box::new([left, right]))
    }

    /// Its parts that are no operations.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Apply(_, operands) => {
                let [left, right] = &**operands;
                let mut leaves = left.leaves();
                leaves.append(&mut right.leaves());
                leaves
            }
            leaf => vec![leaf],
        }
    }

    /// The same operations on other leaves.
    pub(crate) fn with_leaves(&self, replace: &dyn Fn(&Self) -> Self) -> Self {
        match self {
            Self::Apply(operator, operands) => {
                Self::apply(*operator, operands[0].with_leaves(replace), operands[1].with_leaves(replace))
            }
            leaf => replace(leaf),
        }
    }

    /// The variable, if it is no more than one of its values.
    pub(crate) fn as_variable(&self) -> Option<VarId> {
        match *self {
            Self::Value(var) | Self::Recalled { var, .. } => Some(var),
            _ => None,
        }
    }

    /// The variables that it names outside any sum.
    pub(crate) fn variables(&self) -> impl Iterator<Item = VarId> {
        self.leaves().into_iter().filter_map(|leaf| match *leaf {
            Self::Value(var) => Some(var),
            _ => None,
        })
    }

    /// The expression as one leaf plus a number.
    pub(crate) fn as_shifted_leaf(&self) -> Option<(&Self, i128)> {
        let Self::Apply(operator, operands) = self else { return Some((self, 0)) };
        let (inner, shift) = match (operator, &**operands) {
            (Operator::Add, [inner, Self::Number(shift)] | [Self::Number(shift), inner]) => (inner, *shift),
            (Operator::Subtract, [inner, Self::Number(shift)]) => (inner, shift.saturating_neg()),
            _ => return None,
        };
        let (leaf, inner_shift) = inner.as_shifted_leaf()?;
        Some((leaf, inner_shift.saturating_add(shift)))
    }

    /// The expression as one variable plus a number, such as `N - 1`.
    pub(crate) fn as_shifted(&self) -> Option<(VarId, i128)> {
        match self.as_shifted_leaf()? {
            (&Self::Value(var), shift) => Some((var, shift)),
            _ => None,
        }
    }

    /// Whether its result never falls when a variable rises, given that none is negative.
    pub(crate) fn is_rising(&self) -> bool {
        let Self::Apply(operator, operands) = self else { return true };
        match (operator, &**operands) {
            (Operator::Subtract | Operator::Divide, [left, right]) => {
                left.is_rising() && matches!(right, Self::Number(0..))
            }
            (Operator::Multiply, [Self::Number(..0), _] | [_, Self::Number(..0)])
            | (Operator::Remainder, _) => false,
            (_, [left, right]) => left.is_rising() && right.is_rising(),
        }
    }
}

impl From<usize> for Expr {
    fn from(number: usize) -> Self {
        Self::Number(number as i128)
    }
}

impl Add<i128> for Expr {
    type Output = Self;

    fn add(self, shift: i128) -> Self {
        if shift == 0 { self } else { Self::apply(Operator::Add, self, Self::Number(shift)) }
    }
}

impl Sub for Expr {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::apply(Operator::Subtract, self, other)
    }
}

impl Mul for Expr {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::apply(Operator::Multiply, self, other)
    }
}
