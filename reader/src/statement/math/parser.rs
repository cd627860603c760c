//! Expressions, by recursive descent.

use super::cursor::Cursor;
use super::expr::{Expr, Function, MathTerm, Operator};
use super::token::Token;

/// A bracket is read up to twice, so the time doubles with each level.
const MOST_DEPTH: usize = 8;

/// Up to `x_1 + x_2 + x_3 + x_4`, the summands mostly are single values, and no array.
const LONGEST_PLAIN_SUM: usize = 4;

impl Cursor<'_> {
    pub(crate) fn expr(&mut self) -> Option<Expr> {
        self.attempt(Self::sum)
    }

    fn sum(&mut self) -> Option<Expr> {
        let first = if self.skip("-") {
            Expr::Number(0).apply(Operator::Subtract, self.product()?)
        } else {
            self.product()?
        };
        let mut others = Vec::new();
        while let Some(other) = self.attempt(Self::summand) {
            others.push(other);
        }
        // `A_1 + … + A_N`.
        let has_dots = first == Expr::Dots || others.iter().any(|(_, other)| *other == Expr::Dots);
        if has_dots && let Some((_, last)) = others.last() {
            return Some(Expr::Call(Function::Sum, vec![through(&first, last)?]));
        }
        let added = others.iter().filter(|(operator, _)| *operator == Operator::Add).map(|(_, other)| other);
        let summands: Vec<_> = [&first].into_iter().chain(added).cloned().collect();
        if summands.len() > LONGEST_PLAIN_SUM.max(others.len())
            && let Some(run) = short_run(&summands)
        {
            return Some(Expr::Call(Function::Sum, vec![run]));
        }
        Some(others.into_iter().fold(first, |sum, (operator, other)| sum.apply(operator, other)))
    }

    fn summand(&mut self) -> Option<(Operator, Expr)> {
        let operator = if self.skip_any("+ -")? == "+" { Operator::Add } else { Operator::Subtract };
        Some((operator, self.product()?))
    }

    /// Expressions with commas between them. A run such as `A_1, …, A_N` becomes one.
    pub(crate) fn exprs(&mut self) -> Option<Vec<Expr>> {
        let mut exprs = self.list(Self::expr)?;
        // A stray comma, as in `0 ≤ a, b, ≤ 9`.
        if matches!(self.rest, [Token::Sign(","), Token::Sign("<=" | "<"), ..]) {
            self.take();
        }
        if let Some(run) = short_run(&exprs) {
            return Some(vec![run]);
        }
        while let Some(dots @ 1..) = exprs.iter().position(|expr| *expr == Expr::Dots) {
            // The list stops early in `A_1, … A_N` and in `A_1, …, and A_N`.
            if dots + 1 == exprs.len() {
                self.skip(",");
                self.skip("and");
                exprs.extend(self.list(Self::expr)?);
            }
            let last = &exprs[dots + 1];
            let Some((first, run)) = (0..dots).find_map(|first| Some((first, through(&exprs[first], last)?)))
            else {
                break;
            };
            exprs.splice(first..=dots + 1, [run]);
        }
        Some(exprs)
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.power()?;
        while let Some((sign, factor)) = self.attempt(|ahead| ahead.factor_after(&product)) {
            product = match sign {
                "*" => product.apply(Operator::Multiply, factor),
                "/" => product.apply(Operator::Divide, factor),
                _ => product.apply(Operator::Remainder, factor),
            };
        }
        Some(product)
    }

    /// The next factor or divisor, with its sign.
    fn factor_after(&mut self, product: &Expr) -> Option<(&'static str, Expr)> {
        if let Some(sign) = self.skip_any("* / % mod") {
            return Some((sign, self.power()?));
        }
        if !self.is_at_factor() || *product == Expr::Dots {
            return None;
        }
        match self.power()? {
            Expr::Tuple(_) => None,
            factor => Some(("*", factor)),
        }
    }

    /// Whether a factor follows without a sign, as in `2N` and `N(N - 1)`.
    fn is_at_factor(&self) -> bool {
        match self.peek() {
            Some(Token::Word(word)) => {
                word.len() == 1 || (self.lexicon.knows(word) && !self.is_before_word())
            }
            other => other == Some(&Token::Sign("(")),
        }
    }

    /// A name such as `words` that more English follows is English itself.
    fn is_before_word(&self) -> bool {
        matches!(self.rest.get(1), Some(Token::Word(_)))
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.atom()?;
        let Some(Token::Superscript(exponent)) = self.peek() else { return Some(base) };
        self.take();
        Some(base.apply(Operator::Power, self.within(exponent, Self::expr)?))
    }

    /// Reads all of a subscript or a superscript.
    fn within<'t, T>(&self, tokens: &'t [Token], read: impl FnOnce(&mut Cursor<'t>) -> Option<T>) -> Option<T>
    where
        Self: 't,
    {
        let mut inner = Cursor { rest: tokens, closer: None, ..*self };
        let found = read(&mut inner)?;
        if inner.rest.is_empty() { Some(found) } else { None }
    }

    fn nested<T>(&mut self, close: &'static str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth >= MOST_DEPTH {
            return None;
        }
        let mut inner = Self { depth: self.depth + 1, closer: Some(close), ..*self };
        let found = read(&mut inner)?;
        inner.expect(close)?;
        self.rest = inner.rest;
        Some(found)
    }

    /// Moves past `.length` or `.size()`, if it is next.
    fn skip_length(&mut self) -> bool {
        if self.after(".", |ahead| ahead.skip_any("length size")).is_none() {
            return false;
        }
        self.after("(", |ahead| ahead.expect(")"));
        true
    }

    fn atom(&mut self) -> Option<Expr> {
        if let Some(function) = self.attempt(Self::function) {
            return Some(function);
        }
        if let Some(term) = self.attempt(Self::term) {
            return Some(if self.skip_length() { Expr::Length(term) } else { Expr::Term(term) });
        }
        Some(match *self.take()? {
            Token::Number(number) => Expr::Number(number),
            Token::Decimal(digits, divisor) => {
                Expr::Number(digits).apply(Operator::Divide, Expr::Number(divisor))
            }
            Token::Literal(ref symbol) => Expr::Symbol(symbol.clone()),
            Token::Sign("…") => Expr::Dots,
            Token::Sign("(") => match <[_; 1]>::try_from(self.nested(")", Self::exprs)?) {
                Ok([only]) => only,
                Err(several) => Expr::Tuple(several),
            },
            Token::Sign("[") => Expr::Tuple(self.nested("]", Self::exprs)?),
            Token::Sign("{") => Expr::Set(self.nested("}", Self::exprs)?),
            Token::Sign("|") if self.closer != Some("|") => Expr::Bars(self.nested("|", Self::expr)?.into()),
            Token::Sign("⌊") => self.nested("⌋", Self::expr)?,
            Token::Sign("⌈") => self.nested("⌉", Self::expr)?.rounded_up(),
            Token::Sign("∑") => {
                while matches!(self.peek(), Some(Token::Subscript(_) | Token::Superscript(_))) {
                    self.take();
                }
                Expr::Call(Function::Sum, vec![self.product()?])
            }
            _ => return None,
        })
    }

    fn function(&mut self) -> Option<Expr> {
        let name = self.skip_any("min max sum abs len floor ceil")?;
        let close = self.open_bracket()?;
        match (name, &self.nested(close, Self::exprs)?[..]) {
            ("abs", [only]) => Some(Expr::Bars(only.clone().into())),
            ("len", [Expr::Term(term)]) => Some(Expr::Length(term.clone())),
            ("floor", [only]) => Some(only.clone()),
            ("ceil", [only]) => Some(only.clone().rounded_up()),
            ("min", arguments) => Some(Expr::Call(Function::Min, arguments.to_vec())),
            ("max", arguments) => Some(Expr::Call(Function::Max, arguments.to_vec())),
            ("sum", arguments) => Some(Expr::Call(Function::Sum, arguments.to_vec())),
            _ => None,
        }
    }

    /// A longer word is a name only if it is known, or has an index, or stands in a formula.
    pub(crate) fn term(&mut self) -> Option<MathTerm> {
        let mut term = match self.take()? {
            Token::Word(name) => MathTerm::named(name),
            Token::Literal(name)
                if self.lexicon.knows(name) && matches!(self.peek(), Some(Token::Subscript(_))) =>
            {
                MathTerm::named(name)
            }
            _ => return None,
        };
        let is_name = term.name.trim_end_matches('\'').len() == 1
            || self.lexicon.knows(&term.name)
            || matches!(self.closer, Some("]" | "|"));
        let is_in_formula = matches!(self.peek(), Some(Token::Sign("=" | "<=" | "<" | "!=")))
            || self.rest.starts_with(&[Token::Sign("."), Token::Word("length".into())]);
        // In `A^{(1)}_i`, the superscript is a part of the name.
        if let [Token::Superscript(variant), Token::Subscript(_), ..] = self.rest {
            term.name += &self.within(variant, Self::expr)?.to_string();
            self.take();
        }
        if let Some(Token::Subscript(subscript)) = self.peek() {
            term.indices = self.within(subscript, Cursor::indices)?;
            self.take();
        }
        while let Some(index) = self.after("[", |ahead| ahead.nested("]", Self::expr)) {
            term.indices.push(index);
        }
        if is_name || is_in_formula || !term.indices.is_empty() { Some(term) } else { None }
    }

    /// What stands in a subscript.
    fn indices(&mut self) -> Option<Vec<Expr>> {
        let indices = self.list(Self::index)?;
        // As in `S_{ij}` and `S_{C_h C_w}`.
        if let [Expr::Binary(Operator::Multiply, pair)] = &indices[..]
            && pair[0].as_term().is_some_and(|row| row.name == "i" || !row.indices.is_empty())
        {
            return Some(pair.to_vec());
        }
        Some(indices)
    }

    /// A number may follow without a sign here, as in `S_{H1}`.
    fn index(&mut self) -> Option<Expr> {
        let index = self.expr()?;
        Some(match self.peek() {
            Some(Token::Number(_)) => index.apply(Operator::Multiply, self.expr()?),
            _ => index,
        })
    }
}

impl Expr {
    /// `a / b` becomes `(a + b - 1) / b`.
    pub(crate) fn rounded_up(self) -> Self {
        let Self::Binary(Operator::Divide, parts) = self else { return self };
        let [above, below] = *parts;
        above.apply(Operator::Add, below.clone()).plus(-1).apply(Operator::Divide, below)
    }
}

/// What stands for them all, if they are a run without an ellipsis, such as `A_1, A_2, A_3`.
fn short_run(exprs: &[Expr]) -> Option<Expr> {
    let [Expr::Term(first), _, _, ..] = exprs else { return None };
    let indexed = |index| Expr::Term(MathTerm::indexed(&first.name, vec![index]));
    let is_run = (1..).zip(exprs).all(|(number, expr)| *expr == indexed(Expr::Number(number)));
    if is_run { Some(indexed(Expr::From(1))) } else { None }
}

/// What stands for all from `first` to `last`.
pub(crate) fn through(first: &Expr, last: &Expr) -> Option<Expr> {
    match (first, last) {
        (Expr::Term(first), Expr::Term(last)) => first.through(last).map(Expr::Term),
        (Expr::Bars(first), Expr::Bars(last)) => Some(Expr::Bars(through(first, last)?.into())),
        (Expr::Tuple(firsts), Expr::Tuple(lasts)) => {
            let members = firsts.iter().zip(lasts).map(|(first, last)| through(first, last));
            Some(Expr::Tuple(members.collect::<Option<_>>()?))
        }
        _ => None,
    }
}
