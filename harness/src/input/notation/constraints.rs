//! Chains of comparisons, such as `1 <= H, W <= 1000`.

use super::parser::Parser;
use super::tokens::{Parsed, Token, Tokens};
use crate::input::alphabet::Alphabet;
use crate::input::constraint::Constraint;
use crate::input::expr::{Expr, Operator, VarId};
use crate::input::property::{Property, Rule};
use crate::input::variable::{Count, Kind, ROOT};

pub(super) const RELATIONS: [&str; 6] = ["<=", "<", "=", "!=", ">=", ">"];

/// No line of a statement compares more pairs.
const MOST_PAIRS: usize = 400;

/// A side of a comparison.
#[derive(Clone)]
enum Term {
    Expr(Expr),
    Symbol(String),
    /// How often the variable has this value.
    Count(VarId, i64),
}

impl Parser {
    pub(super) fn chain(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let mut lefts = self.side(tokens)?;
        loop {
            let relation = RELATIONS.into_iter().find(|sign| tokens.skip(sign));
            let relation = relation.ok_or_else(|| tokens.unexpected("a comparison such as `<=`"))?;
            let rights = self.side(tokens)?;
            if lefts.len() * rights.len() > MOST_PAIRS {
                return Err("this line compares too many names".into());
            }
            for (left, right) in lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))) {
                self.compare(left.clone(), relation, right.clone())?;
            }
            if tokens.peek().is_none() {
                return Ok(());
            }
            lefts = rights;
        }
    }

    /// One side of a comparison: a term, or several that have names in them.
    fn side(&mut self, tokens: &mut Tokens) -> Parsed<Vec<Term>> {
        let terms = tokens.list(|tokens| self.term(tokens))?;
        if terms.len() > 1 && terms.iter().any(|term| matches!(term, Term::Expr(Expr::Number(_)))) {
            return Err(
                "a comma stands only between names: write numbers as `1000000`, and one constraint to a line"
                    .into(),
            );
        }
        Ok(terms)
    }

    fn term(&mut self, tokens: &mut Tokens) -> Parsed<Term> {
        match (tokens.peek(), tokens.ahead(1)) {
            (Some(Token::Text(_)), _) => tokens.literal().map(Term::Symbol),
            (_, Some(Token::Sign("("))) if tokens.is_at("count") => {
                tokens.expect("count").and_then(|()| tokens.expect("("))?;
                let var = self.variable(tokens)?;
                tokens.expect(",")?;
                let value = self.value_of(var, &tokens.literal()?)?;
                tokens.expect(")").map(|()| Term::Count(var, value))
            }
            _ => self.expression(tokens, ROOT).map(Term::Expr),
        }
    }

    fn compare(&mut self, left: Term, relation: &str, right: Term) -> Parsed<()> {
        let symbols = if ["=", "!="].contains(&relation) { self.as_symbols(&left, &right)? } else { None };
        match (relation, symbols) {
            ("!=", Some((left, right))) => self.builder.constrain(Constraint::Different(left, right)),
            ("=", Some((left, right))) => self
                .builder
                .at_most(left.clone(), right.clone())
                .and_then(|()| self.builder.at_most(right, left)),
            ("!=", None) => match (left, right) {
                (Term::Expr(left), Term::Expr(right)) => {
                    self.require_numbers(&left).and(self.require_numbers(&right))?;
                    self.builder.constrain(Constraint::Different(left, right))
                }
                _ => Err("`!=` does not apply to a count".into()),
            },
            ("=", None) => {
                self.at_most(left.clone(), 0, right.clone()).and_then(|()| self.at_most(right, 0, left))
            }
            ("<=" | "<", _) => self.at_most(left, i128::from(relation == "<"), right),
            _ => self.at_most(right, i128::from(relation == ">"), left),
        }
    }

    /// Both terms as places in one alphabet, if one is a variable with symbols.
    fn as_symbols(&self, one: &Term, other: &Term) -> Parsed<Option<(Expr, Expr)>> {
        let with_symbols = |term: &Term| match *term {
            Term::Expr(Expr::Value(var)) if matches!(self.schema()[var].alphabet, Alphabet::Tiles(_)) => {
                Some(var)
            }
            _ => None,
        };
        let found = with_symbols(one).map(|var| (var, other)).or(with_symbols(other).map(|var| (var, one)));
        let Some((var, other)) = found.filter(|&(var, _)| self.schema()[var].is_scalar()) else {
            return Ok(None);
        };
        let other = match other {
            Term::Symbol(symbol) => Expr::Number(self.value_of(var, symbol)?.into()),
            Term::Expr(Expr::Number(number)) => Expr::Number(self.value_of(var, &number.to_string())?.into()),
            &Term::Expr(Expr::Value(other))
                if self.schema()[other].alphabet == self.schema()[var].alphabet =>
            {
                Expr::Value(other)
            }
            _ => return Ok(None),
        };
        Ok(Some((Expr::Value(var), other)))
    }

    /// `left + gap <= right`.
    fn at_most(&mut self, left: Term, gap: i128, right: Term) -> Parsed<()> {
        match (left, right) {
            (Term::Expr(left), Term::Expr(right)) => {
                self.require_numbers(&left).and(self.require_numbers(&right))?;
                let least = left + gap;
                if let (Expr::Number(0), &Expr::Value(var)) = (&least, &right) {
                    self.stated_from_zero.insert(var);
                }
                self.builder.at_most(least, right)
            }
            (Term::Expr(least), Term::Count(var, value)) => {
                self.limit_count(var, value, Some(least + gap), None)
            }
            (Term::Count(var, value), Term::Expr(most)) => {
                self.limit_count(var, value, None, Some(most + -gap))
            }
            _ => Err("these two cannot be compared".into()),
        }
    }

    /// Narrows how often a grid or an array has the value.
    pub(super) fn limit_count(
        &mut self,
        var: VarId,
        value: i64,
        min: Option<Expr>,
        max: Option<Expr>,
    ) -> Parsed<()> {
        let array = self.array_of(var)?;
        for limit in min.iter().chain(&max) {
            self.require_numbers(limit)?;
            if !self.schema().is_within(self.schema()[array].parent, self.schema().innermost([limit])?) {
                return Err("a count's limits can only name values outside its array".into());
            }
        }
        let counts = self.counts_of(var);
        let index = counts.iter().position(|count| count.value == value).unwrap_or_else(|| {
            counts.push(Count { value, min: 0.into(), max: usize::MAX.into() });
            counts.len() - 1
        });
        let Count { min: known_min, max: known_max, .. } = &mut counts[index];
        for (known, unlimited, new, tighter) in
            [(known_min, 0, min, Operator::Max), (known_max, usize::MAX, max, Operator::Min)]
        {
            if let Some(new) = new {
                *known =
                    if *known == unlimited.into() { new } else { Expr::apply(tighter, known.clone(), new) };
            }
        }
        Ok(())
    }

    /// The grid or the list that holds the variable's values.
    pub(super) fn array_of(&self, var: VarId) -> Parsed<VarId> {
        let array = Some(self.schema().holder(var)).filter(|&array| array != ROOT);
        array.ok_or_else(|| format!("`{}` is a single value, and no array", self.schema()[var].name))
    }

    fn counts_of(&mut self, var: VarId) -> &mut Vec<Count> {
        let schema = &mut self.builder.schema;
        if let Kind::Grid(grid) = &mut schema.variables[var].kind {
            return &mut grid.counts;
        }
        let is_own = |rule: &Rule| rule.vars == [var] && matches!(rule.property, Property::Counts(_));
        if !schema.rules.iter().any(is_own) {
            schema.rules.push(Rule { property: Property::Counts(vec![]), vars: vec![var] });
        }
        match schema.rules.iter_mut().find(|rule| is_own(rule)) {
            Some(Rule { property: Property::Counts(counts), .. }) => counts,
            _ => unreachable!("it has just been added"),
        }
    }
}
