//! Promises on numbers, orders, related arrays and state. Each has a plain predicate that says the same.

use std::collections::BTreeSet;

use gridiff_harness::Diff;
use gridiff_harness::input::{Random, Sizes};
use gridiff_harness::search::Minimal;

use crate::library::complaint;
use crate::schemas::{numbers, puzzle, schema, shrinks_to};

fn texts_of_size(schema_text: &str, size: usize) -> BTreeSet<String> {
    let schema = schema(schema_text);
    let mut inputs = schema.inputs_of_size(size);
    let texts = inputs.by_ref().map(|input| schema.write(&input)).collect();
    assert!(inputs.is_exhaustive(), "{schema_text}");
    texts
}

/// The enumerator, the reader and the generator must each agree with the predicate.
fn assert_means(base: &str, promise: &str, size: usize, holds: impl Fn(&str) -> bool) {
    let promised = format!("{base};{promise}");
    let all = texts_of_size(base, size);
    let legal: BTreeSet<_> = all.iter().filter(|text| holds(text)).cloned().collect();
    assert!(!legal.is_empty() && legal.len() < all.len(), "{promise} tells nothing apart");
    assert_eq!(texts_of_size(&promised, size), legal, "{promise}");

    let puzzle = puzzle(&promised);
    for text in &all {
        assert_eq!(puzzle.read(text.as_bytes(), Sizes::Judge).is_ok(), holds(text), "{promise}:\n{text}");
    }
    let mut random = Random::new(1);
    for input in (0..200).filter_map(|_| puzzle.generate_up_to(9, &mut random)) {
        let text = puzzle.write(&input);
        assert!(holds(&text), "{promise}:\n{text}");
    }
}

fn assert_means_of_array(values: &str, promise: &str, size: usize, holds: impl Fn(&[i64]) -> bool) {
    assert_means(&format!("N;A[N];1 <= N <= 9;{values}"), promise, size, |text| holds(&numbers(text)[1..]));
}

fn assert_means_of_each(promise: &str, holds: impl Fn(i64) -> bool) {
    assert_means_of_array("-3 <= A <= 50", promise, 1, |array| array.iter().all(|&value| holds(value)));
}

#[test]
fn kinds_of_number() {
    assert_means_of_each("prime(A)", |value| value > 1 && (2..value).all(|divisor| value % divisor != 0));
    assert_means_of_each("power_of_two(A)", |value| [1, 2, 4, 8, 16, 32].contains(&value));
    assert_means_of_each("square(A)", |value| (0..8).any(|root| root * root == value));
    assert_means_of_each("A % 2 = 1", |value| value % 2 != 0);
    assert_means_of_each("A % 7 != 0", |value| value % 7 != 0);
}

#[test]
fn nothing_is_a_multiple_of_0() {
    assert_means(
        "N K;0 <= N, K <= 9",
        "N % K = 0",
        6,
        |text| matches!(numbers(text)[..], [n, k] if k >= 1 && n % k == 0),
    );
}

#[test]
fn orders_and_measures_of_an_array() {
    let of_four =
        |promise, holds: fn(&[i64]) -> bool| assert_means_of_array("1 <= A <= 4", promise, 4, holds);
    of_four("descending(A)", |array| array.iter().rev().is_sorted());
    of_four("rotated(A)", |array| {
        (0..array.len()).any(|cut| [&array[cut..], &array[..cut]].concat().is_sorted())
    });
    of_four("unimodal(A)", |array| {
        let rises = |peak: usize| array[..=peak].is_sorted_by(|one, next| one < next);
        let falls = |peak: usize| array[peak..].is_sorted_by(|one, next| one > next);
        (1..array.len() - 1).any(|peak| rises(peak) && falls(peak))
    });
    of_four("different(A) >= 3", |array| array.iter().collect::<BTreeSet<_>>().len() >= 3);
    of_four("product(A) <= 12", |array| array.iter().product::<i64>() <= 12);
    of_four("previous(A) != A", |array| array.windows(2).all(|pair| pair[0] != pair[1]));
    of_four("sum(A) % 2 = 1", |array| array.iter().sum::<i64>() % 2 == 1);
}

fn is_balanced(text: &str) -> bool {
    let mut left = text.trim().to_string();
    while left.contains("()") || left.contains("[]") {
        left = left.replace("()", "").replace("[]", "");
    }
    left.is_empty()
}

#[test]
fn forms_of_a_string() {
    let string = |symbols: &str| format!("S[] in \"{symbols}\";1 <= |S| <= 9");
    assert_means(&string("()[]"), "balanced(S)", 4, is_balanced);
    assert_means(&string("0-2"), "numeral(S)", 3, |text| text == "0\n" || !text.starts_with('0'));
    let sentence = format!("arguments(S);{}", string("a "));
    assert_means(&sentence, "trimmed(S)", 4, |json| !json.contains("\" ") && !json.contains(" \""));
    assert_means(&sentence, "single_spaced(S)", 4, |json| !json.contains("  "));
}

#[test]
fn relations_between_two_arrays() {
    let of_two = |promise, holds: fn(&[i64], &[i64]) -> bool| {
        assert_means("N;A[N];B[N];1 <= N <= 9;1 <= A, B <= 3", promise, 6, |text| {
            let all = numbers(text);
            let (first, second) = all[1..].split_at(all[0] as usize);
            holds(first, second)
        });
    };
    of_two("A < B", |first, second| first.iter().zip(second).all(|(one, other)| one < other));
    of_two("among(B, A)", |first, second| second.iter().all(|value| first.contains(value)));
    of_two("apart(B, A)", |first, second| !second.iter().any(|value| first.contains(value)));
    of_two("drawn(B, A)", |first, second| {
        let count = |array: &[i64], wanted| array.iter().filter(|&&value| value == wanted).count();
        (1..=3).all(|value| count(first, value) == count(second, value))
    });
}

#[test]
fn state_over_queries() {
    let of_queries = |promise, step: fn(&mut Vec<i64>, i64, i64) -> bool| {
        assert_means("Q;Q times: 1 x | 2 y | 3 z;1 <= Q <= 9;1 <= x, y, z <= 2", promise, 4, |text| {
            let mut held = Vec::new();
            numbers(text)[1..].chunks(2).all(|query| step(&mut held, query[0], query[1]))
        });
    };
    of_queries("adds(x);removes(y);absent(z)", |held, kind, value| {
        let place = held.iter().position(|&own| own == value);
        match (kind, place) {
            (1, _) => held.push(value),
            (2, Some(place)) => drop(held.remove(place)),
            (3, None) => {}
            _ => return false,
        }
        true
    });
    of_queries("adds(kind, 1);removes(kind, 2);z <= held(kind)", |held, kind, value| match kind {
        1 => {
            held.push(value);
            true
        }
        2 => held.pop().is_some(),
        _ => value <= held.len() as i64,
    });
}

#[test]
fn decimals_are_written_as_stated() {
    let schema = schema("x y;0 <= x, y <= 1.5;decimals(x) = 2;decimals(y) <= 2");
    for (text, is_legal) in [("1.50 1.5", true), ("0.00 1", true), ("1.51 1", false), ("0.00 0.001", false)] {
        assert_eq!(schema.read(text.as_bytes(), Sizes::Judge).is_ok(), is_legal, "{text}");
    }
    let input = schema.read(&b"1.20 1.20"[..], Sizes::Judge).unwrap();
    assert_eq!(schema.write(&input), "1.20 1.2\n");
}

#[test]
fn shrinking_keeps_the_promise() {
    shrinks_to("N;2 <= N <= 10^18;prime(N)", |n| n[0] > 90, "97\n", Minimal::Proved);
    let set = "Q;Q times: 1 x | 2 y;1 <= Q <= 999;1 <= x, y <= 10^9;adds(x);absent(x);removes(y)";
    let removes_a_large_one = |n: &[i64]| n[1..].chunks(2).any(|query| query[0] == 2 && query[1] >= 1000);
    shrinks_to(set, removes_a_large_one, "2\n1 1000\n2 1000\n", Minimal::Local);
}

#[test]
fn a_diff_gets_decimals_as_floats() {
    let folder = tempfile::tempdir().unwrap();
    let cents = Diff::new("cents", "price \n 0 <= price <= 100 \n decimals(price) = 2")
        .reference(|price: f64| (price * 100.0).round() as i64)
        .solver("truncating", |price: f64| (price * 100.0) as i64)
        .cases_in(folder.path());
    let said = complaint(|| cents.test());
    assert!(said.contains("the smallest possible:\n    0.29\n"), "{said}");
}

#[test]
fn a_validator_that_refuses_nearly_all_is_bred_for_and_shrunk_through() {
    fn is_nested(mut text: String) -> bool {
        while let Some(at) = ["()", "[]", "{}"].iter().find_map(|pair| text.find(pair)) {
            text.replace_range(at..at + 2, "");
        }
        text.is_empty()
    }
    fn is_deep(text: String) -> bool {
        let mut depth = 0;
        for bracket in text.chars() {
            depth += if "([{".contains(bracket) { 1 } else { -1 };
            if depth >= 8 {
                return true;
            }
        }
        false
    }
    let folder = tempfile::tempdir().unwrap();
    let nested = || {
        let diff = Diff::new("nested", "S[] in \"()[]{}\" \n 2 <= |S| <= 2000").examples(["([]){}\n"]);
        diff.assuming(is_nested).reference(is_deep).seed(1).in_process().cases_in(folder.path())
    };
    // This is red if too few inputs were run.
    nested().solver("right", is_deep).cases(3000).test();

    let told = complaint(|| nested().solver("shallow", |_: String| false).cases(15_000).test());
    let input = told.lines().map(str::trim).find(|line| line.starts_with(['(', '[', '{']));
    assert_eq!(input.map(str::len), Some(16), "{told}");
}
