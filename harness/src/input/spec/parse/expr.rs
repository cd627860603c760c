//! Expressions, by precedence climbing.

use super::tokens::{Parsed, Token, Tokens};
use crate::input::spec::expr::{Expr, Function, Operator};

/// Far more than any formula has, and far less than the stack holds.
const MOST_DEPTH: usize = 64;

pub(super) fn expression(tokens: &mut Tokens) -> Parsed<Expr> {
    operation(tokens, 0, 0)
}

/// An expression whose operators all have a precedence of `least` or more.
fn operation(tokens: &mut Tokens, least: u8, depth: usize) -> Parsed<Expr> {
    if depth == MOST_DEPTH {
        return Err("this expression is nested too deeply".into());
    }
    let mut left = operand(tokens, depth + 1)?;
    while let Some(operator) = Operator::ALL.into_iter().find(|operator| tokens.is_at(operator.sign()))
        && operator.precedence() >= least
    {
        tokens.take();
        // Powers group from the right, and all else from the left.
        let least_on_right = operator.precedence() + u8::from(operator != Operator::Power);
        left = left.apply(operator, operation(tokens, least_on_right, depth + 1)?);
    }
    Ok(left)
}

fn operand(tokens: &mut Tokens, depth: usize) -> Parsed<Expr> {
    if tokens.skip("-") {
        return Ok(operation(tokens, Operator::Power.precedence(), depth)?.negated());
    }
    if tokens.skip("(") {
        let inner = operation(tokens, 0, depth)?;
        tokens.expect(")")?;
        return Ok(inner);
    }
    if tokens.skip("|") {
        let inner = operation(tokens, 0, depth)?;
        tokens.expect("|")?;
        return Ok(Expr::Bars(Box::new(inner)));
    }
    match tokens.peek() {
        Some(&Token::Decimal { digits, places }) => {
            tokens.take();
            Ok(Expr::Decimal { digits, places })
        }
        Some(Token::Number(_) | Token::Text(_)) => Ok(tokens.literal()?.into()),
        Some(Token::Name(_)) if tokens.is_ahead(1, "(") => call(tokens, depth),
        Some(Token::Name(name)) if tokens.is_ahead(1, "[") => {
            Err(format!("write `{name}` without an index: a constraint on it holds for each of its values"))
        }
        Some(Token::Name(_)) => Ok(Expr::Name(tokens.name()?)),
        _ => Err(tokens.unexpected("a number or a name")),
    }
}

fn call(tokens: &mut Tokens, depth: usize) -> Parsed<Expr> {
    let name = tokens.name()?;
    let Some(function) = Function::named(&name) else {
        let names = Function::ALL.map(Function::name).join(", ");
        return Err(format!("`{name}` is no function; there are {names}, and a length is `|S|`"));
    };
    tokens.expect("(")?;
    let arguments = tokens.list(|tokens| operation(tokens, 0, depth))?;
    tokens.expect(")")?;
    Ok(Expr::Call(function, arguments))
}
