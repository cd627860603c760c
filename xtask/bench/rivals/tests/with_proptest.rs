use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rivals::graphs::*;
use rivals::sets::*;
use rivals::texts::*;

fn config() -> ProptestConfig {
    ProptestConfig { cases: rivals::CASES, rng_seed: RngSeed::Fixed(rivals::seed()), ..Default::default() }
}

fn edges() -> impl Strategy<Value = Vec<Edge>> {
    vec((0..VERTICES, 0..VERTICES, 1..=100u32), 0..=30)
}

fn ops() -> impl Strategy<Value = Vec<Op>> {
    vec((0..KINDS, 0..1000u32, 1..=100u32), 0..=50)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn strsim(a in "[a-z]{0,100}", b in "[a-z]{0,100}") {
        prop_assert!((naive_jaro(&a, &b) - jaro(&a, &b)).abs() <= 1e-9);
    }

    #[test]
    fn triple_accel(a in "[a-z]{0,100}", b in "[a-z]{0,100}") {
        prop_assert_eq!(naive_rdamerau(&a, &b), rdamerau(&a, &b));
    }

    #[test]
    fn aho_corasick(all in vec("[abcABC]{1,8}", 1..=5), text in "[abcABC]{0,100}") {
        prop_assert_eq!(naive_matches(&all, &text), matches(&all, &text));
    }

    #[test]
    fn petgraph(edges in edges()) {
        prop_assert_eq!(naive_distances(&edges), distances(&edges));
    }

    #[test]
    fn pathfinding(edges in edges(), k in 1..=10usize) {
        prop_assert_eq!(naive_yen(&edges, k), yen(&edges, k));
    }

    #[test]
    fn rangemap(ops in ops()) {
        let mut model = BTreeMap::new();
        let mut map = RangeMap::new();
        for op in &ops {
            prop_assert_eq!(on_plain_map(&mut model, op), on_range_map(&mut map, op));
        }
    }

    #[test]
    fn rust_lapper(ops in ops()) {
        let mut model = BTreeSet::new();
        let mut lapper = lapper();
        for op in &ops {
            prop_assert_eq!(on_plain_intervals(&mut model, op), on_lapper(&mut lapper, op));
        }
    }

    #[test]
    fn roaring(ops in ops()) {
        let mut model = BTreeSet::new();
        let mut bitmap = RoaringBitmap::new();
        for op in &ops {
            prop_assert_eq!(on_plain_set(&mut model, op), on_bitmap(&mut bitmap, op));
        }
    }
}
