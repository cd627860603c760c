use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use bolero::{ValueGenerator, check, produce};
use rivals::graphs::*;
use rivals::sets::*;
use rivals::texts::*;

const CASES: usize = rivals::CASES as usize;

fn text(alphabet: &'static [u8], len: RangeInclusive<usize>) -> impl ValueGenerator<Output = String> {
    let indices = produce::<Vec<usize>>().with().len(len).values(0..alphabet.len());
    indices.map_gen(|indices| indices.iter().map(|&index| char::from(alphabet[index])).collect())
}

fn texts() -> impl ValueGenerator<Output = (String, String)> {
    (text(b"abcdefghijklmnopqrstuvwxyz", 0..=100), text(b"abcdefghijklmnopqrstuvwxyz", 0..=100))
}

fn edges() -> impl ValueGenerator<Output = Vec<Edge>> {
    produce::<Vec<Edge>>().with().len(0..=30usize).values((0..VERTICES, 0..VERTICES, 1..=100))
}

fn ops() -> impl ValueGenerator<Output = Vec<Op>> {
    produce::<Vec<Op>>().with().len(0..=50usize).values((0..KINDS, 0..1000, 1..=100))
}

#[test]
fn strsim() {
    let check = check!().with_iterations(CASES).with_generator(texts());
    check.for_each(|(a, b)| assert!((naive_jaro(a, b) - jaro(a, b)).abs() <= 1e-9));
}

#[test]
fn triple_accel() {
    let check = check!().with_iterations(CASES).with_generator(texts());
    check.for_each(|(a, b)| assert_eq!(naive_rdamerau(a, b), rdamerau(a, b)));
}

#[test]
fn aho_corasick() {
    let patterns = produce::<Vec<String>>().with().len(1..=5usize).values(text(b"abcABC", 1..=8));
    let check = check!().with_iterations(CASES).with_generator((patterns, text(b"abcABC", 0..=100)));
    check.for_each(|(all, text)| assert_eq!(naive_matches(all, text), matches(all, text)));
}

#[test]
fn petgraph() {
    let check = check!().with_iterations(CASES).with_generator(edges());
    check.for_each(|edges| assert_eq!(naive_distances(edges), distances(edges)));
}

#[test]
fn pathfinding() {
    let check = check!().with_iterations(CASES).with_generator((edges(), 1..=10));
    check.for_each(|(edges, k)| assert_eq!(naive_yen(edges, *k), yen(edges, *k)));
}

#[test]
fn rangemap() {
    check!().with_iterations(CASES).with_generator(ops()).for_each(|ops| {
        let mut model = BTreeMap::new();
        let mut map = RangeMap::new();
        for op in ops {
            assert_eq!(on_plain_map(&mut model, op), on_range_map(&mut map, op));
        }
    });
}

#[test]
fn rust_lapper() {
    check!().with_iterations(CASES).with_generator(ops()).for_each(|ops| {
        let mut model = BTreeSet::new();
        let mut lapper = lapper();
        for op in ops {
            assert_eq!(on_plain_intervals(&mut model, op), on_lapper(&mut lapper, op));
        }
    });
}

#[test]
fn roaring() {
    check!().with_iterations(CASES).with_generator(ops()).for_each(|ops| {
        let mut model = BTreeSet::new();
        let mut bitmap = RoaringBitmap::new();
        for op in ops {
            assert_eq!(on_plain_set(&mut model, op), on_bitmap(&mut bitmap, op));
        }
    });
}
