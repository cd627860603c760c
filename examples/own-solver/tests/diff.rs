use std::collections::BTreeSet;

use gridiff_harness::{Comparison, Diff, Generate};
use own_solver::{WordSet, bit_parallel, naive};

pub fn edit_distance() -> Diff<'static> {
    Diff::new("edit-distance", "S[] \n T[] \n S, T in \"a-z\" \n 1 <= |S|, |T| <= 5000")
        .reference(|s: String, t: String| naive(s.as_bytes(), t.as_bytes()))
        .solver("bit_parallel", |s: String, t: String| bit_parallel(s.as_bytes(), t.as_bytes()))
}

#[test]
fn agrees_on_stored_and_seeded_inputs() {
    edit_distance().test();
}

#[test]
fn agrees_on_all_short_strings_of_three_letters() {
    edit_distance().prove_within(7, "S, T in \"abc\"");
}

#[derive(Debug, Generate)]
enum Op {
    Insert(#[draw(int(0..WordSet::LIMIT))] usize),
    Remove(#[draw(int(0..WordSet::LIMIT))] usize),
    Next(#[draw(int(0..WordSet::LIMIT))] usize),
}

fn on_model(set: &mut BTreeSet<usize>, op: &Op) -> Option<usize> {
    match *op {
        Op::Insert(number) => _ = set.insert(number),
        Op::Remove(number) => _ = set.remove(&number),
        Op::Next(number) => return set.range(number..).next().copied(),
    }
    None
}

fn on_words(set: &mut WordSet, op: &Op) -> Option<usize> {
    match *op {
        Op::Insert(number) => set.insert(number),
        Op::Remove(number) => set.remove(number),
        Op::Next(number) => return set.next(number),
    }
    None
}

pub fn word_set() -> Diff<'static, impl Comparison> {
    Diff::of::<Vec<Op>>("word-set").model(|_| BTreeSet::new(), on_model).stateful(
        "WordSet",
        |_| WordSet::EMPTY,
        on_words,
    )
}

#[test]
fn the_set_agrees_with_its_model_after_each_operation() {
    word_set().test();
}
