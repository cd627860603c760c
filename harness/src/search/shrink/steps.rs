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
    successors(Some(len), |&len| (len > 1).then(|| len.div_ceil(2))).skip(1)
}

pub(super) fn pieces(len: usize, width: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    (0..len).step_by(width).map(move |start| start..(start + width).min(len))
}

/// All of `len`, then its halves, its quarters, and so on down to single items.
pub fn halving_bands(len: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(2 * len).filter(|&width| width > 0).flat_map(move |width| pieces(len, width))
}

/// Those of them that leave at least `least`.
pub(super) fn spare_bands(len: usize, least: usize) -> impl Iterator<Item = Range<usize>> {
    halving_bands(len).filter(move |band| len - band.len() >= least)
}

/// Simpler values: the first few, then ever smaller steps down from the present one.
pub(super) fn simpler(span: Span, value: i64) -> impl Iterator<Item = i64> {
    const FIRST_FEW: usize = 16;
    let few = span.values().take(if span.len() <= FIRST_FEW as u64 { FIRST_FEW } else { 3 });
    let steps =
        successors(Some((value - span.simplest()) / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    few.take_while(move |&few| few != value)
        .chain(steps.map(move |step| value - step).filter(move |_| span.len() > FIRST_FEW as u64))
}
