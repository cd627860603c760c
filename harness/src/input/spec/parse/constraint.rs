//! One parser for each kind of constraint.

use super::expr::expression;
use super::tokens::{Parsed, Token, Tokens};
use crate::input::spec::constraint::{Chain, Choice, Constraint, Relation};

/// Parses `S, T in "a-z"`.
pub(super) fn symbols(tokens: &mut Tokens) -> Parsed<Constraint> {
    let names = tokens.list(Tokens::name)?;
    tokens.expect("in")?;
    Ok(Constraint::Symbols { names, symbols: tokens.symbols()? })
}

/// Parses `1 <= H, W <= 1000`.
pub(super) fn chain(tokens: &mut Tokens) -> Parsed<Constraint> {
    let mut chain = Chain { sides: vec![tokens.list(expression)?], relations: vec![] };
    loop {
        let Some(relation) = Relation::ALL.into_iter().find(|relation| tokens.is_at(relation.sign())) else {
            return Err(tokens.unexpected("a comparison such as `<=`"));
        };
        tokens.take();
        chain.relations.push(relation);
        chain.sides.push(tokens.list(expression)?);
        if tokens.peek().is_none() {
            return Ok(Constraint::Chain(chain));
        }
    }
}

/// Parses `S[1][1] = "."`, `S[r][c] in ".x"` or `A[N] = 0`.
pub(super) fn element(tokens: &mut Tokens) -> Parsed<Constraint> {
    let name = tokens.name()?;
    let mut indices = Vec::new();
    while tokens.skip("[") {
        indices.push(expression(tokens)?);
        tokens.expect("]")?;
    }
    let choice = if tokens.skip("in") {
        Choice::Among(tokens.symbols()?)
    } else {
        tokens.expect("=")?;
        Choice::Exactly(tokens.literal()?)
    };
    Ok(Constraint::Element { name, indices, choice })
}

/// Parses `tree(u, v)`, `once(S, "A", "B")` or `border(S) = "#"`.
pub(super) fn property(tokens: &mut Tokens) -> Parsed<Constraint> {
    let name = tokens.name()?;
    tokens.expect("(")?;
    let mut subjects = vec![tokens.name()?];
    let mut listed = Vec::new();
    while tokens.skip(",") {
        if listed.is_empty() && matches!(tokens.peek(), Some(Token::Name(_))) {
            subjects.push(tokens.name()?);
        } else {
            listed.push(tokens.literal()?);
        }
    }
    tokens.expect(")")?;
    let assigned = if tokens.skip("=") { Some(tokens.literal()?) } else { None };
    Ok(Constraint::Property { name, subjects, listed, assigned })
}
