//! Tells numbers from strings in a format, by the constraints and the samples.

use gridiff_harness::input::spec::Literal;

use super::observe::Observed;
use super::quantity::ValueType;
use super::sizes::{equal_to, is_compared};
use super::skeleton::Skeleton;
use crate::blocks::literal;
use crate::statement::grammar::{Chain, Fact};
use crate::statement::math::{Expr, Operator, Term};

/// No number of 64 bits reaches a higher power of ten.
const MOST_DIGITS: i128 = 19;

/// What one word of a format is.
pub(super) enum WordType {
    Single(ValueType),
    /// Of such characters.
    String(ValueType),
}

/// All that is known of one quantity.
pub(super) struct Clues<'a> {
    pub(super) skeleton: &'a Skeleton,
    /// Among the skeleton's quantities.
    pub(super) position: usize,
    /// As the format has it.
    pub(super) term: &'a Term,
    /// Whether it is in an array on one line.
    pub(super) is_in_array: bool,
    pub(super) observed: &'a Observed,
    pub(super) facts: &'a [Fact],
}

fn is_long(word: &str) -> bool {
    word.chars().count() > 1
}

/// Such as `1 <= N <= 10^100`.
fn has_huge_bound(chain: &Chain) -> bool {
    let [_, subjects, most] = &chain.sides[..] else { return false };
    let Expr::Binary(Operator::Power, power) = &most[0] else { return false };
    subjects.iter().all(|subject| subject.as_term().is_some())
        && power[0] == Expr::Number(10)
        && power[1].constant() > Some(MOST_DIGITS)
}

impl Clues<'_> {
    pub(super) fn word_type(&self) -> WordType {
        if self.observed.is_glued {
            return WordType::Single(ValueType::Characters);
        }
        let words = &self.observed.words;
        let are_digits = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let are_integers = words.iter().all(|word| matches!(literal(word), Literal::Number(_)));
        let has_length = self.has_length_fact();
        let is_short = !words.iter().any(|word| is_long(word)) && !has_length;
        let are_spaced_letters = is_short && self.is_in_array;

        let facts = self.own_facts();
        let is_called_string = facts.iter().any(|fact| self.calls_it_string(fact));
        let is_huge = facts.iter().copied().filter_map(Fact::as_chain).any(has_huge_bound);
        let has_listed_words = facts.iter().any(|fact| match fact {
            Fact::OneOf(_, symbols) => symbols.iter().any(|symbol| is_long(symbol)),
            _ => false,
        });

        if is_huge && are_digits && !is_called_string {
            WordType::String(ValueType::Digits)
        } else if are_integers && (!is_called_string || are_spaced_letters) {
            WordType::Single(ValueType::Number)
        } else if has_listed_words || are_spaced_letters {
            WordType::Single(ValueType::Words)
        } else if is_short {
            WordType::Single(ValueType::Characters)
        } else if is_called_string || has_length {
            WordType::String(ValueType::Characters)
        } else if are_digits {
            WordType::String(ValueType::Digits)
        } else if words.iter().all(|word| word.parse::<f64>().is_ok()) {
            WordType::Single(ValueType::Words)
        } else {
            WordType::String(ValueType::Characters)
        }
    }

    pub(super) fn has_length_fact(&self) -> bool {
        is_compared(self.facts, |expr| self.is_its_length(expr))
    }

    /// A string's length, if a fact sets it equal to earlier values.
    pub(super) fn stated_length(&self) -> Option<Expr> {
        let earlier = &self.skeleton.quantities[..self.position];
        let is_earlier = |term: &Term| earlier.iter().any(|quantity| quantity.name == term.name);
        let equals = equal_to(self.facts, |expr| self.is_its_length(expr));
        let mut lengths = equals.into_iter().filter_map(|length| self.skeleton.resolve(length));
        lengths.find(|length| length.terms().all(is_earlier))
    }

    fn own_facts(&self) -> Vec<&Fact> {
        self.facts.iter().filter(|fact| fact.terms().iter().any(|term| self.is_meant_by(term))).collect()
    }

    fn calls_it_string(&self, fact: &Fact) -> bool {
        match fact {
            Fact::IsString(_) => true,
            Fact::OneOf(term, _) => term.indices.len() > self.term.indices.len() && !self.is_in_array,
            Fact::Chain(chain) => {
                chain.exprs().any(|expr| matches!(expr, Expr::Length(term) if self.is_meant_by(term)))
            }
            _ => false,
        }
    }

    fn is_meant_by(&self, term: &Term) -> bool {
        let name = &self.skeleton.quantities[self.position].name;
        !term.is_unnamed() && self.skeleton.find(term).iter().any(|found| found.name == *name)
    }

    fn is_its_length(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Length(_) | Expr::Bars(_)) && expr.terms().all(|term| self.is_meant_by(term))
    }
}
