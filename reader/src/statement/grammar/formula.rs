//! Formulas, and the properties that they spell out: `A_i ≠ A_j` is "distinct".

use super::fact::{Chain, Fact, Property};
use crate::statement::math::{Cursor, Expr, Lexicon, Operator, Term, through};

const RELATIONS: &str = "<= < = != >= > ∈";

impl Cursor<'_> {
    /// The facts of the formula that comes next. One about indices alone, as in `(1 ≤ i ≤ N)`, has none.
    pub(super) fn formula(&mut self) -> Option<Vec<Fact>> {
        self.attempt(|ahead| {
            let facts = match ahead.attempt(Self::chain) {
                Some(chain) => facts_of(chain, ahead.lexicon)?,
                // In copied text, a symbol has no quotes.
                None => vec![Fact::OneOf(ahead.term().filter(|_| ahead.skip("="))?, vec![ahead.symbol()?])],
            };
            let alternative = ahead.attempt(|ahead| {
                ahead.skip(",");
                ahead.expect("or")?;
                let last = facts.last()?;
                let other = ahead
                    .formula()
                    .or_else(|| Some(vec![Fact::OneOf(values_of(last)?.0, ahead.symbols()?)]))?;
                let other = other.first().filter(|_| other.len() == 1 && facts.len() == 1)?;
                either(last, other).or_else(|| either(other, last))
            });
            Some(alternative.unwrap_or(facts))
        })
    }

    fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain { sides: vec![self.exprs()?], relations: vec![] };
        while let Some((relation, side)) = self.attempt(|ahead| {
            let relation = ahead.skip_any(RELATIONS)?;
            Some((relation, ahead.side_after(relation, chain.relations.is_empty())?))
        }) {
            chain.relations.push(relation);
            chain.sides.push(side);
        }
        (!chain.relations.is_empty()).then_some(chain)
    }

    /// A comma may also part two formulas, as in `x ≤ N, 1 ≤ y` and `u, v ≤ N, u ≠ v`.
    fn side_after(&mut self, relation: &str, is_second: bool) -> Option<Vec<Expr>> {
        let mut ahead = *self;
        let side = ahead.exprs()?;
        let is_constant = |expr: &Expr| expr.terms().next().is_none();
        let is_one_side = match { ahead }.skip_any(RELATIONS) {
            Some(next) => next != "!=" && relation != "!=" && !side.iter().any(is_constant),
            None if relation == "=" => side.iter().all(is_constant),
            None => is_second && relation != "!=" && !side.iter().any(is_constant),
        };
        if side.len() > 1 && !is_one_side {
            return self.expr().map(|only| vec![only]);
        }
        *self = ahead;
        Some(side)
    }
}

fn facts_of(mut chain: Chain, lexicon: &Lexicon) -> Option<Vec<Fact>> {
    // While no name is known, `k` is likelier a value of the input.
    let letters = if lexicon.names.is_empty() { &["i", "j"][..] } else { &["i", "j", "k", "l"] };
    let is_index =
        |term: &Term| !lexicon.knows(&term.name) && letters.contains(&term.name.trim_end_matches('\''));
    let terms: Vec<_> = chain.exprs().flat_map(Expr::terms).collect();
    let is_element = |term: &&Term| !term.indices.is_empty();
    let has_bare_index = chain.exprs().flat_map(Expr::parts).filter_map(Expr::as_term).any(is_index);
    // In `1 ≤ j ≤ K_i` the index is what is limited, and in `P_i < i` the element.
    let limits_index = chain.sides.len() > 2 && chain.sides[1].iter().flat_map(Expr::terms).all(is_index);
    let defines_size = chain.relations.contains(&"=") && terms.iter().any(|term| !is_index(term));
    // In `1 ≤ L ≤ k` the letter is a bound that the story defines.
    let is_known = |term: &Term| lexicon.knows(&term.name);
    let limits_value = chain.sides.len() > 2
        && chain.sides[1..chain.sides.len() - 1].iter().flatten().flat_map(Expr::terms).all(is_known);
    if has_bare_index && !defines_size && !limits_value && (limits_index || !terms.iter().any(is_element)) {
        return Some(vec![]);
    }
    if let ([left, right], &[relation]) = (&chain.sides[..], &chain.relations[..])
        && let Some(facts) = idiom(left, relation, right, lexicon)
    {
        return Some(facts);
    }
    let mut facts = take_run(&mut chain)?;
    let is_aligned = |(left, _, right): (&Expr, &str, &Expr)| {
        let elements = left.parts().into_iter().chain(right.parts()).filter_map(Expr::as_term);
        let indices = elements.filter_map(|term| term.indices.first());
        let mut running = indices.filter(|index| index.terms().any(is_index));
        running.next().is_none_or(|first| running.all(|index| index == first))
    };
    if !chain.pairs().all(is_aligned) {
        return None;
    }
    facts.extend((!chain.relations.is_empty()).then_some(Fact::Chain(chain)));
    Some(facts)
}

/// Replaces `A_1 < … < A_N` by one term for all of them, and gives what the run says.
fn take_run(chain: &mut Chain) -> Option<Vec<Fact>> {
    let Some(dots) = chain.sides.iter().position(|side| *side == [Expr::Dots]) else { return Some(vec![]) };
    let last = chain.sides.get(dots + 1)?[0].clone();
    let (first, run) = (0..dots).find_map(|first| Some((first, through(&chain.sides[first][0], &last)?)))?;
    let mut facts = rising(run.as_term()?, chain.relations[dots])?;
    // In `0 = A_1 < A_2`, only the first equals the bound.
    if first > 0 && chain.relations[first - 1] == "=" {
        facts.push(Fact::Chain(Chain::of(
            chain.sides[first][0].clone(),
            "=",
            chain.sides[first - 1][0].clone(),
        )));
        chain.relations[first - 1] = "<=";
    }
    chain.sides.splice(first..=dots + 1, [vec![run]]);
    chain.relations.drain(first..=dots);
    Some(facts)
}

fn rising(term: &Term, relation: &str) -> Option<Vec<Fact>> {
    let properties = match relation {
        "<" => &[Property::Sorted, Property::Distinct][..],
        "<=" => &[Property::Sorted],
        _ => return None,
    };
    Some(properties.iter().map(|&property| Fact::Has(property, vec![term.clone()])).collect())
}

/// What a formula of two sides says, where that is no plain comparison.
fn idiom(left: &[Expr], relation: &str, right: &[Expr], lexicon: &Lexicon) -> Option<Vec<Fact>> {
    let each_is = |values: &[Expr]| {
        let symbols = values.iter().map(symbol_of).collect::<Option<Vec<_>>>()?;
        left.iter().map(|expr| Some(Fact::OneOf(expr.as_term()?.clone(), symbols.clone()))).collect()
    };
    let is_running = |term: &Term| {
        term.indices
            .iter()
            .flat_map(Expr::terms)
            .any(|index| !lexicon.knows(&index.name) && index.indices.is_empty())
    };
    let fact = match (left, relation, right) {
        (_, "∈", [Expr::Set(values)]) => return each_is(values),
        (_, "=", [_, _, ..] | [Expr::Symbol(_)]) => return each_is(right),
        ([Expr::Term(term)], "!=", [Expr::Symbol(symbol)]) => {
            Fact::NoneOf(term.clone(), vec![symbol.clone()])
        }
        ([Expr::Term(list)], "=", [Expr::Tuple(members)]) => {
            let names = members.iter().map(|member| Some(member.as_term()?.flattened()));
            Fact::Members(list.clone(), names.collect::<Option<_>>()?)
        }
        ([Expr::Term(one)], "=", [Expr::Term(other)])
            if one.through(other).is_some() && one.indices.iter().eq(other.indices.iter().rev()) =>
        {
            Fact::Has(Property::Symmetric, vec![one.clone()])
        }
        ([Expr::Term(one)], "<" | "<=", [Expr::Term(other)]) if is_running(one) => {
            return rising(&one.through(other)?, relation);
        }
        ([Expr::Set(_)], "!=", [Expr::Set(_)]) => Fact::Has(Property::NoRepeatedEdges, vec![]),
        ([one], "!=", [other])
            if let Some(run) = through(one, other).filter(|_| one.terms().any(is_running)) =>
        {
            Fact::Has(Property::Distinct, run.terms().cloned().collect())
        }
        ([Expr::Tuple(ones)], "!=", [Expr::Tuple(others)])
            if !others.iter().flat_map(Expr::terms).any(is_running) =>
        {
            let gaps = ones
                .iter()
                .zip(others)
                .map(|(one, other)| Expr::Bars(one.clone().apply(Operator::Subtract, other.clone()).into()));
            Fact::Chain(Chain::of(
                gaps.reduce(|sum, gap| sum.apply(Operator::Add, gap))?,
                ">=",
                Expr::Number(1),
            ))
        }
        _ => return None,
    };
    Some(vec![fact])
}

fn symbol_of(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Symbol(symbol) => Some(symbol.clone()),
        _ => expr.constant().map(|number| number.to_string()),
    }
}

/// The term and its values, if the fact lists them.
fn values_of(fact: &Fact) -> Option<(Term, Vec<String>)> {
    match fact {
        Fact::OneOf(term, symbols) => Some((term.clone(), symbols.clone())),
        Fact::Chain(chain) if chain.relations == ["="] => {
            Some((chain.sides[0][0].as_term()?.clone(), vec![symbol_of(&chain.sides[1][0])?]))
        }
        _ => None,
    }
}

/// What holds if one of the two does.
fn either(one: &Fact, other: &Fact) -> Option<Vec<Fact>> {
    if let (Fact::Has(Property::Distinct, ones), Fact::Has(Property::Distinct, others)) = (one, other) {
        return Some(vec![Fact::Has(Property::Distinct, [&ones[..], others].concat())]);
    }
    let (term, values) = values_of(other)?;
    if let Some((_, earlier)) = values_of(one).filter(|earlier| earlier.0 == term) {
        return Some(vec![Fact::OneOf(term, [earlier, values].concat())]);
    }
    // A range, or one value below it, as in `1 ≤ A_i ≤ N or A_i = -1`.
    let mut range = one.as_chain().filter(|chain| chain.relations.first() == Some(&"<="))?.clone();
    let (least, special) = (range.sides[0][0].constant()?, values.concat().parse::<i128>().ok()?);
    let term = Some(Expr::Term(term)).filter(|term| range.sides[1] == [term.clone()])?;
    range.sides[0] = vec![Expr::Number(special)];
    let gaps = (special + 1..least).map(|gap| Chain::of(term.clone(), "!=", Expr::Number(gap)));
    (1..=2)
        .contains(&least.checked_sub(special)?)
        .then(|| [range].into_iter().chain(gaps).map(Fact::Chain).collect())
}
