//! The sizes of the steps that shrinking tries, the boldest first.

use std::iter::successors;
use std::ops::Range;

use crate::input::Span;

/// Above this many cells or elements, the passes whose length is quadratic or worse are left out.
pub(super) const SMALL: usize = 64;

/// Beyond this many, a run costs more than many on tiny inputs.
pub(super) const LARGE: usize = 2500;

/// `len / 2`, `len / 4`, ..., 1, rounded up.
pub(super) fn halvings(len: usize) -> impl Iterator<Item = usize> + Clone {
    successors(Some(len), |&len| if len > 1 { Some(len.div_ceil(2)) } else { None }).skip(1)
}

/// `whole / 2`, `whole / 4`, ..., rounded toward 0 and without it.
pub(super) fn halves(whole: i64) -> impl Iterator<Item = i64> {
    successors(Some(whole / 2), |step| Some(step / 2)).take_while(|&step| step != 0)
}

/// `first`, `2 * first`, `4 * first`, ...
pub(super) fn doublings(first: usize) -> impl Iterator<Item = usize> {
    successors(Some(first), |len| Some(2 * len))
}

pub(super) fn pieces(len: usize, width: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    (0..len).step_by(width).map(move |start| start..(start + width).min(len))
}

/// All of `len`, then its halves, its quarters, and so on down to single items.
pub fn halving_bands(len: usize) -> impl Iterator<Item = Range<usize>> {
    // The first half of twice the length is all of it.
    halvings(2 * len).filter(|&width| width > 0).flat_map(move |width| pieces(len, width))
}

/// Those of them that leave at least `least`.
pub(super) fn spare_bands(len: usize, least: usize) -> impl Iterator<Item = Range<usize>> {
    halving_bands(len).filter(move |band| len - band.len() >= least)
}

/// Simpler values: the first few, then ever smaller steps down from the present one.
pub(super) fn simpler(span: Span, value: i64) -> impl Iterator<Item = i64> {
    /// Of up to this many values, each is tried.
    const SHORT_SPAN: usize = 16;
    const FIRST_FEW: usize = 3;
    let is_short = span.len() <= SHORT_SPAN as u64;
    let first = span.values().take(if is_short { SHORT_SPAN } else { FIRST_FEW });
    let distance = if is_short { 0 } else { value - span.simplest() };
    first.take_while(move |&simple| simple != value).chain(halves(distance).map(move |step| value - step))
}
