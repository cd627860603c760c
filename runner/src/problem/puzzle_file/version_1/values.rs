//! Ranges and symbols, as the keys of version 1 give them.

use std::ops::RangeInclusive;

use gridiff_harness::input::spec::{Constraint, Expr, Symbols};
use gridiff_harness::input::{Alphabet, Span};
use serde_spanned::Spanned;

use super::keys::Range;
use crate::problem::puzzle_file::error::{Checked, error_at, require};

pub(super) fn span(range: &Spanned<Range>) -> Checked<Span> {
    match *range.get_ref() {
        Range::Exactly(value) => ordered(value, value, range),
        Range::Between(min, max) => ordered(min, max, range),
        Range::AtLeast { .. } => Err(error_at(range, "this needs an upper limit too: [least, most]")),
    }
}

pub(super) fn ordered<T>(min: i64, max: i64, at: &Spanned<T>) -> Checked<Span> {
    require(min <= max, at, format!("{min} is greater than {max}"))?;
    Ok(Span { min, max })
}

/// The range, which must lie within the allowed one.
pub(super) fn lengths(range: &Spanned<Range>, allowed: RangeInclusive<usize>) -> Checked<Span> {
    let span = span(range)?;
    let (least, most) = allowed.into_inner();
    let is_allowed = span.min >= least as i64 && span.max <= most as i64;
    require(is_allowed, range, format!("this must be from {least} to {most}"))?;
    Ok(span)
}

pub(super) fn bounds(subject: Expr, span: Span) -> Constraint {
    Constraint::between(Expr::Number(span.min.into()), subject, Expr::Number(span.max.into()))
}

/// What gives the name these values. Only characters stand without spaces, so unspaced digits become those.
pub(super) fn values_of(name: &str, alphabet: &Alphabet, is_spaced: bool) -> Constraint {
    let words = match alphabet {
        Alphabet::Numbers(span) if is_spaced => return bounds(Expr::name(name), *span),
        Alphabet::Numbers(span) => (span.min..=span.max).map(|digit| digit.to_string()).collect(),
        Alphabet::Tiles(tiles) => tiles.iter().map(|tile| tile.symbol.clone()).collect::<Vec<_>>(),
    };
    if is_spaced {
        return Constraint::symbols(name, Symbols::Words(words));
    }
    let characters: Vec<char> = words.concat().chars().collect();
    Constraint::symbols(name, Symbols::characters(&characters))
}
