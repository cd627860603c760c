//! How far beyond the samples each number and each length may go.

use super::domain::{Domain, Span};
use super::findings::Findings;
use super::layout::{Id, Item, Length, flattened};
use super::rule::{Region, Rule, limit_of};
use super::variable::Variable;

/// Nearly every statement allows this size, and this many test cases.
const SAFE_SIZE: i64 = 8;
const SAFE_CASES: i64 = 3;
/// A problem's random inputs are often tiny, and its largest test must still be read.
const WIDE_SIZE: i64 = 5000;

/// How closely a schema keeps to the samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strength {
    /// For a person to correct. Too narrow a schema can miss a bug, but too wide a one reports inputs that the
    /// statement rules out, so it has the narrower guess wherever the samples leave a choice.
    Draft,
    /// The known bounds, and all that the samples have in common. Most of its inputs pass a validator.
    Narrow,
    /// The layout and generous bounds, for a problem whose validator has the last word.
    Wide,
}

pub(super) struct Bounds<'f> {
    pub(super) findings: &'f Findings,
    pub(super) strength: Strength,
}

impl Bounds<'_> {
    pub(super) fn of_number(&self, variable: &Variable, seen: Span) -> Span {
        let id = variable.id;
        let guess = match self.strength {
            Strength::Draft => self.drafted(variable, seen),
            Strength::Narrow if limit_of(&self.findings.rules, id).is_some() => {
                (seen.0, self.wide(variable, seen).1)
            }
            Strength::Narrow => seen,
            Strength::Wide => self.wide(variable, seen),
        };
        let (least, most) = self.with_known(id, false, guess);
        // The most cases and the largest case seldom go together, and a validator may not know that.
        let most = if self.strength == Strength::Narrow && self.findings.counts_blocks(variable) {
            seen.1
        } else {
            most
        };
        if variable.is_count() { self.as_size(id, (least, most), seen) } else { (least, most) }
    }

    /// For a string, or an array that nothing counts. `id` is the string's, if it is a word of its own.
    pub(super) fn of_length(&self, id: Option<Id>, seen: Span) -> Span {
        let guess = match self.strength {
            Strength::Draft => (1, seen.1),
            Strength::Narrow => seen,
            Strength::Wide => (1, seen.1.saturating_mul(100)),
        };
        let (least, most) = id.map_or(guess, |id| self.with_known(id, true, guess));
        (least.min(seen.0).max(1), most.max(seen.1))
    }

    fn with_known(&self, id: Id, is_string: bool, guess: Span) -> Span {
        let Some(known) = self.findings.known[id].as_ref().filter(|known| known.is_string == is_string)
        else {
            return guess;
        };
        let (least, most) = (known.least.unwrap_or(guess.0), known.most.unwrap_or(guess.1));
        match self.strength == Strength::Wide && !self.findings.is_known_exact {
            true => (least.min(guess.0), most.max(guess.1)),
            false => (least, most),
        }
    }

    fn drafted(&self, variable: &Variable, (least, most): Span) -> Span {
        let rules = &self.findings.rules;
        if self.findings.counts_blocks(variable) {
            (least.min(1), most.max(SAFE_CASES))
        } else if self.findings.is_side(variable.id) {
            let has_border = rules.iter().any(|rule| matches!(rule, Rule::Fixed(_, Region::Border, _)));
            (least.min(if has_border { 3 } else { 2 }), most.max(SAFE_SIZE))
        } else if rules.iter().any(|rule| self.counts_vertices(rule, variable.id)) {
            (least.min(2), most.max(SAFE_SIZE))
        } else if variable.is_count() {
            (least.min(1), most.max(SAFE_SIZE))
        } else {
            (least.min(1), most.max(if variable.is_parameter() { 3 } else { most }))
        }
    }

    /// Whether the rule is about two different numbers that this one limits.
    fn counts_vertices(&self, rule: &Rule, size: Id) -> bool {
        let (Rule::Simple(end, _) | Rule::Tree(end, _) | Rule::Ordered(end, ..)) = rule else { return false };
        limit_of(&self.findings.rules, *end).is_some_and(|limit| limit.variables().any(|id| id == size))
    }

    /// Down to 0 and ten times as far out, or as far as the number that limited it in the samples.
    fn wide(&self, variable: &Variable, (least, most): Span) -> Span {
        let wide = Bounds { strength: Strength::Wide, ..*self };
        let greatest = |id| match (
            self.findings.variables.iter().find(|other| other.id == id),
            self.findings.domain(id),
        ) {
            (Some(other), Some(&Domain::Numbers(seen))) => Some(wide.of_number(other, seen).1),
            _ => None,
        };
        let limit = limit_of(&self.findings.rules, variable.id).and_then(|limit| limit.value(greatest));
        let (least, most) = match variable.is_count() {
            true => (least.min(1), most.saturating_mul(100).max(WIDE_SIZE)),
            false => (least.min(0).saturating_mul(10).max(-i64::MAX), most.max(1).saturating_mul(10)),
        };
        (least, most.max(limit.unwrap_or(0)))
    }

    /// Narrowed so that no length is negative or astronomical.
    fn as_size(&self, id: Id, (mut least, mut most): Span, seen: Span) -> Span {
        for length in flattened(&self.findings.layout).into_iter().flat_map(Item::lengths) {
            match length {
                Length::Linear { of, offset, .. } if of == id => least = least.max(-offset),
                Length::PowerOfTwo { of, .. } if of == id => most = most.min(24),
                _ => {}
            }
        }
        (least.max(i64::from(self.findings.is_side(id))).max(0).min(seen.0), most.max(seen.1))
    }
}
