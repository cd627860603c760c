//! Each expected value is the simplest on which its predicate holds.

use std::fmt::Debug;

use crate::check::{Failure, Verdict};
use crate::input::Random;
use crate::search::Effort;
use crate::values::{Draw, Generate, Generator};

/// Shrinks the first failing value of several seeds.
#[track_caller]
fn assert_shrinks<T: PartialEq + Debug>(draw: fn(&mut Draw) -> T, fails: impl Fn(&T) -> bool, simplest: T) {
    let generator = Generator(&|choices| drop(draw(choices)));
    let value = |bytes: &[u8]| draw(&mut Draw::of_bytes(bytes));
    let check = |bytes: &[u8]| fails(&value(bytes)).then(|| Failure::new(Verdict::WrongAnswer, ""));
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut found = (0..20_000).map(|_| generator.roll(20, &mut random).bytes());
        let start = found.find(|bytes| check(bytes).is_some()).expect("no value fails");
        let (shrunk, ..) = generator.shrink(&start, check(&start).unwrap(), &check, Effort::of_runs(25_000));
        assert_eq!(value(&shrunk), simplest, "from {:?}", value(&start));
    }
}

fn any<T: Generate>(draw: &mut Draw) -> T {
    draw.any()
}

#[test]
fn numbers_of_every_width_end_on_their_threshold() {
    assert_shrinks(any, |&x: &u128| x > 1 << 100, (1 << 100) + 1);
    assert_shrinks(any, |&x: &i64| x < -1000, -1001);
    assert_shrinks(any, |&x: &i8| x.checked_neg().is_none(), i8::MIN);
    assert_shrinks(any, |&x: &u32| x & 0x400 != 0, 0x400);
    assert_shrinks(|draw| draw.float(-10.0..=10.0), |x| x.fract() != 0.0, 0.5);
}

#[test]
fn numbers_that_depend_on_each_other_shrink_together() {
    assert_shrinks(any, |&(a, b): &(u32, u32)| a >= 10 && a == b, (10, 10));
    assert_shrinks(|draw| [draw.int(-99..99), draw.int(-99..99)], |[a, b]| a + 1 == *b, [0, 1]);
    assert_shrinks(any, |&(a, b): &(u32, u32)| a >= 10 && a.checked_add(1) == Some(b), (10, 11));
    assert_shrinks(
        |draw| draw.list(.., |draw| draw.int(0..=100)),
        |a| a.iter().sum::<i32>() > 150,
        vec![51, 100],
    );
}

#[test]
fn lists_lose_all_that_is_not_needed() {
    assert_shrinks(any, |a: &Vec<u16>| !a.is_sorted(), vec![1, 0]);
    let ends_highest = |a: &Vec<i8>| a.len() > 4 && a[..4].iter().all(|&number| number < a[4]);
    assert_shrinks(|draw| draw.list(.., |draw| draw.int(-50..=50)), ends_highest, vec![0, 0, 0, 0, 1]);
    assert_shrinks(any, |a: &Vec<Vec<u8>>| a.concat().len() > 4, vec![vec![0; 5]]);
    assert_shrinks(any, |text: &String| text.len() > text.chars().count(), "\u{80}".into());
    let counted = |draw: &mut Draw| {
        let len = draw.int(1..=30);
        draw.list(len..=len, |draw| draw.int(0..1000))
    };
    assert_shrinks(counted, |a| a.iter().any(|&x| x >= 900), vec![900]);
}

#[derive(Debug, PartialEq)]
enum Tree {
    Leaf(u8),
    Fork(Box<Tree>, Box<Tree>),
}

impl Generate for Tree {
    fn generate(draw: &mut Draw) -> Self {
        if draw.variant(2) == 0 { Self::Leaf(draw.any()) } else { Self::Fork(draw.any(), draw.any()) }
    }
}

#[test]
fn a_tree_becomes_its_branch() {
    fn has_odd_pair(tree: &Tree) -> bool {
        let Tree::Fork(left, right) = tree else { return false };
        matches!((&**left, &**right), (Tree::Leaf(a), Tree::Leaf(b)) if a > b)
            || has_odd_pair(left)
            || has_odd_pair(right)
    }
    assert_shrinks(any, has_odd_pair, Tree::Fork(Box::new(Tree::Leaf(1)), Box::new(Tree::Leaf(0))));
}
