//! How far beyond the samples each number and each length may go.

use super::domain::{Domain, Span};
use super::known::Known;
use super::layout::{Id, Item, Length, flattened};
use super::regularity::{Regularity, Zone, limit_of};
use super::survey::Survey;
use super::variable::LayoutVariable;

// Nearly every statement allows this size, this many test cases, and this value of any other single number.
const SAFE_SIZE: i64 = 8;
const SAFE_CASES: i64 = 3;
const SAFE_PARAMETER: i64 = 3;

// The least sizes that a draft tries, unless a sample is smaller.
const LEAST_SIDE: i64 = 2;
const LEAST_SIDE_WITH_BORDER: i64 = 3;
const LEAST_VERTICES: i64 = 2;

/// A problem's random inputs are often tiny, and its largest test must still be read.
const WIDE_SIZE: i64 = 5000;
// How many times as far as in the samples a wide schema lets a size go, and any other number.
const WIDE_SIZE_FACTOR: i64 = 100;
const WIDE_VALUE_FACTOR: i64 = 10;

/// Of a length that is a power of two.
const MOST_EXPONENT: i64 = 24;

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

pub(super) struct Leeway<'s> {
    pub(super) survey: &'s Survey,
    pub(super) strength: Strength,
}

/// The least span that has both.
fn hull((least, most): Span, (other_least, other_most): Span) -> Span {
    (least.min(other_least), most.max(other_most))
}

impl Leeway<'_> {
    pub(super) fn of_number(&self, variable: &LayoutVariable, seen: Span) -> Span {
        let (least_seen, most_seen) = seen;
        let guess = match self.strength {
            Strength::Draft => self.drafted(variable, seen),
            Strength::Narrow if limit_of(&self.survey.regularities, variable.id).is_some() => {
                let (_, most) = self.wide(variable, seen);
                (least_seen, most)
            }
            Strength::Narrow => seen,
            Strength::Wide => self.wide(variable, seen),
        };
        let known = self.survey.known[variable.id].as_ref().filter(|known| !known.is_string);
        let (least, mut most) = self.with_known(known, guess);
        // The most cases and the largest case seldom go together, and a validator may not know that.
        if self.strength == Strength::Narrow && self.survey.counts_blocks(variable) {
            most = most_seen;
        }
        if variable.is_count() { hull(self.as_size(variable.id, (least, most)), seen) } else { (least, most) }
    }

    /// For a string, or an array that nothing counts. `id` is the string's, if it is a word of its own.
    pub(super) fn of_length(&self, id: Option<Id>, seen: Span) -> Span {
        let (_, longest) = seen;
        let mut guess = match self.strength {
            Strength::Draft => (1, longest),
            Strength::Narrow => seen,
            Strength::Wide => (1, longest.saturating_mul(WIDE_SIZE_FACTOR)),
        };
        if let Some(id) = id {
            let known = self.survey.known[id].as_ref().filter(|known| known.is_string);
            guess = self.with_known(known, guess);
        }
        let (least, most) = hull(guess, seen);
        (least.max(1), most)
    }

    fn with_known(&self, known: Option<&Known>, guess: Span) -> Span {
        let Some(known) = known else { return guess };
        let (least, most) = guess;
        let stated = (known.least.unwrap_or(least), known.most.unwrap_or(most));
        if self.strength == Strength::Wide && !self.survey.is_known_exact {
            hull(stated, guess)
        } else {
            stated
        }
    }

    fn drafted(&self, variable: &LayoutVariable, seen: Span) -> Span {
        let regularities = &self.survey.regularities;
        let (_, most_seen) = seen;
        let safe = if self.survey.counts_blocks(variable) {
            (1, SAFE_CASES)
        } else if self.survey.is_side(variable.id) {
            let has_border =
                regularities.iter().any(|found| matches!(found, Regularity::Fixed(_, Zone::Border, _)));
            (if has_border { LEAST_SIDE_WITH_BORDER } else { LEAST_SIDE }, SAFE_SIZE)
        } else if regularities.iter().any(|found| self.counts_vertices(found, variable.id)) {
            (LEAST_VERTICES, SAFE_SIZE)
        } else if variable.is_count() {
            (1, SAFE_SIZE)
        } else if variable.is_parameter() {
            (1, SAFE_PARAMETER)
        } else {
            (1, most_seen)
        };
        hull(seen, safe)
    }

    /// Whether the regularity is about two different numbers that this one limits.
    fn counts_vertices(&self, regularity: &Regularity, size: Id) -> bool {
        let end = match regularity {
            Regularity::Compared(left, ..) => Some(*left),
            _ => regularity.first_of_different_ends(),
        };
        let limit = end.and_then(|end| limit_of(&self.survey.regularities, end));
        limit.is_some_and(|limit| limit.variables().any(|id| id == size))
    }

    /// Down to 0 and many times as far out, or as far as the number that limited it in the samples.
    fn wide(&self, variable: &LayoutVariable, (least, most): Span) -> Span {
        let (least, most) = if variable.is_count() {
            (least.min(1), most.saturating_mul(WIDE_SIZE_FACTOR).max(WIDE_SIZE))
        } else {
            let least = least.min(0).saturating_mul(WIDE_VALUE_FACTOR).max(-i64::MAX);
            (least, most.max(1).saturating_mul(WIDE_VALUE_FACTOR))
        };
        let limit = limit_of(&self.survey.regularities, variable.id);
        match limit.and_then(|limit| limit.value(|id| self.widest_value(id))) {
            Some(widest_limit) => (least, most.max(widest_limit)),
            None => (least, most),
        }
    }

    /// The greatest value that a wide schema gives the variable, if it is a number.
    fn widest_value(&self, id: Id) -> Option<i64> {
        let variable = self.survey.variables.iter().find(|variable| variable.id == id)?;
        let &Domain::Numbers(seen) = self.survey.domain(id)? else { return None };
        let (_, most) = Leeway { strength: Strength::Wide, ..*self }.of_number(variable, seen);
        Some(most)
    }

    /// Narrowed so that no length is negative or astronomical.
    fn as_size(&self, id: Id, (mut least, mut most): Span) -> Span {
        least = least.max(if self.survey.is_side(id) { 1 } else { 0 });
        for length in flattened(&self.survey.layout).into_iter().flat_map(Item::lengths) {
            match length {
                // `N - 2` lines take an `N` of at least 2.
                Length::Linear { of, offset, .. } if of == id => least = least.max(-offset),
                Length::PowerOfTwo { of, .. } if of == id => most = most.min(MOST_EXPONENT),
                _ => {}
            }
        }
        (least, most)
    }
}
