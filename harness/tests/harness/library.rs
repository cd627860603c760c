//! The library as a user's crate calls it.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridiff_harness::Diff;
use gridiff_harness::diff::fuzz::{Fuzz, IntoFuzz};
use gridiff_harness::input::Random;

const ARRAY: &str = "N \n A[N] \n 1 <= N <= 1000 \n -10^9 <= A <= 10^9";

/// The message with which the work panics.
pub(crate) fn complaint<T>(work: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(work)).err().expect("it passed").downcast().unwrap()
}

fn maximum(folder: &Path) -> Diff<'static> {
    Diff::new("maximum", ARRAY)
        .reference(|_: usize, a: Vec<i64>| a.into_iter().max())
        .cases(300)
        .cases_in(folder)
}

fn from_zero(_: usize, a: Vec<i64>) -> i64 {
    a.into_iter().fold(0, i64::max)
}

fn by_sorting(text: &str) -> Option<i64> {
    let mut numbers: Vec<_> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    numbers.sort_unstable();
    numbers.pop()
}

fn mutant(target: &dyn Fuzz, bytes: &[u8], random: &mut Random) -> Vec<u8> {
    target.mutate(bytes, &|_, _| {}, random).unwrap()
}

pub(crate) fn only_file(folder: &Path, extension: &str) -> PathBuf {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == extension).collect();
    assert_eq!(paths.len(), 1, "{paths:?}");
    paths.remove(0)
}

#[test]
fn a_fault_is_shrunk_stored_and_replayed_first() {
    // A worker would not find the files that this test looks at, so all but the first call are made without one.
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let read = |extension| std::fs::read_to_string(only_file(folder, extension)).unwrap();
    let said = complaint(|| maximum(folder).solver("sorting", by_sorting).solver("zero", from_zero).test());
    assert!(
        said.starts_with("maximum: zero is wrong on this input, the smallest possible:\n    1\n    -1\n"),
        "{said}"
    );
    assert!(said.contains("which has:\n    N = 1\n    A = [-1]\n"), "{said}");
    assert_eq!([read("in"), read("ans")], ["1\n-1\n", "-1\n"]);
    assert!(read("snap").ends_with("---\ninput:\n1\n-1\n\nanswer:\n-1\n"));

    let wrong = maximum(folder).solver("zero", from_zero).cases(0);
    assert!(complaint(|| wrong.test()).contains("zero is wrong on a stored case"));
    assert!(complaint(|| wrong.prove_within(1, "A = 5")).contains("zero is wrong on a stored case"));
    maximum(folder).solver("sorting", by_sorting).test();

    // The two agree with each other, but no longer with the stored answer.
    let said = complaint(|| maximum(folder).reference(from_zero).solver("zero", from_zero).test());
    assert!(said.contains("the reference now says\n    0"), "{said}");
    std::fs::write(only_file(folder, "in"), "2\r\n-1\r\n").unwrap();
    assert!(
        complaint(|| maximum(folder).solver("sorting", by_sorting).test()).contains(".in: line 2, column 3")
    );
}

#[test]
fn a_panic_is_a_fault_and_the_references_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let fragile = |_: usize, a: Vec<i64>| a.iter().max().map(|&most| most + [0, 0][a.len() - 1]);
    let said = complaint(|| maximum(folder.path()).reference(fragile).solver("sorting", by_sorting).test());
    assert!(
        said.contains("the reference panics on") && folder.path().read_dir().unwrap().count() == 0,
        "{said}"
    );
    let said = complaint(|| maximum(folder.path()).solver("fragile", fragile).test());
    assert!(
        said.contains("fragile panics")
            && said.contains("    3\n    0 0 0\n")
            && said.contains("out of bounds"),
        "{said}"
    );
}

#[test]
fn a_proof_counts_its_inputs_and_never_skips_any() {
    let folder = tempfile::tempdir().unwrap();
    let right = maximum(folder.path()).solver("sorting", by_sorting);
    assert_eq!(right.prove_within(4, "0 <= A <= 2"), 3 + 9 + 27 + 81);
    assert!(complaint(|| right.prove(2)).contains("cannot all be run"));
    assert!(complaint(|| right.prove(0)).contains("no valid input"));
    let assuming = right.assuming(|_: usize, a: Vec<i64>| a.is_sorted());
    assert_eq!(assuming.prove_within(2, "0 <= A <= 2"), 3 + 6);
    assert!(
        complaint(|| maximum(folder.path()).solver("zero", from_zero).prove_within(2, "|A| <= 1"))
            .contains("    1\n    -1\n")
    );
}

#[test]
fn a_proof_within_fewer_symbols_runs_just_those() {
    let folder = tempfile::tempdir().unwrap();
    let seen = Mutex::new(Vec::new());
    let diff = Diff::new("length", "S[] in \"a-z\"\n1 <= |S| <= 9").cases_in(folder.path());
    let diff = diff.reference(|s: String| s.len()).solver("counting", |s: String| {
        seen.lock().unwrap().push(s.clone());
        s.chars().count()
    });
    assert_eq!(diff.prove_within(2, "S in \"xz\""), 6);
    let mut seen = seen.lock().unwrap().clone();
    seen.sort();
    assert_eq!(seen, ["x", "xx", "xz", "z", "zx", "zz"]);
    assert!(complaint(|| diff.prove_within(2, "S in \"A\"")).contains("`S` cannot be `A`"));
}

#[test]
fn closures_get_grids_strings_records_and_kinds_of_line() {
    let schema = "H W \n G[H][W] in \".#\" \n S[] in \"ab\" \n Q \n Q times: \"set\" i x | \"get\" i \n 1 <= H, W, Q, |S|, i, x <= 3";
    let rewritten = |h: usize,
                     w: u8,
                     grid: Vec<Vec<char>>,
                     word: String,
                     q: i32,
                     queries: Vec<(String, u64, Option<i64>)>| {
        let mut text = format!("{h} {w}\n");
        for row in grid {
            text += &format!("{}\n", String::from_iter(row));
        }
        text += &format!("{word}\n{q}\n");
        for (kind, i, x) in queries {
            text += &match x {
                Some(x) => format!("{kind} {i} {x}\n"),
                None => format!("{kind} {i}\n"),
            };
        }
        text
    };
    Diff::new("echo", schema)
        .reference(|text: &str| text.to_string())
        .solver("typed", rewritten)
        .cases(300)
        .test();
}

#[test]
fn a_misuse_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (diff, message) in [
        (maximum(folder.path()), "there is nothing to test"),
        (Diff::new("none", ARRAY).solver("zero", from_zero), "there is no reference"),
        (
            maximum(folder.path()).solver("short", |a: Vec<i64>| a[0]),
            "short cannot take the input: it needs 2 arguments, one for each of N, A",
        ),
        (
            maximum(folder.path()).solver("narrow", |_: u8, a: Vec<u32>| a.into_iter().max()),
            "in `A`, the number -1 is no `u32`",
        ),
        (
            maximum(folder.path()).solver("zero", from_zero).assuming(|_: &str| false),
            "no input within `max_size`",
        ),
    ] {
        assert!(complaint(|| diff.test()).contains(message), "{message}");
    }
    assert!(complaint(|| Diff::new("bad", "N \n A[M]")).starts_with("the schema of bad, line 2: `M`"));
}

#[test]
fn nested_results_keep_their_lines_unless_a_checker_accepts_them() {
    let folder = tempfile::tempdir().unwrap();
    let diff = Diff::new("groups", "N \n 1 <= N <= 3").cases(20).reference(|_: u8| vec![vec![1], vec![2, 3]]);
    let diff = diff.solver("regrouped", |_: u8| vec![vec![1, 2], vec![3]]).cases_in(folder.path());
    assert!(complaint(|| diff.test()).contains("expected:\n    1\n    2 3\ngot:\n    1 2\n    3\n"));
    diff.accepting(|_, expected, got| expected.len() == got.trim_end().len()).test();
}

#[test]
fn an_example_shows_a_bug_that_chance_would_not() {
    let folder = tempfile::tempdir().unwrap();
    let diff = || {
        let diff = Diff::new("magic", "N \n 0 <= N <= 10^18").cases(300).cases_in(folder.path());
        diff.reference(|_: u64| false).solver("magic", |n: u64| n == 31_415_926_535)
    };
    diff().test();
    assert!(complaint(|| diff().examples(["31415926535\n"]).test()).contains("    31415926535\n"));
    assert!(complaint(|| drop(diff().examples(["1", "-1"]))).starts_with("example 2 of magic, line 1"));
}

#[test]
fn the_mutator_makes_valid_inputs_of_every_magnitude_from_nothing() {
    let diff = Diff::new("tree", "N \n N - 1 times: u v \n 2 <= N <= 10^5 \n 1 <= u, v <= N \n tree(u, v)");
    let target = diff.max_size(500).into_fuzz();
    let mut random = Random::new(1);
    let mut bytes = b"not an input".to_vec();
    let mut magnitudes = BTreeSet::new();
    for _ in 0..500 {
        bytes = mutant(&*target, &bytes, &mut random);
        let numbers: Vec<usize> =
            str::from_utf8(&bytes).unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect();
        assert!(
            numbers.len() == 2 * numbers[0] - 1
                && (1..=numbers[0]).all(|vertex| numbers[1..].contains(&vertex))
        );
        magnitudes.insert(numbers[0].ilog2());
    }
    assert_eq!(Vec::from_iter(magnitudes), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_fuzzer_gets_the_stored_cases() {
    const STORED: &[u8] = b"31415926535\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("magic.in"), STORED).unwrap();
    let target = Diff::new("magic", "N \n 1 <= N <= 10^18").cases_in(folder.path()).into_fuzz();
    let mut random = Random::new(1);
    assert!((0..10_000).any(|_| mutant(&*target, b"", &mut random) == STORED));
}

fn numbers(name: &str, folder: &Path) -> Diff<'static> {
    Diff::new(name, "N \n 1 <= N <= 9").cases(50).cases_in(folder.join(name))
}

#[test]
fn results_of_one_type_are_compared_as_values() {
    let folder = tempfile::tempdir().unwrap();
    let diff = |name| numbers(name, folder.path());
    let none = diff("none").reference(|_: u8| Some(-1)).solver("s", |_: u8| None::<i32>);
    assert!(complaint(|| none.test()).contains("expected:\n    Some(-1)\ngot:\n    None\n"));
    assert!(complaint(|| none.prove(9)).contains("on a stored case"));
    assert_eq!(std::fs::read_to_string(only_file(&folder.path().join("none"), "ans")).unwrap(), "-1\n");
    for wrong in [
        diff("rows").reference(|_: u8| vec![vec![1], vec![]]).solver("s", |_: u8| vec![vec![1]]),
        diff("words").reference(|_: u8| vec!["a", "b"]).solver("s", |_: u8| vec!["a b"]),
        diff("fields").reference(|_: u8| vec!["a", ""]).solver("s", |_: u8| vec!["a"]),
        diff("blank").reference(|_: u8| ' ').solver("s", |_: u8| '\t'),
        diff("excused")
            .reference(|_: u8| Some(-1))
            .solver("s", |_: u8| None::<i32>)
            .accepting(|_, _, _| true),
    ] {
        assert!(complaint(|| wrong.test()).contains("s is wrong"));
    }
    diff("types").reference(|_: u8| -1).solver("s", |_: u8| None::<i32>).test();
    diff("text").reference(|_: u8| "a b\n").solver("s", |_: u8| "a  b").test();
    diff("zero").reference(|_: u8| vec![0.0]).solver("s", |_: u8| vec![-0.0]).test();
}

#[test]
fn a_schema_whose_values_cannot_all_be_made_is_refused() {
    for (schema, cause) in [
        ("a b \n 0 <= a, b < 2^64", "`a` stays between"),
        ("a \n 2^63 - 2 <= a <= 2^63 + 2", "`a` stays between"),
        ("S[] k \n S in \"ab\" \n 0 <= |S| <= 3 \n 1 <= k <= 2", "`|S|` is never 0"),
        ("H W \n G[H][W] in \"ab\" \n 0 <= H, W <= 3", "`H` is never 0"),
        ("S[] in \"a\\n\" \n 1 <= |S| <= 3", "cannot be a symbol"),
        ("a b c \n 1 <= a, b, c <= 10^9 \n a < b \n b < c \n c < a", "no value"),
    ] {
        let told = complaint(|| Diff::new("refused", schema));
        assert!(told.contains(cause), "{told}");
    }
    let _accepted = Diff::new("whole", "a \n -2^63 <= a < 2^63");
}

#[test]
fn an_empty_string_is_made_and_stored_where_the_schema_allows_one() {
    let folder = tempfile::tempdir().unwrap();
    let diff = || {
        Diff::new("empty", "S[] \n T[] \n S, T in \"ab\" \n 0 <= |S|, |T| <= 5")
            .reference(|s: String, t: String| 10 * s.len() + t.len())
            .cases_in(folder.path())
    };
    assert_eq!(diff().solver("s", |s: String, t: String| 10 * s.len() + t.len()).prove(1), 1 + 2 + 2);
    let wrong = diff().solver("s", |s: String, t: String| 10 * s.len().max(t.len().min(1)) + t.len());
    complaint(|| wrong.test());
    assert_eq!(std::fs::read_to_string(only_file(folder.path(), "in")).unwrap(), "\na\n");
    assert!(complaint(|| wrong.test()).contains("on a stored case"));
}

#[test]
fn sizes_climb_to_the_stated_limit() {
    let folder = tempfile::tempdir().unwrap();
    let longest = AtomicUsize::new(0);
    let diff = || {
        Diff::new("long", "S[] in \"a\" \n 1 <= |S| <= 5000")
            .reference(|s: String| s.len())
            .solver("s", |s: String| {
                longest.fetch_max(s.len(), Ordering::Relaxed);
                s.len()
            })
            .cases(100)
            .cases_in(folder.path())
    };
    diff().max_size(100).test();
    assert_eq!(longest.load(Ordering::Relaxed), 100);
    diff().test();
    assert_eq!(longest.load(Ordering::Relaxed), 5000);
    let target = Diff::new("long", "S[] in \"a\" \n 1 <= |S| <= 5000").into_fuzz();
    let mut random = Random::new(1);
    assert!((0..1_000_000).any(|_| mutant(&*target, b"a\n", &mut random).len() == 5001));
}

#[test]
fn a_rare_assumption_gets_its_count_or_a_red_test() {
    let folder = tempfile::tempdir().unwrap();
    let runs = AtomicUsize::new(0);
    let counting = |n: u64| {
        runs.fetch_add(1, Ordering::Relaxed);
        n
    };
    let diff = |schema| Diff::new("rare", schema).reference(|n: u64| n).cases(200).cases_in(folder.path());
    diff("N \n 1 <= N <= 10^9").assuming(|n: u64| n % 23 == 7).solver("s", counting).test();
    assert!(runs.into_inner() >= 200);
    let rare = diff("N \n 1 <= N <= 10^9").assuming(|n: u64| n % 50_021 == 777).solver("s", |n: u64| n);
    assert!(complaint(|| rare.test()).contains("inputs were run"));
    diff("N \n 1 <= N <= 1000").assuming(|n: u64| n == 777).solver("s", |n: u64| n).test();
}
