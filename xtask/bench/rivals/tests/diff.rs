use std::collections::{BTreeMap, BTreeSet};

use gridiff_harness::{Comparison, Diff, Draw};
use rivals::graphs::*;
use rivals::sets::*;
use rivals::texts::*;

fn run(diff: Diff<'static, impl Comparison>) {
    diff.cases(rivals::CASES.into()).seed(rivals::seed()).test();
}

fn texts(draw: &mut Draw) -> [String; 2] {
    [(); 2].map(|()| draw.text("abcdefghijklmnopqrstuvwxyz", ..=100))
}

fn edges(draw: &mut Draw) -> Vec<Edge> {
    draw.list(..=30, |draw| (draw.int(0..VERTICES), draw.int(0..VERTICES), draw.int(1..=100)))
}

fn ops(draw: &mut Draw) -> Vec<Op> {
    draw.list(..=50, |draw| (draw.variant(KINDS), draw.int(0..1000), draw.int(1..=100)))
}

#[test]
fn strsim() {
    let diff = Diff::drawn("strsim", texts).reference(|[a, b]| naive_jaro(a, b));
    run(diff.solver("jaro", |[a, b]| jaro(a, b)).tolerance(1e-9));
}

#[test]
fn triple_accel() {
    let diff = Diff::drawn("triple_accel", texts).reference(|[a, b]| naive_rdamerau(a, b));
    run(diff.solver("rdamerau", |[a, b]| rdamerau(a, b)));
}

#[test]
fn aho_corasick() {
    let diff = Diff::drawn("aho", |d| (d.list(1..=5, |d| d.text("abcABC", 1..=8)), d.text("abcABC", ..=100)));
    run(diff
        .reference(|(all, text)| naive_matches(all, text))
        .solver("aho", |(all, text)| matches(all, text)));
}

#[test]
fn petgraph() {
    run(Diff::drawn("petgraph", edges).reference(|e| naive_distances(e)).solver("floyd", |e| distances(e)));
}

#[test]
fn pathfinding() {
    let diff = Diff::drawn("pathfinding", |draw| (edges(draw), draw.int(1..=10)));
    run(diff.reference(|(e, k)| naive_yen(e, *k)).solver("yen", |(e, k)| yen(e, *k)));
}

#[test]
fn rangemap() {
    let diff = Diff::drawn("rangemap", ops).model(|_| BTreeMap::new(), on_plain_map);
    run(diff.stateful("RangeMap", |_| RangeMap::new(), on_range_map));
}

#[test]
fn rust_lapper() {
    let diff = Diff::drawn("lapper", ops).model(|_| BTreeSet::new(), on_plain_intervals);
    run(diff.stateful("Lapper", |_| lapper(), on_lapper));
}

#[test]
fn roaring() {
    let diff = Diff::drawn("roaring", ops).model(|_| BTreeSet::new(), on_plain_set);
    run(diff.stateful("RoaringBitmap", |_| RoaringBitmap::new(), on_bitmap));
}
