//! Expressions over names.

use std::fmt::{self, Display};

use super::literal::{Literal, Quoted, joined};
use crate::input::decimals::Decimals;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i128),
    /// `1.50` has the digits 150, and 2 places.
    Decimal {
        digits: i128,
        places: u32,
    },
    Name(String),
    /// One of a variable's symbols, in quotes.
    Symbol(String),
    /// Never of a number; see [`negated`](Self::negated).
    Negative(Box<Expr>),
    /// An array's length, or else an absolute value.
    Bars(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Never below 0.
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
    Sum,
    Index,
    Count,
    Previous,
    Held,
    Different,
    Product,
    Decimals,
}

impl Operator {
    pub(super) const ALL: [Self; 6] =
        [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Remainder, Self::Power];

    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Power => "^",
        }
    }

    /// A higher one binds more tightly.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Add | Self::Subtract => 1,
            Self::Multiply | Self::Divide | Self::Remainder => 2,
            Self::Power => 3,
        }
    }
}

impl Function {
    pub const ALL: [Self; 10] = [
        Self::Min,
        Self::Max,
        Self::Sum,
        Self::Index,
        Self::Count,
        Self::Previous,
        Self::Held,
        Self::Different,
        Self::Product,
        Self::Decimals,
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|function| function.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Sum => "sum",
            Self::Index => "index",
            Self::Count => "count",
            Self::Previous => "previous",
            Self::Held => "held",
            Self::Different => "different",
            Self::Product => "product",
            Self::Decimals => "decimals",
        }
    }
}

impl Expr {
    /// In a length within a repeated block, this name is the number of the repetition, from 1.
    pub const REPETITION: &str = "index";

    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    /// `|name|`.
    pub fn length_of(name: &str) -> Self {
        Self::Bars(Box::new(Self::name(name)))
    }

    pub fn apply(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    /// With a number added or subtracted, unless that is 0.
    pub fn plus(self, shift: i128) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.saturating_add(shift)),
            _ if shift > 0 => self.apply(Operator::Add, Self::Number(shift)),
            _ if shift < 0 => self.apply(Operator::Subtract, Self::Number(shift.saturating_neg())),
            _ => self,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.saturating_neg()),
            _ => Self::Negative(Box::new(self)),
        }
    }

    pub fn as_name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn as_literal(&self) -> Option<Literal> {
        match self {
            Self::Number(number) => Some(Literal::Number(*number)),
            Self::Symbol(symbol) => Some(Literal::Text(symbol.clone())),
            _ => None,
        }
    }

    /// It and all expressions within it, from left to right.
    pub fn parts(&self) -> Vec<&Self> {
        let operands = match self {
            Self::Number(_) | Self::Decimal { .. } | Self::Name(_) | Self::Symbol(_) => &[],
            Self::Negative(inner) | Self::Bars(inner) => std::slice::from_ref(&**inner),
            Self::Binary(_, operands) => &operands[..],
            Self::Call(_, arguments) => &arguments[..],
        };
        let mut parts = vec![self];
        for operand in operands {
            parts.extend(operand.parts());
        }
        parts
    }

    pub fn names(&self) -> Vec<&str> {
        self.parts().into_iter().filter_map(Self::as_name).collect()
    }

    fn precedence(&self) -> u8 {
        match self {
            Self::Binary(operator, _) => operator.precedence(),
            Self::Number(..0) | Self::Negative(_) => Operator::Power.precedence(),
            _ => u8::MAX,
        }
    }

    /// Writes it, in brackets if its precedence is below `least`.
    fn write_operand(&self, f: &mut fmt::Formatter, least: u8) -> fmt::Result {
        if self.precedence() < least { write!(f, "({self})") } else { self.fmt(f) }
    }
}

impl From<Literal> for Expr {
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::Number(number) => Self::Number(number),
            Literal::Text(text) => Self::Symbol(text),
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let power = Operator::Power.precedence();
        match self {
            Self::Number(number) => write!(f, "{number}"),
            &Self::Decimal { digits, places } => {
                f.write_str(&Decimals { places, is_padded: true }.write(digits))
            }
            Self::Name(name) => f.write_str(name),
            Self::Symbol(symbol) => Quoted(symbol).fmt(f),
            Self::Negative(inner) => {
                f.write_str("-")?;
                inner.write_operand(f, power)
            }
            Self::Bars(inner) => write!(f, "|{inner}|"),
            // Powers group from the right, and all else from the left.
            Self::Binary(Operator::Power, operands) => {
                operands[0].write_operand(f, power + 1)?;
                f.write_str("^")?;
                operands[1].write_operand(f, power)
            }
            Self::Binary(operator, operands) => {
                operands[0].write_operand(f, operator.precedence())?;
                write!(f, " {} ", operator.sign())?;
                operands[1].write_operand(f, operator.precedence() + 1)
            }
            Self::Call(function, arguments) => write!(f, "{}({})", function.name(), joined(arguments, ", ")),
        }
    }
}
