//! Expressions, by precedence climbing.

use super::parser::Parser;
use super::tokens::{Parsed, Token, Tokens};
use crate::input::alphabet::Alphabet;
use crate::input::expr::{Expr, Operator, VarId};
use crate::input::variable::ROOT;

/// Each sign with its operator and its precedence.
const OPERATORS: [(&str, Operator, u8); 5] = [
    ("+", Operator::Add, 1),
    ("-", Operator::Subtract, 1),
    ("*", Operator::Multiply, 2),
    ("/", Operator::Divide, 2),
    ("^", Operator::Power, 3),
];

/// `|x|` holds `x` twice, so its cost doubles with each level.
const MOST_DEPTH: usize = 12;

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Context {
    /// The innermost repeated block, for a length. A constraint stands in none.
    block: VarId,
    depth: usize,
}

impl Parser {
    pub(super) fn expression(&mut self, tokens: &mut Tokens, block: VarId) -> Parsed<Expr> {
        self.operation(tokens, 0, Context { block, depth: 0 })
    }

    /// Fails if the expression calculates with a symbol.
    pub(super) fn require_numbers(&self, expr: &Expr) -> Parsed<()> {
        let symbol = expr.variables().find(|&var| matches!(self.schema()[var].alphabet, Alphabet::Tiles(_)));
        symbol.map_or(Ok(()), |var| {
            Err(format!(
                "`{}` has symbols, so it can only be equal to one or differ from one",
                self.schema()[var].name
            ))
        })
    }

    /// An expression whose operators all have a precedence above `floor`.
    fn operation(&mut self, tokens: &mut Tokens, floor: u8, context: Context) -> Parsed<Expr> {
        if context.depth == MOST_DEPTH {
            return Err("this expression is nested too deeply".into());
        }
        let context = Context { depth: context.depth + 1, ..context };
        let mut left = self.operand(tokens, context)?;
        while let Some(&(_, operator, precedence)) =
            OPERATORS.iter().find(|&&(sign, _, precedence)| precedence > floor && tokens.skip(sign))
        {
            let right =
                self.operation(tokens, precedence - u8::from(operator == Operator::Power), context)?;
            if operator == Operator::Divide && matches!(right, Expr::Number(..=0)) {
                return Err("a divisor must be above 0".into());
            }
            left = Expr::apply(operator, left, right);
        }
        Ok(left)
    }

    fn operand(&mut self, tokens: &mut Tokens, context: Context) -> Parsed<Expr> {
        if tokens.skip("-") {
            return Ok(Expr::Number(0) - self.operation(tokens, 2, context)?);
        } else if tokens.skip("(") {
            let inner = self.operation(tokens, 0, context)?;
            return tokens.expect(")").map(|()| inner);
        } else if tokens.skip("|") {
            let inner = self.operation(tokens, 0, context)?;
            tokens.expect("|")?;
            let absolute = || Expr::apply(Operator::Max, inner.clone(), Expr::Number(0) - inner.clone());
            return Ok(self.length_of(&inner).unwrap_or_else(absolute));
        }
        match (tokens.peek(), tokens.ahead(1)) {
            (Some(&Token::Number(number)), _) => {
                tokens.take();
                Ok(Expr::Number(number))
            }
            (Some(Token::Name(_)), Some(Token::Sign("("))) => self.call(tokens, context),
            (Some(Token::Name(_)), _) if context.block != ROOT && tokens.is_at("index") => {
                tokens.take();
                Ok(Expr::Index(context.block))
            }
            (Some(Token::Name(name)), Some(Token::Sign("["))) => Err(format!(
                "write `{name}` without an index: a constraint on it holds for each of its values"
            )),
            (Some(Token::Name(_)), _) => self.variable(tokens).map(Expr::Value),
            _ => Err(tokens.unexpected("a number or a name")),
        }
    }

    /// The length of the array that the expression names. A stated length needs no `|A|`, which is then
    /// an absolute value, unless the values are symbols.
    fn length_of(&self, name: &Expr) -> Option<Expr> {
        let (&Expr::Value(var), schema) = (name, self.schema()) else { return None };
        let (array, has_symbols) =
            (&schema[schema.holder(var)], matches!(schema[var].alphabet, Alphabet::Tiles(_)));
        let is_unstated = self.known(&format!("|{}|", schema[var].name)).is_some();
        (array.name == schema[var].name && (is_unstated || has_symbols))
            .then(|| array.lengths().last().cloned())?
    }

    fn call(&mut self, tokens: &mut Tokens, context: Context) -> Parsed<Expr> {
        let name = tokens.name()?;
        tokens.expect("(")?;
        let arguments = tokens.list(|tokens| self.operation(tokens, 0, context))?;
        tokens.expect(")")?;
        let fold = |operator, first: &Expr, rest: &[Expr]| {
            rest.iter().cloned().fold(first.clone(), |so_far, next| Expr::apply(operator, so_far, next))
        };
        match (&*name, &arguments[..]) {
            ("min", [first, rest @ ..]) => Ok(fold(Operator::Min, first, rest)),
            ("max", [first, rest @ ..]) => Ok(fold(Operator::Max, first, rest)),
            ("sum", [term]) => self.require_numbers(term).and_then(|()| self.builder.sum(term.clone())),
            ("index", &[Expr::Value(var)]) if self.schema()[var].parent != ROOT => {
                Ok(Expr::Index(self.schema()[var].parent))
            }
            ("sum" | "index", _) => {
                Err(format!("`{name}` needs one value of an array or of a repeated block"))
            }
            _ => Err(format!(
                "`{name}` is no function; there are min, max, sum and index, and a length is `|S|`"
            )),
        }
    }
}
