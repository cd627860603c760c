//! Formulas, and the properties that they spell out: `A_i ≠ A_j` is "distinct".

use gridiff_harness::input::property::{AMONG, APART, DESCENDING, DISTINCT, SORTED, SYMMETRIC};

use super::fact::{Chain, Claim, Fact};
use crate::statement::math::Comparator::{
    self, Above, AtLeast, AtMost, Below, Different, Equal, Outside, Within,
};
use crate::statement::math::{Cursor, Expr, Function, Lexicon, MathTerm, Operator, through};

impl Cursor<'_> {
    /// The facts of the formula that comes next. One about indices alone, as in `(1 ≤ i ≤ N)`, has none.
    pub(super) fn formula(&mut self) -> Option<Vec<Fact>> {
        self.attempt(|ahead| {
            let facts = match ahead.attempt(Self::chain) {
                Some(chain) => facts_of(chain, ahead.lexicon)?,
                // In copied text, a symbol has no quotes.
                None => vec![Fact::OneOf(ahead.term()?, vec![ahead.after("=", Self::symbol)?])],
            };
            if let [fact] = &facts[..]
                && let Some(either) = ahead.attempt(|ahead| ahead.alternative_to(fact))
            {
                return Some(either);
            }
            Some(facts)
        })
    }

    /// Reads "or" and a formula or symbols, and gives what holds if that or the fact does.
    fn alternative_to(&mut self, fact: &Fact) -> Option<Vec<Fact>> {
        self.skip(",");
        self.expect("or")?;
        let others = match self.formula() {
            Some(others) => others,
            None => {
                let (term, _) = values_of(fact)?;
                vec![Fact::OneOf(term, self.symbols()?)]
            }
        };
        let [other] = &others[..] else { return None };
        either(fact, other).or_else(|| either(other, fact))
    }

    fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain { sides: vec![self.exprs()?], relations: vec![] };
        loop {
            let mut ahead = *self;
            let Some(relation) = ahead.comparator() else { break };
            let Some(side) = ahead.side_after(relation, &chain) else { break };
            *self = ahead;
            chain.relations.push(relation);
            chain.sides.push(side);
        }
        if chain.relations.is_empty() { None } else { Some(chain) }
    }

    /// A comma may also part two formulas, as in `x ≤ N, 1 ≤ y` and `u, v ≤ N, u ≠ v`.
    fn side_after(&mut self, relation: Comparator, before: &Chain) -> Option<Vec<Expr>> {
        let is_second = before.relations.is_empty();
        let mut ahead = *self;
        let side = ahead.exprs()?;
        let is_constant = |expr: &Expr| expr.terms().next().is_none();
        let mut beyond = ahead;
        let is_one_side = match beyond.comparator() {
            _ if relation == Within => false,
            _ if side[1..].iter().any(|later| before.exprs().any(|earlier| earlier == later)) => false,
            Some(next) => next != Different && relation != Different && !side.iter().any(is_constant),
            None if relation == Equal => side.iter().all(is_constant),
            None => is_second && relation != Different && !side.iter().any(is_constant),
        };
        if side.len() > 1 && !is_one_side {
            return self.expr().map(|only| vec![only]);
        }
        *self = ahead;
        Some(side)
    }
}

fn facts_of(mut chain: Chain, lexicon: &Lexicon) -> Option<Vec<Fact>> {
    if is_about_indices(&chain, lexicon) {
        return Some(vec![]);
    }
    if let Some(neighbours) = between_neighbours(&chain, lexicon) {
        return Some(vec![Fact::Chain(neighbours)]);
    }
    if let [left, right] = &chain.sides[..]
        && let Some(facts) = idiom(left, chain.relations[0], right, lexicon)
    {
        return Some(facts);
    }
    let mut facts = take_run(&mut chain)?;
    if !chain.pairs().all(|(left, _, right)| is_aligned(left, right, lexicon)) {
        return None;
    }
    if !chain.relations.is_empty() {
        facts.push(Fact::Chain(chain));
    }
    Some(facts)
}

fn is_index(term: &MathTerm, lexicon: &Lexicon) -> bool {
    // While no name is known, `k` is likelier a value of the input.
    let letters = if lexicon.names.is_empty() { &["i", "j"][..] } else { &["i", "j", "k", "l"] };
    !lexicon.knows(&term.name) && letters.contains(&term.name.trim_end_matches('\''))
}

/// The chain with `previous(A)` for `A_i`, if it also has elements at `i + 1`, and none elsewhere. That an array is
/// sorted is left to [`idiom`].
fn between_neighbours(chain: &Chain, lexicon: &Lexicon) -> Option<Chain> {
    let mut places = Vec::new();
    for term in chain.terms().filter(|term| !term.indices.is_empty()) {
        let [index] = &term.indices[..] else { return None };
        let (core, shift) = index.split_shift();
        places.push((core?.as_term().filter(|letter| is_index(letter, lexicon))?, shift));
    }
    let (letter, later) = *places.iter().max_by_key(|(_, shift)| *shift)?;
    let earlier = (letter, later - 1);
    let is_order = matches!(&chain.sides[..], [one, other] if one.len() == 1 && other.len() == 1 && through(&one[0], &other[0]).is_some())
        && chain.relations[0] != Different;
    if is_order
        || !places.contains(&earlier)
        || !places.iter().all(|&place| place == earlier || place == (letter, later))
    {
        return None;
    }
    let index = Expr::Term(letter.clone());
    let side = |side: &Vec<Expr>| side.iter().map(|expr| with_previous(expr, &index, later)).collect();
    Some(Chain {
        sides: chain.sides.iter().map(side).collect::<Option<_>>()?,
        relations: chain.relations.clone(),
    })
}

/// `later` is what the later elements add to the index.
fn with_previous(expr: &Expr, index: &Expr, later: i128) -> Option<Expr> {
    match expr {
        Expr::Term(term) if let [own] = &term.indices[..] => {
            let element = Expr::Term(MathTerm::indexed(&term.name, vec![index.clone()]));
            Some(if own.split_shift().1 == later {
                element
            } else {
                Expr::Call(Function::Previous, vec![element])
            })
        }
        Expr::Term(_) if expr != index => Some(expr.clone()),
        _ => expr.try_map(|operand| with_previous(operand, index, later)),
    }
}

/// Whether all elements on both sides have the same running index, unlike those of `A_i < B_j`.
fn is_aligned(left: &Expr, right: &Expr, lexicon: &Lexicon) -> bool {
    let elements = left.parts().into_iter().chain(right.parts()).filter_map(Expr::as_term);
    let indices = elements.filter_map(|term| term.indices.first());
    let mut running = indices.filter(|index| index.terms().any(|term| is_index(term, lexicon)));
    let Some(first) = running.next() else { return true };
    running.all(|index| index == first)
}

/// Whether it says only which values an index takes.
fn is_about_indices(chain: &Chain, lexicon: &Lexicon) -> bool {
    let is_index = |term: &MathTerm| is_index(term, lexicon);
    let terms: Vec<_> = chain.exprs().flat_map(Expr::terms).collect();
    let is_element = |term: &&MathTerm| !term.indices.is_empty();
    let has_bare_index = chain.exprs().flat_map(Expr::parts).filter_map(Expr::as_term).any(is_index);
    // In `1 ≤ j ≤ K_i` the index is what is limited, and in `P_i < i` the element.
    let limits_index = chain.sides.len() > 2 && chain.sides[1].iter().flat_map(Expr::terms).all(is_index);
    let defines_size = chain.relations.contains(&Equal) && terms.iter().any(|term| !is_index(term));
    // In `1 ≤ L ≤ k` the letter is a bound that the story defines.
    let is_known = |term: &MathTerm| lexicon.knows(&term.name);
    let limits_value = chain.sides.len() > 2
        && chain.sides[1..chain.sides.len() - 1].iter().flatten().flat_map(Expr::terms).all(is_known);
    has_bare_index && !defines_size && !limits_value && (limits_index || !terms.iter().any(is_element))
}

/// Replaces `A_1 < … < A_N` by one term for all of them, and gives what the run says.
fn take_run(chain: &mut Chain) -> Option<Vec<Fact>> {
    let Some(dots) = chain.sides.iter().position(|side| *side == [Expr::Dots]) else { return Some(vec![]) };
    let last = chain.sides.get(dots + 1)?[0].clone();
    let (first, run) = (0..dots).find_map(|first| Some((first, through(&chain.sides[first][0], &last)?)))?;
    let mut facts = ordered(run.as_term()?, chain.relations[dots])?;
    // In `0 = A_1 < A_2`, only the first equals the bound.
    if first > 0 && chain.relations[first - 1] == Equal {
        let element = chain.sides[first][0].clone();
        let bound = chain.sides[first - 1][0].clone();
        facts.push(Fact::Chain(Chain::of(element, Equal, bound)));
        chain.relations[first - 1] = AtMost;
    }
    chain.sides.splice(first..=dots + 1, [vec![run]]);
    chain.relations.drain(first..=dots);
    Some(facts)
}

fn ordered(term: &MathTerm, relation: Comparator) -> Option<Vec<Fact>> {
    let properties = match relation {
        Below => &[SORTED, DISTINCT][..],
        AtMost => &[SORTED],
        Above => &[DESCENDING, DISTINCT],
        AtLeast => &[DESCENDING],
        _ => return None,
    };
    Some(
        properties.iter().map(|&property| Fact::Has(Claim::Property(property), vec![term.clone()])).collect(),
    )
}

/// What a formula of two sides says, where that is no plain comparison.
fn idiom(left: &[Expr], relation: Comparator, right: &[Expr], lexicon: &Lexicon) -> Option<Vec<Fact>> {
    let each_is = |values: &[Expr]| {
        let symbols = values.iter().map(symbol_of).collect::<Option<Vec<_>>>()?;
        left.iter().map(|expr| Some(Fact::OneOf(expr.as_term()?.clone(), symbols.clone()))).collect()
    };
    let is_running = |term: &MathTerm| {
        term.indices
            .iter()
            .flat_map(Expr::terms)
            .any(|index| !lexicon.knows(&index.name) && index.indices.is_empty())
    };
    let fact = match (left, relation, right) {
        ([Expr::Term(value)], Within | Outside, [Expr::Set(array)])
            if let [Expr::Term(array)] = &array[..] =>
        {
            let property = if relation == Within { AMONG } else { APART };
            Fact::Has(Claim::Property(property), vec![value.clone(), array.clone()])
        }
        (_, Within, [Expr::Set(values)]) => return each_is(values),
        (_, Within, [Expr::Tuple(ends)]) if let [least, most] = &ends[..] => {
            let sides = vec![vec![least.clone()], left.to_vec(), vec![most.clone()]];
            let is_index = left.iter().flat_map(Expr::terms).all(|term| is_index(term, lexicon));
            return Some(if is_index {
                vec![]
            } else {
                vec![Fact::Chain(Chain { sides, relations: vec![AtMost; 2] })]
            });
        }
        (_, Equal, [_, _, ..] | [Expr::Symbol(_)]) => return each_is(right),
        ([Expr::Term(term)], Different, [Expr::Symbol(symbol)]) => {
            Fact::NoneOf(term.clone(), vec![symbol.clone()])
        }
        ([Expr::Term(list)], Equal, [Expr::Tuple(members)]) => {
            let names = members.iter().map(|member| Some(member.as_term()?.flattened()));
            Fact::Members(list.clone(), names.collect::<Option<_>>()?)
        }
        ([Expr::Term(one)], Equal, [Expr::Term(other)])
            if one.through(other).is_some() && one.indices.iter().eq(other.indices.iter().rev()) =>
        {
            Fact::Has(Claim::Property(SYMMETRIC), vec![one.clone()])
        }
        ([Expr::Term(one)], Below | AtMost | Above | AtLeast, [Expr::Term(other)]) if is_running(one) => {
            let run = one.through(other)?;
            let shift = |term: &MathTerm| term.indices.last().map(|index| index.split_shift().1);
            return ordered(&run, if shift(one) > shift(other) { relation.mirrored() } else { relation });
        }
        ([Expr::Set(_)], Different, [Expr::Set(_)]) => Fact::Has(Claim::NoRepeatedEdges, vec![]),
        ([Expr::Tuple(edge)], Different, [Expr::Tuple(back)]) if is_other_edge_turned(edge, back) => {
            Fact::Has(Claim::NoRepeatedEdges, vec![])
        }
        ([one], Different, [other])
            if one.terms().any(is_running)
                && let Some(run) = through(one, other) =>
        {
            Fact::Has(Claim::Property(DISTINCT), run.terms().cloned().collect())
        }
        ([Expr::Term(one)], Different, [Expr::Term(other)])
            if is_running(one) && is_running(other) && one.indices != other.indices =>
        {
            Fact::Has(Claim::Property(APART), vec![one.clone(), other.clone()])
        }
        ([Expr::Tuple(ones)], Different, [Expr::Tuple(others)])
            if ones.iter().all(|one| others.iter().all(|other| is_aligned(one, other, lexicon))) =>
        {
            Fact::Chain(Chain::of(distance(ones, others)?, AtLeast, Expr::Number(1)))
        }
        _ => return None,
    };
    Some(vec![fact])
}

/// As `(v_j, u_j)` is for `(u_i, v_i)`.
fn is_other_edge_turned(edge: &[Expr], other: &[Expr]) -> bool {
    let ([from, to], [other_from, other_to]) = (edge, other) else { return false };
    through(from, other_to).is_some() && through(to, other_from).is_some()
}

/// The sum of the gaps between the members of two tuples.
fn distance(ones: &[Expr], others: &[Expr]) -> Option<Expr> {
    let gap = |(one, other): (&Expr, &Expr)| {
        Expr::Bars(one.clone().apply(Operator::Subtract, other.clone()).into())
    };
    ones.iter().zip(others).map(gap).reduce(|sum, gap| sum.apply(Operator::Add, gap))
}

fn symbol_of(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Symbol(symbol) => Some(symbol.clone()),
        _ => expr.constant().map(|number| number.to_string()),
    }
}

/// The term and its values, if the fact lists them.
fn values_of(fact: &Fact) -> Option<(MathTerm, Vec<String>)> {
    match fact {
        Fact::OneOf(term, symbols) => Some((term.clone(), symbols.clone())),
        Fact::Chain(chain) if chain.relations == [Equal] => {
            Some((chain.sides[0][0].as_term()?.clone(), vec![symbol_of(&chain.sides[1][0])?]))
        }
        _ => None,
    }
}

fn unequal_sides(fact: &Fact) -> Option<(Expr, Expr)> {
    let chain =
        fact.as_chain().filter(|chain| chain.relations == [Different] && chain.pairs().count() == 1)?;
    Some((chain.least().clone(), chain.most().clone()))
}

/// What holds if one of the two does.
fn either(one: &Fact, other: &Fact) -> Option<Vec<Fact>> {
    if let (Fact::Has(claim, ones), Fact::Has(other_claim, others)) = (one, other)
        && claim.is(DISTINCT)
        && other_claim.is(DISTINCT)
    {
        return Some(vec![Fact::Has(Claim::Property(DISTINCT), [&ones[..], others].concat())]);
    }
    if let Some((ones, others)) = unequal_sides(one).zip(unequal_sides(other)) {
        let apart = distance(&[ones.0, others.0], &[ones.1, others.1])?;
        return Some(vec![Fact::Chain(Chain::of(apart, AtLeast, Expr::Number(1)))]);
    }
    let (term, values) = values_of(other)?;
    if let Some((earlier_term, earlier)) = values_of(one)
        && earlier_term == term
    {
        return Some(vec![Fact::OneOf(term, [earlier, values].concat())]);
    }
    range_or_value(one.as_chain()?, Expr::Term(term), values.concat().parse().ok()?)
}

/// A range, or one value just below it, as in `1 ≤ A_i ≤ N or A_i = -1`.
fn range_or_value(range: &Chain, subject: Expr, special: i128) -> Option<Vec<Fact>> {
    if range.relations.first() != Some(&AtMost) || range.sides[1] != [subject.clone()] {
        return None;
    }
    let least = range.sides[0][0].constant()?;
    if !(1..=2).contains(&least.checked_sub(special)?) {
        return None;
    }
    let mut widened = range.clone();
    widened.sides[0] = vec![Expr::Number(special)];
    let mut facts = vec![Fact::Chain(widened)];
    for gap in special + 1..least {
        facts.push(Fact::Chain(Chain::of(subject.clone(), Different, Expr::Number(gap))));
    }
    Some(facts)
}
