//! From subjects and the meanings of phrases to facts.

use gridiff_harness::input::property::DISTINCT;

use super::fact::{Chain, Claim, Fact};
use super::pattern::SlotValues;
use super::phrases::Meaning;
use crate::blocks::KIND;
use crate::statement::math::{Comparator, Expr, Function, MathTerm, Operator};

/// What a predicate is about.
#[derive(Clone, Copy, Default)]
struct Aspect {
    is_length: bool,
    /// Such as the sum over it.
    measure: Option<Function>,
    is_first: bool,
}

impl Aspect {
    fn is_sum(self) -> bool {
        self.measure == Some(Function::Sum)
    }
}

/// One thing that is said of the subjects.
struct Assertion {
    meaning: Meaning,
    aspect: Aspect,
    slots: SlotValues,
}

/// Subjects, and what is said of them, in either order.
#[derive(Default)]
pub(super) struct Clause {
    pub(super) subjects: Vec<Expr>,
    is_tuple: bool,
    is_magnitude: bool,
    /// Whether its sums are over all test cases.
    is_over_cases: bool,
    /// How often it says "sum".
    sums: usize,
    /// Whether a formula stands for its predicate.
    pub(super) is_described: bool,
    aspect: Aspect,
    /// What was heard after the last predicate. It is that of the next subject, if one follows.
    loose: Vec<Meaning>,
    predicates: Vec<Assertion>,
    /// So many of them only say what sort of thing a later subject is, as in "the strings s and t".
    nouns: usize,
}

impl Clause {
    pub(super) fn hear(&mut self, meaning: Meaning, mut slots: SlotValues) {
        self.subjects.extend(slots.subject.take().map(Expr::Term));
        if matches!(meaning, Meaning::Length | Meaning::Measure(_) | Meaning::First) {
            self.loose.push(meaning);
        }
        if self.subjects.is_empty() && matches!(meaning, Meaning::Strings | Meaning::Integers) {
            self.nouns += 1;
        }
        match meaning {
            Meaning::Nothing | Meaning::SoIs | Meaning::ForKinds => {}
            Meaning::OverCases => self.is_over_cases = true,
            Meaning::Length => self.aspect.is_length = true,
            Meaning::Magnitude => self.is_magnitude = true,
            Meaning::Measure(measure) => {
                self.aspect.measure = Some(measure);
                self.sums += 1;
            }
            Meaning::First => self.aspect.is_first = true,
            Meaning::Tuples => self.is_tuple = true,
            Meaning::Anything if self.subjects.is_empty() => {
                self.subjects.push(Expr::Term(MathTerm::unnamed()))
            }
            // As in "the sum of all b values in the input".
            Meaning::Anything => self.is_over_cases = true,
            _ => {
                // A string is "between 1 and 9" only in length.
                self.aspect.is_length |= meaning == Meaning::Between && self.is_about_strings();
                self.aspect.is_length |= meaning == Meaning::LengthBetween;
                if let Meaning::LengthLeaves(_) = meaning {
                    self.aspect.is_length = true;
                }
                self.predicates.push(Assertion { meaning, aspect: self.aspect, slots });
                self.loose.clear();
            }
        }
    }

    /// Whether a further subject starts the next clause.
    pub(super) fn is_complete(&self) -> bool {
        !self.subjects.is_empty() && self.predicates.len() > self.nouns
    }

    /// The clause that a further subject starts, as `q` does in "…, and the sum of q".
    pub(super) fn following(&self) -> Self {
        let mut next = Self::default();
        for &meaning in &self.loose {
            next.hear(meaning, SlotValues::default());
        }
        next
    }

    /// Adds its facts, up to the first predicate that gives none. `None` if there is such a one.
    pub(super) fn finish(self, facts: &mut Vec<Fact>) -> Option<()> {
        // In "K is in A" no word is strange, and yet nothing was understood.
        if !self.subjects.is_empty() && self.predicates.is_empty() && !self.is_described {
            return None;
        }
        for predicate in &self.predicates {
            facts.extend(self.facts_of(predicate)?);
        }
        Some(())
    }

    fn has_limit_for_each(&self) -> bool {
        self.predicates.iter().any(|predicate| predicate.meaning == Meaning::EachAtMost)
    }

    fn is_about_strings(&self) -> bool {
        self.predicates.iter().any(|predicate| predicate.meaning == Meaning::Strings)
    }

    fn terms(&self) -> Vec<MathTerm> {
        let terms: Vec<_> = self.subjects.iter().flat_map(Expr::terms).cloned().collect();
        if terms.is_empty() { vec![MathTerm::unnamed()] } else { terms }
    }

    /// The subjects as a side of a comparison.
    fn measured(&self, aspect: Aspect) -> Option<Vec<Expr>> {
        let measure = |subject: &Expr| {
            let needs_length = aspect.is_length && !matches!(subject, Expr::Bars(_));
            let mut expr =
                if needs_length { Expr::Length(subject.as_term()?.clone()) } else { subject.clone() };
            // "The total length of `words`" is that of its strings.
            if let Expr::Length(term) = &mut expr
                && aspect.is_sum()
                && term.indices.is_empty()
            {
                term.indices.push(Expr::name("i"));
            }
            if self.is_magnitude {
                expr = Expr::Bars(expr.into());
            }
            if let Some(measure) = aspect.measure {
                expr = Expr::Call(measure, vec![expr]);
            }
            if aspect.is_sum() && self.is_over_cases {
                expr = Expr::Call(Function::Sum, vec![expr]);
            }
            Some(expr)
        };
        // The sum of several names may be meant of each or of all, and the latter rules out more.
        let may_be_of_all =
            self.subjects.len() > 1 && self.sums < self.subjects.len() && !self.has_limit_for_each();
        if aspect.is_sum() && may_be_of_all && !aspect.is_length {
            let all = self.subjects.iter().cloned().reduce(|sum, next| sum.apply(Operator::Add, next))?;
            return Some(vec![measure(&all)?]);
        }
        if aspect.is_sum() && may_be_of_all {
            let mut sums = self.subjects.iter().map(measure);
            let first = sums.next()??;
            return Some(vec![sums.try_fold(first, |all, next| Some(all.apply(Operator::Add, next?)))?]);
        }
        if self.subjects.is_empty() {
            return Some(vec![measure(&Expr::Term(MathTerm::unnamed()))?]);
        }
        self.subjects.iter().map(measure).collect()
    }

    /// The same fact of each subject.
    fn each(&self, fact: impl Fn(MathTerm) -> Fact) -> Vec<Fact> {
        self.terms().into_iter().map(fact).collect()
    }

    fn one_of(&self, symbols: &[String]) -> Vec<Fact> {
        self.each(|term| Fact::OneOf(term, symbols.to_vec()))
    }

    fn facts_of(&self, predicate: &Assertion) -> Option<Vec<Fact>> {
        let aspect = predicate.aspect;
        let SlotValues { exprs, symbols, .. } = &predicate.slots;
        let compared = |aspect, relation, limit: Expr| {
            let sides = vec![self.measured(aspect)?, vec![limit]];
            Some(vec![Fact::Chain(Chain { sides, relations: vec![relation] })])
        };
        let counted = |symbol: &String, relation, amount: Expr| {
            self.each(|within| Fact::Count {
                within,
                symbol: symbol.clone(),
                relation,
                amount: amount.clone(),
            })
        };
        let length = Aspect { is_length: true, ..aspect };
        let amount = |usual| exprs.first().cloned().unwrap_or(Expr::Number(usual));
        let meaning =
            if aspect.is_first { of_first_character(predicate.meaning)? } else { predicate.meaning };
        Some(match meaning {
            Meaning::Is(relation) => compared(aspect, relation, exprs[0].clone())?,
            Meaning::EachAtMost => {
                let measured = self.measured(aspect).filter(|measured| measured.len() == exprs.len())?;
                let limited = |(expr, most): (Expr, &Expr)| {
                    Fact::Chain(Chain::of(expr, Comparator::AtMost, most.clone()))
                };
                measured.into_iter().zip(exprs).map(limited).collect()
            }
            Meaning::HasDifferent(relation) => {
                compared(Aspect { measure: Some(Function::Different), ..aspect }, relation, exprs[0].clone())?
            }
            Meaning::Divides => {
                let divides = |divisor| {
                    Fact::Chain(Chain::of(
                        exprs[0].clone().apply(Operator::Remainder, divisor),
                        Comparator::Equal,
                        Expr::Number(0),
                    ))
                };
                self.measured(aspect)?.into_iter().map(divides).collect()
            }
            Meaning::Real => self.each(|term| Fact::Real(term, None)),
            Meaning::Places(relation) => {
                let places = exprs[0].constant()?;
                self.each(|term| Fact::Real(term, Some((relation, places))))
            }
            Meaning::UnequalNeighbours => self.each(|term| {
                let value = Expr::Term(term);
                Fact::Chain(Chain::of(
                    Expr::Call(Function::Previous, vec![value.clone()]),
                    Comparator::Different,
                    value,
                ))
            }),
            Meaning::Relates(_) if self.subjects.is_empty() => return None,
            Meaning::Relates(property) => {
                let array = exprs[0].as_term()?;
                self.each(|term| Fact::Has(Claim::Property(property), vec![term, array.clone()]))
            }
            Meaning::From(least) => compared(aspect, Comparator::AtLeast, Expr::Number(least))?,
            Meaning::HasLength => compared(length, Comparator::Equal, exprs[0].clone())?,
            Meaning::NonEmpty => compared(length, Comparator::AtLeast, Expr::Number(1))?,
            Meaning::Between | Meaning::LengthBetween => {
                let sides = vec![vec![exprs[0].clone()], self.measured(aspect)?, vec![exprs[1].clone()]];
                let mut facts = vec![Fact::Chain(Chain { sides, relations: vec![Comparator::AtMost; 2] })];
                if !symbols.is_empty() {
                    facts.extend(self.one_of(symbols));
                }
                facts
            }
            Meaning::SameLength => pairwise(&self.measured(length)?, Comparator::Equal)?,
            Meaning::AllEqual => pairwise(&self.measured(aspect)?, Comparator::Equal)?,
            Meaning::Leaves(relation, rest) => self.leaving(aspect, &amount(2), relation, rest)?,
            Meaning::LengthLeaves(rest) => self.leaving(aspect, &amount(2), Comparator::Equal, rest)?,
            Meaning::Spelled(relation) => {
                let mut facts =
                    [self.each(Fact::IsString), compared(length, relation, exprs[0].clone())?].concat();
                if !symbols.is_empty() {
                    facts.extend(self.one_of(symbols));
                }
                facts
            }
            Meaning::Has(claims)
                if aspect.measure.is_some()
                    || aspect.is_length && claims.iter().any(|claim| claim.is_about_numbers()) =>
            {
                return None;
            }
            Meaning::Integers => vec![],
            Meaning::Unknown => return None,
            Meaning::StartsWith if symbols.iter().any(|symbol| symbol.chars().count() > 1) => return None,
            Meaning::Strings => self.each(Fact::IsString),
            Meaning::OneOf if aspect.is_length || aspect.measure.is_some() => return None,
            Meaning::OneOf => self.one_of(symbols),
            Meaning::NoneOf => self.each(|term| Fact::NoneOf(term, symbols.clone())),
            Meaning::MadeOf(class) => {
                let mut symbols = [characters(class), symbols.clone()].concat();
                // A lone word, as in `consists of the characters "ACGT"`, lists them.
                if let [word] = &symbols[..] {
                    symbols = characters(word);
                }
                [self.each(Fact::IsString), self.one_of(&symbols)].concat()
            }
            Meaning::Arranges => {
                [self.one_of(&characters(&symbols.concat())), self.having(Claim::Property(DISTINCT))?]
                    .concat()
            }
            Meaning::StartsWith | Meaning::StartsWithout => {
                let symbols = if symbols.is_empty() { vec!["0".into()] } else { symbols.clone() };
                let is_denied = meaning == Meaning::StartsWithout;
                self.each(|string| Fact::Starts { string, symbols: symbols.clone(), is_denied })
            }
            Meaning::Occur(relation) => {
                symbols.iter().flat_map(|symbol| counted(symbol, relation, amount(1))).collect()
            }
            Meaning::Composition => {
                let mut facts = self.one_of(symbols);
                for (symbol, amount) in symbols.iter().zip(exprs) {
                    facts.extend(counted(symbol, Comparator::Equal, amount.clone()));
                }
                facts
            }
            Meaning::KindOccurs => {
                let occurs = |symbol: &String| Fact::Count {
                    within: MathTerm::named(KIND),
                    symbol: symbol.clone(),
                    relation: Comparator::AtLeast,
                    amount: Expr::Number(1),
                };
                symbols.iter().map(occurs).collect()
            }
            Meaning::Has(properties) => {
                let mut facts = Vec::new();
                for &property in properties {
                    facts.extend(self.having(property)?);
                }
                facts
            }
            Meaning::Nothing
            | Meaning::Length
            | Meaning::Magnitude
            | Meaning::Measure(_)
            | Meaning::OverCases
            | Meaning::ForKinds
            | Meaning::First
            | Meaning::Tuples
            | Meaning::SoIs
            | Meaning::Anything => vec![],
        })
    }

    fn leaving(&self, aspect: Aspect, divisor: &Expr, relation: Comparator, rest: i128) -> Option<Vec<Fact>> {
        let leaves = |expr: Expr| {
            Fact::Chain(Chain::of(
                expr.apply(Operator::Remainder, divisor.clone()),
                relation,
                Expr::Number(rest),
            ))
        };
        Some(self.measured(aspect)?.into_iter().map(leaves).collect())
    }

    fn having(&self, property: Claim) -> Option<Vec<Fact>> {
        let is_tuple = self.is_tuple || matches!(self.subjects[..], [Expr::Tuple(_)]);
        match property {
            _ if property.is(DISTINCT) && self.subjects == [Expr::Term(MathTerm::unnamed())] => None,
            _ if property.is(DISTINCT) && is_tuple => Some(vec![Fact::Has(property, self.terms())]),
            _ if property.is(DISTINCT) && self.subjects.len() > 1 => {
                pairwise(&self.subjects, Comparator::Different)
            }
            _ => Some(self.terms().into_iter().map(|term| Fact::Has(property, vec![term])).collect()),
        }
    }
}

/// What a phrase means of a string where it is said of its first character.
fn of_first_character(meaning: Meaning) -> Option<Meaning> {
    match meaning {
        Meaning::OneOf => Some(Meaning::StartsWith),
        Meaning::NoneOf => Some(Meaning::StartsWithout),
        _ => None,
    }
}

fn characters(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

/// The relation between every two. That says too little of whole arrays, as in "A_1, …, B_N are distinct".
fn pairwise(exprs: &[Expr], relation: Comparator) -> Option<Vec<Fact>> {
    if exprs.len() < 2 || exprs.iter().flat_map(Expr::terms).any(MathTerm::is_run) {
        return None;
    }
    let mut facts = Vec::new();
    for (index, one) in exprs.iter().enumerate() {
        for other in &exprs[index + 1..] {
            facts.push(Fact::Chain(Chain::of(one.clone(), relation, other.clone())));
        }
    }
    Some(facts)
}
