//! An expression as a statement writes it. Once its names are those of a schema, it can become a part of one.

use std::fmt;

use gridiff_harness::input::spec;
pub(crate) use gridiff_harness::input::spec::{Function, Operator};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(i128),
    Term(MathTerm),
    /// A character or a word of the input.
    Symbol(String),
    Binary(Operator, Box<[Expr; 2]>),
    /// An absolute value, or a string's length.
    Bars(Box<Expr>),
    Length(MathTerm),
    Call(Function, Vec<Expr>),
    /// Within a repeat, the number of the repetition, from 1. It is the width of a triangle's rows.
    Repetition,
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
pub(crate) struct MathTerm {
    pub(crate) name: String,
    pub(crate) indices: Vec<Expr>,
    pub(crate) scope: Scope,
}

/// Where a name stands. Statements give the values of different lines the same name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Scope {
    #[default]
    Anywhere,
    /// On the line that the input section's sentence with this index describes.
    Line(usize),
    /// On the kind of line that starts with this word.
    Kind(String),
}

/// Whether statements keep this name for an index, whatever their input is.
pub(crate) fn is_index_letter(name: &str) -> bool {
    name == "i" || name == "j"
}

impl MathTerm {
    pub(crate) fn named(name: &str) -> Self {
        Self::indexed(name, vec![])
    }

    pub(crate) fn indexed(name: &str, indices: Vec<Expr>) -> Self {
        Self { name: name.into(), indices, scope: Scope::Anywhere }
    }

    pub(crate) fn in_scope(&self, scope: &Scope) -> Self {
        Self { scope: scope.clone(), ..self.clone() }
    }

    /// The subject of a sentence that names none, such as "all values are distinct". It stands for whatever fits.
    pub(crate) fn unnamed() -> Self {
        Self::default()
    }

    pub(crate) fn is_unnamed(&self) -> bool {
        self.name.is_empty()
    }

    /// Whether it is a row of a table: `A_i`, or `A_{i,1}, …, A_{i,N}`.
    pub(crate) fn is_row(&self) -> bool {
        match &self.indices[..] {
            [row] => !row.is_axis(),
            [row, col] => !row.is_axis() && col.is_axis(),
            _ => false,
        }
    }

    /// Whether it stands for all elements along some axis.
    pub(crate) fn is_run(&self) -> bool {
        self.indices.iter().any(Expr::is_axis)
    }

    /// One name for it and its certain indices: `x_1` for `x_{i,1}`.
    pub(crate) fn flattened(&self) -> String {
        let is_running = |index: &Expr| index.is_axis() || index.as_name().is_some_and(is_index_letter);
        self.name_with(|index| !is_running(index))
    }

    /// Its name, followed by those of its indices for which `is_kept` holds.
    pub(crate) fn name_with(&self, is_kept: impl Fn(&Expr) -> bool) -> String {
        let mut name = self.name.clone();
        for index in self.indices.iter().filter(|index| is_kept(index)) {
            name.push('_');
            name.push_str(&index.juxtaposed());
        }
        name
    }

    /// The term that stands for all from this one to `last`, as `A_{i,1}, …, A_{i,N}` does for a row.
    pub(crate) fn through(&self, last: &Self) -> Option<Self> {
        if self.name != last.name || self.indices.len() != last.indices.len() || self == last {
            return None;
        }
        let index = |(first, last): (&Expr, &Expr)| match first {
            _ if first == last => first.clone(),
            Expr::Number(first) => Expr::From(*first),
            _ => Expr::From(1),
        };
        Some(Self::indexed(&self.name, self.indices.iter().zip(&last.indices).map(index).collect()))
    }
}

impl Expr {
    pub(crate) fn name(name: &str) -> Self {
        Self::Term(MathTerm::named(name))
    }

    pub(crate) fn as_term(&self) -> Option<&MathTerm> {
        if let Self::Term(term) = self { Some(term) } else { None }
    }

    /// Its name, if it is a term without indices.
    pub(crate) fn as_name(&self) -> Option<&str> {
        self.as_term().filter(|term| term.indices.is_empty()).map(|term| &*term.name)
    }

    /// Whether it is an index that stands for every value.
    pub(crate) fn is_axis(&self) -> bool {
        matches!(self, Self::From(_))
    }

    /// What follows its minus sign, if it is no more than that.
    pub(crate) fn as_negated(&self) -> Option<&Self> {
        match self {
            Self::Binary(Operator::Subtract, parts) if parts[0] == Self::Number(0) => Some(&parts[1]),
            _ => None,
        }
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

    /// The expression without a constant that it adds, and that constant: `N + 1 - 3` is `N` and -2. Of a number,
    /// only the constant is left.
    pub(crate) fn split_shift(&self) -> (Option<&Self>, i128) {
        match self {
            Self::Number(number) => (None, *number),
            Self::Binary(Operator::Add, parts) if let Self::Number(more) = parts[1] => {
                let (core, shift) = parts[0].split_shift();
                (core, shift.saturating_add(more))
            }
            Self::Binary(Operator::Subtract, parts) if let Self::Number(less) = parts[1] => {
                let (core, shift) = parts[0].split_shift();
                (core, shift.saturating_sub(less))
            }
            _ => (Some(self), 0),
        }
    }

    /// Whether it is `earlier + 1`, however their constants are written: `N + 1 - 1` follows `N - 1`.
    pub(crate) fn follows(&self, earlier: &Self) -> bool {
        let (core, shift) = self.split_shift();
        let (earlier_core, earlier_shift) = earlier.split_shift();
        core == earlier_core && shift == earlier_shift.saturating_add(1)
    }

    /// The sum has a single constant, at its end.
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
        let mut parts = vec![self];
        parts.extend(self.operands().iter().flat_map(Self::parts));
        parts
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &MathTerm> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Term(term) | Self::Length(term) => Some(term),
            _ => None,
        })
    }

    /// The same with each of its terms in that scope.
    pub(crate) fn in_scope(&self, scope: &Scope) -> Self {
        match self {
            Self::Term(term) => Self::Term(term.in_scope(scope)),
            Self::Length(term) => Self::Length(term.in_scope(scope)),
            _ => self.try_map(|operand| Some(operand.in_scope(scope))).unwrap_or_else(|| self.clone()),
        }
    }

    /// The same operation on other operands.
    pub(crate) fn try_map(&self, map: impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        let mapped = self.operands().iter().map(map).collect::<Option<Vec<_>>>()?;
        Some(match self {
            Self::Binary(operator, _) => Self::Binary(*operator, Box::new(mapped.try_into().ok()?)),
            Self::Bars(_) => Self::Bars(Box::new(mapped.into_iter().next()?)),
            Self::Call(function, _) => Self::Call(*function, mapped),
            Self::Number(_) | Self::Symbol(_) | Self::Repetition => self.clone(),
            _ => return None,
        })
    }

    /// `value_of` knows the repetition by its name in a schema. `None` if a value is unknown or overflows.
    pub(crate) fn value(&self, value_of: &impl Fn(&str) -> Option<i128>) -> Option<i128> {
        let operands =
            self.operands().iter().map(|operand| operand.value(value_of)).collect::<Option<Vec<_>>>()?;
        match (self, &operands[..]) {
            (Self::Number(number), _) => Some(*number),
            (Self::Term(term), _) => value_of(&term.name),
            (Self::Repetition, _) => value_of(spec::Expr::REPETITION),
            (Self::Binary(operator, _), &[left, right]) => match operator {
                Operator::Add => left.checked_add(right),
                Operator::Subtract => left.checked_sub(right),
                Operator::Multiply => left.checked_mul(right),
                Operator::Divide => left.checked_div_euclid(right),
                Operator::Remainder => left.checked_rem_euclid(right),
                Operator::Power => left.checked_pow(right.try_into().ok()?),
            },
            _ => None,
        }
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// Its value where division does not round, if it is a constant.
    fn real_value(&self) -> Option<f64> {
        let Self::Binary(operator, operands) = self else { return self.constant().map(|whole| whole as f64) };
        let [left, right] = [operands[0].real_value()?, operands[1].real_value()?];
        match operator {
            Operator::Add => Some(left + right),
            Operator::Subtract => Some(left - right),
            Operator::Multiply => Some(left * right),
            Operator::Divide => Some(left / right),
            Operator::Power => Some(left.powf(right)),
            Operator::Remainder => None,
        }
    }

    /// As a schema writes it, if it is a constant that is not whole.
    pub(crate) fn to_decimal(&self) -> Option<spec::Expr> {
        let value = self.real_value()?;
        let text = format!("{:.12}", value.abs());
        let (whole, fraction) = text.trim_end_matches('0').split_once('.')?;
        if fraction.is_empty() {
            return None;
        }
        let digits = format!("{whole}{fraction}").parse().ok()?;
        let decimal = spec::Expr::Decimal { digits, places: fraction.len() as u32 };
        Some(if value < 0.0 { decimal.negated() } else { decimal })
    }

    /// The same in a schema, where a term has no indices. `None` if it has a tuple, a set or an ellipsis.
    pub(crate) fn to_spec(&self) -> Option<spec::Expr> {
        if let Some(negated) = self.as_negated() {
            return Some(with_leading_minus(negated.to_spec()?));
        }
        Some(match self {
            Self::Number(number) | Self::From(number) => spec::Expr::Number(*number),
            Self::Term(term) => spec::Expr::name(&term.name),
            Self::Length(term) => spec::Expr::length_of(&term.name),
            Self::Symbol(symbol) => spec::Expr::Symbol(symbol.clone()),
            Self::Bars(inner) => spec::Expr::Bars(inner.to_spec()?.into()),
            Self::Binary(operator, parts) => parts[0].to_spec()?.apply(*operator, parts[1].to_spec()?),
            Self::Repetition => spec::Expr::name(spec::Expr::REPETITION),
            Self::Call(function, arguments) => {
                spec::Expr::Call(*function, arguments.iter().map(Self::to_spec).collect::<Option<_>>()?)
            }
            Self::Tuple(_) | Self::Set(_) | Self::Dots => return None,
        })
    }

    /// As in a subscript, with no sign between factors: `2N`.
    fn juxtaposed(&self) -> String {
        match self {
            Self::Binary(Operator::Multiply, factors) => factors[0].juxtaposed() + &factors[1].juxtaposed(),
            _ => self.to_string(),
        }
    }
}

/// The sign goes to the first factor, as in `-2 * 10^9`. So a quotient is still rounded down.
fn with_leading_minus(expr: spec::Expr) -> spec::Expr {
    match expr {
        spec::Expr::Binary(operator @ (Operator::Multiply | Operator::Divide), operands) => {
            let [first, second] = *operands;
            with_leading_minus(first).apply(operator, second)
        }
        _ => expr.negated(),
    }
}

/// For an expression that is a part of a name or a word, such as a subscript.
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, self.to_spec()) {
            (Self::Symbol(symbol), _) => f.write_str(symbol),
            (_, Some(expr)) => expr.fmt(f),
            (_, None) => f.write_str("…"),
        }
    }
}
