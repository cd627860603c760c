//! Tells numbers from strings in a format, by the constraints and the samples.

use gridiff_harness::input::spec::Literal;

use super::digits::NumberRange;
use super::observe::SeenWords;
use super::quantity::{ValueType, is_decimal};
use super::sizes::{equal_to, is_compared};
use super::skeleton::Skeleton;
use crate::blocks::literal;
use crate::statement::grammar::Fact;
use crate::statement::math::{Expr, MathTerm};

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
    pub(super) term: &'a MathTerm,
    /// Whether it is in an array on one line.
    pub(super) is_in_array: bool,
    pub(super) observed: &'a SeenWords,
    pub(super) facts: &'a [Fact],
}

fn is_long(word: &str) -> bool {
    word.chars().count() > 1
}

impl Clues<'_> {
    pub(super) fn word_type(&self) -> WordType {
        if self.observed.is_glued {
            return WordType::Single(ValueType::Characters);
        }
        self.as_number().or_else(|| self.as_symbol()).unwrap_or_else(|| self.as_text())
    }

    /// Such as `42`, unless the statement calls it a string.
    fn as_number(&self) -> Option<WordType> {
        let is_called_string = self.is_called_string();
        if !is_called_string && self.are_digits() && self.is_huge() {
            return Some(WordType::String(ValueType::Digits));
        }
        // The "string" `0 1 1 0` is an array of numbers.
        let may_be_number = !is_called_string || self.is_in_array && self.is_one_character();
        let are_integers = self.all_words(|word| matches!(literal(word), Literal::Number(_)));
        let is_called_real = self.own_facts().iter().any(|fact| matches!(fact, Fact::Real(..)));
        if may_be_number
            && (is_called_real || !are_integers)
            && self.all_words(is_decimal)
            && !self.has_listed_words()
        {
            return Some(WordType::Single(ValueType::Decimal));
        }
        if may_be_number && are_integers { Some(WordType::Single(ValueType::Number)) } else { None }
    }

    /// One of a few words or characters, such as `sweet` or `L`.
    fn as_symbol(&self) -> Option<WordType> {
        if self.has_listed_words() {
            return Some(WordType::Single(ValueType::Words));
        }
        if !self.is_one_character() {
            return None;
        }
        // Only an array of words has spaces between its values.
        Some(WordType::Single(if self.is_in_array { ValueType::Words } else { ValueType::Characters }))
    }

    /// Where the statement does not call it a string, `007` is digits, and `1e-5` is one of the samples' words.
    fn as_text(&self) -> WordType {
        if self.is_called_string() || self.has_length_fact() {
            WordType::String(ValueType::Characters)
        } else if self.are_digits() {
            WordType::String(ValueType::Digits)
        } else if self.all_words(|word| word.parse::<f64>().is_ok()) {
            WordType::Single(ValueType::Words)
        } else {
            WordType::String(ValueType::Characters)
        }
    }

    fn all_words(&self, holds: impl Fn(&str) -> bool) -> bool {
        self.observed.words.iter().all(|word| holds(word))
    }

    fn are_digits(&self) -> bool {
        self.all_words(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    }

    fn is_one_character(&self) -> bool {
        self.all_words(|word| !is_long(word)) && !self.has_length_fact()
    }

    /// Whether it may exceed 64 bits, and a string of digits can keep its bounds.
    fn is_huge(&self) -> bool {
        let chains = self.own_facts().into_iter().filter_map(Fact::as_chain);
        let ranges: Vec<_> = chains.filter_map(NumberRange::of).collect();
        ranges.iter().filter_map(|range| range.ceiling).any(|ceiling| ceiling.exceeds_64_bits)
            && ranges.iter().all(NumberRange::suits_digits)
    }

    fn has_listed_words(&self) -> bool {
        self.own_facts().iter().any(|fact| match fact {
            Fact::OneOf(_, symbols) => symbols.iter().any(|symbol| is_long(symbol)),
            _ => false,
        })
    }

    fn is_called_string(&self) -> bool {
        self.own_facts().iter().any(|fact| self.calls_it_string(fact))
    }

    pub(super) fn has_length_fact(&self) -> bool {
        is_compared(self.facts, |expr| self.is_its_length(expr))
    }

    /// A string's length, if a fact sets it equal to earlier values.
    pub(super) fn stated_length(&self) -> Option<Expr> {
        let earlier = &self.skeleton.quantities[..self.position];
        let is_earlier = |term: &MathTerm| earlier.iter().any(|quantity| quantity.name == term.name);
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
            // `S_i` is a character of what the format calls `S`.
            Fact::OneOf(term, _) => term.indices.len() > self.term.indices.len() && !self.is_in_array,
            Fact::Chain(chain) => {
                chain.exprs().any(|expr| matches!(expr, Expr::Length(term) if self.is_meant_by(term)))
            }
            _ => false,
        }
    }

    fn is_meant_by(&self, term: &MathTerm) -> bool {
        let name = &self.skeleton.quantities[self.position].name;
        !term.is_unnamed() && self.skeleton.find(term).iter().any(|found| found.name == *name)
    }

    fn is_its_length(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Length(_) | Expr::Bars(_)) && expr.terms().all(|term| self.is_meant_by(term))
    }
}
