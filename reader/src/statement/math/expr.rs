//! An expression as a statement writes it. Once its names are those of a schema, it prints in that notation.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(i128),
    Term(Term),
    /// A character or a word of the input.
    Symbol(String),
    Binary(Operator, Box<[Expr; 2]>),
    /// An absolute value, or a string's length.
    Bars(Box<Expr>),
    Length(Term),
    /// `min`, `max`, `sum` or `index`.
    Call(&'static str, Vec<Expr>),
    /// In round or square brackets.
    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    /// An ellipsis.
    Dots,
    /// As an index: every value, starting with this one.
    From(i128),
}

/// A name with its indices, as in `A_{i,j}` or `grid[i][j]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Term {
    pub(crate) name: String,
    pub(crate) indices: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Operator {
    fn sign_and_precedence(self) -> (&'static str, u8) {
        match self {
            Self::Add => (" + ", 1),
            Self::Subtract => (" - ", 1),
            Self::Multiply => (" * ", 2),
            Self::Divide => (" / ", 2),
            Self::Power => ("^", 3),
        }
    }
}

impl Term {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into(), indices: vec![] }
    }

    /// Whether it is a row of a table: `A_i`, or `A_{i,1}, …, A_{i,N}`.
    pub(crate) fn is_row(&self) -> bool {
        match &self.indices[..] {
            [row] | [row, Expr::From(_)] => !matches!(row, Expr::From(_)),
            _ => false,
        }
    }

    /// One name for it and its certain indices: `x_1` for `x_{i,1}`.
    pub(crate) fn flattened(&self) -> String {
        let is_certain =
            |index: &&Expr| !matches!(index, Expr::From(_)) && !matches!(index.as_name(), Some("i" | "j"));
        let certain = self.indices.iter().filter(is_certain);
        certain
            .fold(self.name.clone(), |name, index| format!("{name}_{}", index.to_string().replace(" * ", "")))
    }

    /// The term that stands for all from this one to `last`, as `A_{i,1}, …, A_{i,N}` does for a row.
    pub(crate) fn through(&self, last: &Self) -> Option<Self> {
        let index = |(first, last): (&Expr, &Expr)| match first {
            _ if first == last => first.clone(),
            Expr::Number(first) => Expr::From(*first),
            _ => Expr::From(1),
        };
        let indices = self.indices.iter().zip(&last.indices).map(index).collect();
        let is_run = self.name == last.name && self.indices.len() == last.indices.len() && self != last;
        is_run.then(|| Self { name: self.name.clone(), indices })
    }
}

impl Expr {
    pub(crate) fn name(name: &str) -> Self {
        Self::Term(Term::named(name))
    }

    pub(crate) fn as_term(&self) -> Option<&Term> {
        if let Self::Term(term) = self { Some(term) } else { None }
    }

    /// Its name, if it is a term without indices.
    pub(crate) fn as_name(&self) -> Option<&str> {
        self.as_term().filter(|term| term.indices.is_empty()).map(|term| &*term.name)
    }

    pub(crate) fn apply(self, operator: Operator, right: Self) -> Self {
        match (operator, self) {
            // A schema's division rounds down, so it comes last.
            (Operator::Multiply, Self::Binary(Operator::Divide, parts)) => {
                let [above, below] = *parts;
                above.apply(operator, right).apply(Operator::Divide, below)
            }
            (_, left) => Self::Binary(operator, Box::new([left, right])),
        }
    }

    /// The expression without a constant that it adds, and that constant.
    pub(crate) fn split_shift(&self) -> (Option<&Self>, i128) {
        match self {
            Self::Number(number) => (None, *number),
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), parts)
                if let Self::Number(by) = parts[1] =>
            {
                let (core, shift) = parts[0].split_shift();
                (
                    core,
                    if *operator == Operator::Add {
                        shift.saturating_add(by)
                    } else {
                        shift.saturating_sub(by)
                    },
                )
            }
            _ => (Some(self), 0),
        }
    }

    pub(crate) fn plus(&self, more: i128) -> Self {
        let (core, shift) = self.split_shift();
        match (core.cloned(), shift.saturating_add(more)) {
            (None, sum) => Self::Number(sum),
            (Some(core), 0) => core,
            (Some(core), by @ 1..) => core.apply(Operator::Add, Self::Number(by)),
            (Some(core), by) => core.apply(Operator::Subtract, Self::Number(by.saturating_neg())),
        }
    }

    fn operands(&self) -> &[Self] {
        match self {
            Self::Binary(_, parts) => &parts[..],
            Self::Bars(inner) => std::slice::from_ref(inner),
            Self::Call(_, parts) | Self::Tuple(parts) | Self::Set(parts) => parts,
            _ => &[],
        }
    }

    /// It and all expressions within it, but not those in indices.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.operands().iter().flat_map(Self::parts)).collect()
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Term(term) | Self::Length(term) => Some(term),
            _ => None,
        })
    }

    /// The same operation on other operands.
    pub(crate) fn try_map(&self, map: impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        let mapped = self.operands().iter().map(map).collect::<Option<Vec<_>>>()?;
        Some(match self {
            Self::Binary(operator, _) => Self::Binary(*operator, Box::new(mapped.try_into().ok()?)),
            Self::Bars(_) => Self::Bars(Box::new(mapped.into_iter().next()?)),
            Self::Call(name, _) => Self::Call(name, mapped),
            Self::Number(_) | Self::Symbol(_) => self.clone(),
            _ => return None,
        })
    }

    pub(crate) fn value(&self, value_of: &impl Fn(&str) -> Option<i128>) -> Option<i128> {
        let operands =
            self.operands().iter().map(|operand| operand.value(value_of)).collect::<Option<Vec<_>>>()?;
        match (self, &operands[..]) {
            (Self::Number(number), _) => Some(*number),
            (Self::Term(term), _) => value_of(&term.name),
            (Self::Call(name, _), []) => value_of(name),
            (Self::Binary(operator, _), &[left, right]) => match operator {
                Operator::Add => left.checked_add(right),
                Operator::Subtract => left.checked_sub(right),
                Operator::Multiply => left.checked_mul(right),
                Operator::Divide => left.checked_div_euclid(right),
                Operator::Power => left.checked_pow(right.try_into().ok()?),
            },
            _ => None,
        }
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// Writes it in brackets if its operator's precedence is below `floor`.
    fn write(&self, f: &mut fmt::Formatter, floor: u8) -> fmt::Result {
        let listed = |parts: &[Self]| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Binary(Operator::Subtract, parts) if parts[0] == Self::Number(0) && floor <= 2 => {
                write!(f, "-").and_then(|()| parts[1].write(f, 2))
            }
            Self::Binary(operator, parts) => match operator.sign_and_precedence() {
                (_, precedence) if precedence < floor => write!(f, "({self})"),
                (sign, precedence) => {
                    parts[0].write(f, precedence + u8::from(*operator == Operator::Power))?;
                    write!(f, "{sign}").and_then(|()| parts[1].write(f, precedence + 1))
                }
            },
            Self::Number(number) | Self::From(number) => write!(f, "{number}"),
            Self::Term(term) => write!(f, "{}", term.name),
            Self::Length(term) => write!(f, "|{}|", term.name),
            Self::Bars(inner) => write!(f, "|{inner}|"),
            Self::Symbol(symbol) => write!(f, "\"{}\"", symbol.replace('\\', r"\\").replace('"', "\\\"")),
            Self::Call(name, parts) if parts.is_empty() => write!(f, "{name}"),
            Self::Call(name, parts) => write!(f, "{name}({})", listed(parts)),
            Self::Tuple(parts) | Self::Set(parts) => write!(f, "({})", listed(parts)),
            Self::Dots => write!(f, "…"),
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, 0)
    }
}
