//! The `Diff`s whose rates `rates.py` measures.

use gridiff_harness::{Comparison, Diff};
use rivals::passing::*;
use rivals::sets::Op;

pub fn sort_values() -> Diff<'static, impl Comparison> {
    let diff = Diff::drawn("sort", |draw| draw.list(LEN..=LEN, |draw| draw.any()));
    diff.reference(|a| naive_sorted(a)).solver("sort", |a| sorted(a))
}

pub fn sort_schema() -> Diff<'static> {
    let diff = Diff::new("sort", &format!("A[{LEN}] \n -2^31 <= A < 2^31"));
    diff.reference(|a: Vec<i32>| naive_sorted(&a)).solver("sort", |a: Vec<i32>| sorted(&a))
}

pub fn distance_values() -> Diff<'static, impl Comparison> {
    let diff = Diff::drawn("distance", |draw| [(); 2].map(|()| draw.text("abcd", LEN / 2..=LEN / 2)));
    diff.reference(|[a, b]| naive_distance(a, b)).solver("strsim", |[a, b]| distance(a, b))
}

pub fn distance_schema() -> Diff<'static> {
    let diff = Diff::new("distance", &format!("S[{0}] \n T[{0}] \n S, T in \"abcd\"", LEN / 2));
    diff.reference(|a: String, b: String| naive_distance(&a, &b))
        .solver("strsim", |a: String, b: String| distance(&a, &b))
}

pub fn ranges_values() -> Diff<'static, impl Comparison> {
    let diff = Diff::drawn("ranges", |d| d.list(LEN..=LEN, |d| (d.variant(2), d.int(0..256), d.int(1..=8))));
    diff.reference(|ops| naive_sizes(ops)).solver("roaring", |ops| sizes(ops))
}

pub fn ranges_schema() -> Diff<'static> {
    let diff =
        Diff::new("ranges", &format!("{LEN} times: k s l \n 0 <= k <= 1 \n 0 <= s < 256 \n 1 <= l <= 8"));
    diff.reference(|ops: Vec<Op>| naive_sizes(&ops)).solver("roaring", |ops: Vec<Op>| sizes(&ops))
}
