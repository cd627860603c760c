//! Expressions, by recursive descent.

use super::cursor::Cursor;
use super::expr::{Expr, Operator, Term};
use super::token::Token;

/// A bracket is read up to twice, so the time doubles with each level.
const MOST_DEPTH: usize = 8;

impl Cursor<'_> {
    pub(crate) fn expr(&mut self) -> Option<Expr> {
        self.attempt(|ahead| {
            let first = match ahead.skip("-") {
                true => Expr::Number(0).apply(Operator::Subtract, ahead.product()?),
                false => ahead.product()?,
            };
            let mut parts = vec![(Operator::Add, first)];
            parts.extend(std::iter::from_fn(|| {
                ahead.attempt(|ahead| {
                    let operator =
                        if ahead.skip_any("+ -")? == "+" { Operator::Add } else { Operator::Subtract };
                    Some((operator, ahead.product()?))
                })
            }));
            match &parts[..] {
                [(_, first), .., (_, last)] if parts.iter().any(|part| part.1 == Expr::Dots) => {
                    Some(Expr::Call("sum", vec![through(first, last)?]))
                }
                _ => parts
                    .into_iter()
                    .reduce(|sum, next| (sum.0, sum.1.apply(next.0, next.1)))
                    .map(|sum| sum.1),
            }
        })
    }

    /// Expressions with commas between them. A run such as `A_1, …, A_N` becomes one.
    pub(crate) fn exprs(&mut self) -> Option<Vec<Expr>> {
        let mut exprs = self.list(Self::expr)?;
        let is_member = |(number, expr): (i128, &Expr)| {
            let numbered =
                |first: &Term| Expr::Term(Term { indices: vec![Expr::Number(number)], ..first.clone() });
            exprs[0].as_term().map(numbered).as_ref() == Some(expr)
        };
        // A short run needs no ellipsis.
        if exprs.len() > 2 && (1..).zip(&exprs).all(is_member) {
            exprs.insert(1, Expr::Dots);
            exprs.truncate(3);
        }
        while let Some(dots) = exprs.iter().position(|expr| *expr == Expr::Dots).filter(|&dots| dots > 0) {
            if dots + 1 == exprs.len() {
                self.skip(",");
                self.skip("and");
                exprs.extend(self.list(Self::expr)?);
            }
            let last = &exprs[dots + 1];
            let first = exprs.iter().position(|first| through(first, last).is_some());
            let Some(first) = first.filter(|&first| first < dots) else { break };
            exprs.splice(first..=dots + 1, through(&exprs[first], last));
        }
        Some(exprs)
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.power()?;
        loop {
            let next = self.attempt(|ahead| match ahead.skip_any("* / %") {
                Some(sign) => Some((sign, ahead.power()?)),
                None if ahead.is_at_factor() && product != Expr::Dots => {
                    let factor = ahead.power().filter(|factor| !matches!(factor, Expr::Tuple(_)))?;
                    Some(("*", factor))
                }
                None => None,
            });
            product = match next {
                Some(("*", factor)) => product.apply(Operator::Multiply, factor),
                Some(("/", divisor)) => product.apply(Operator::Divide, divisor),
                Some((_, divisor)) => product.modulo(divisor),
                None => return Some(product),
            };
        }
    }

    /// Whether a factor follows without a sign, as in `2N` and `N(N - 1)`.
    fn is_at_factor(&self) -> bool {
        match self.peek() {
            Some(Token::Word(word)) => word.len() == 1 || self.lexicon.knows(word) && !self.is_before_word(),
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
        let mut inner = Cursor { rest: tokens, closer: "", ..*self };
        read(&mut inner).filter(|_| inner.rest.is_empty())
    }

    fn nested<T>(&mut self, close: &'static str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut inner = Self { depth: self.depth + 1, closer: close, ..*self };
        let read = (inner.depth <= MOST_DEPTH).then(|| read(&mut inner))??;
        inner.expect(close)?;
        self.rest = inner.rest;
        Some(read)
    }

    fn atom(&mut self) -> Option<Expr> {
        if let Some(function) = self.attempt(Self::function) {
            return Some(function);
        } else if let Some(term) = self.attempt(Self::term) {
            let is_length =
                self.attempt(|ahead| ahead.expect(".").and_then(|()| ahead.skip_any("length size")));
            self.attempt(|ahead| is_length.and(ahead.expect("(")).and(ahead.expect(")")));
            return Some(if is_length.is_some() { Expr::Length(term) } else { Expr::Term(term) });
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
            Token::Sign("|") if self.closer != "|" => Expr::Bars(self.nested("|", Self::expr)?.into()),
            Token::Sign("⌊") => self.nested("⌋", Self::expr)?,
            Token::Sign("⌈") => self.nested("⌉", Self::expr)?.rounded_up(),
            Token::Sign("∑") => {
                while matches!(self.peek(), Some(Token::Subscript(_) | Token::Superscript(_))) {
                    self.take();
                }
                Expr::Call("sum", vec![self.product()?])
            }
            _ => return None,
        })
    }

    fn function(&mut self) -> Option<Expr> {
        let name = self.skip_any("min max sum abs len floor ceil")?;
        let close = if self.skip_any("( {")? == "(" { ")" } else { "}" };
        match (name, &self.nested(close, Self::exprs)?[..]) {
            ("abs", [only]) => Some(Expr::Bars(only.clone().into())),
            ("len", [Expr::Term(term)]) => Some(Expr::Length(term.clone())),
            ("floor", [only]) => Some(only.clone()),
            ("ceil", [only]) => Some(only.clone().rounded_up()),
            ("min" | "max" | "sum", arguments) => Some(Expr::Call(name, arguments.to_vec())),
            _ => None,
        }
    }

    /// A longer word is a name only if it is known, or has an index, or stands in a formula.
    pub(crate) fn term(&mut self) -> Option<Term> {
        let mut term = match self.take()? {
            Token::Word(name) => Term::named(name),
            Token::Literal(name)
                if self.lexicon.knows(name) && matches!(self.peek(), Some(Token::Subscript(_))) =>
            {
                Term::named(name)
            }
            _ => return None,
        };
        let is_name = term.name.trim_end_matches('\'').len() == 1
            || self.lexicon.knows(&term.name)
            || ["]", "|"].contains(&self.closer);
        let is_in_formula = matches!(self.peek(), Some(Token::Sign("=" | "<=" | "<" | "!=")))
            || self.rest.starts_with(&[Token::Sign("."), Token::Word("length".into())]);
        if let [Token::Superscript(variant), Token::Subscript(_), ..] = self.rest {
            term.name += &self.within(variant, Self::expr)?.to_string();
            self.take();
        }
        if let Some(Token::Subscript(subscript)) = self.peek() {
            term.indices = match &self.within(subscript, |inner| inner.list(Cursor::index))?[..] {
                // As in `S_{ij}` and `S_{C_h C_w}`.
                [Expr::Binary(Operator::Multiply, pair)]
                    if pair[0].as_term().is_some_and(|row| row.name == "i" || !row.indices.is_empty()) =>
                {
                    pair.to_vec()
                }
                indices => indices.to_vec(),
            };
            self.take();
        }
        while let Some(index) =
            self.attempt(|ahead| ahead.expect("[").and_then(|()| ahead.nested("]", Self::expr)))
        {
            term.indices.push(index);
        }
        (is_name || is_in_formula || !term.indices.is_empty()).then_some(term)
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
    pub(crate) fn modulo(self, divisor: Self) -> Self {
        let quotient = self.clone().apply(Operator::Divide, divisor.clone());
        self.apply(Operator::Subtract, divisor.apply(Operator::Multiply, quotient))
    }

    pub(crate) fn rounded_up(self) -> Self {
        let Self::Binary(Operator::Divide, parts) = self else { return self };
        let [above, below] = *parts;
        above.apply(Operator::Add, below.clone()).plus(-1).apply(Operator::Divide, below)
    }
}

/// What stands for all from `first` to `last`.
pub(crate) fn through(first: &Expr, last: &Expr) -> Option<Expr> {
    match (first, last) {
        (Expr::Term(first), Expr::Term(last)) => first.through(last).map(Expr::Term),
        (Expr::Bars(first), Expr::Bars(last)) => Some(Expr::Bars(through(first, last)?.into())),
        (Expr::Tuple(firsts), Expr::Tuple(lasts)) => firsts
            .iter()
            .zip(lasts)
            .map(|(first, last)| through(first, last))
            .collect::<Option<_>>()
            .map(Expr::Tuple),
        _ => None,
    }
}
