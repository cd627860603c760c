//! `Diff`s of Rust's own values.

use std::collections::{BTreeSet, HashMap};

use gridiff_harness::{Diff, Draw};

use crate::library::{complaint, only_file};

#[test]
fn a_case_of_values_is_readable_and_notices_when_its_generator_changes() {
    let folder = tempfile::tempdir().unwrap();
    let diff = |alphabet: &'static str, is_fixed: bool| {
        Diff::drawn("prefix", move |draw| (draw.text(alphabet, ..), draw.int(0..100)))
            .reference(|(text, count)| text.chars().take(*count).collect::<Vec<_>>())
            .solver("bytes", move |(text, count)| {
                let most = if is_fixed { usize::MAX } else { *count };
                text.char_indices()
                    .take_while(|&(at, _)| at < most)
                    .take(*count)
                    .map(|(_, letter)| letter)
                    .collect()
            })
            .cases(500)
            .cases_in(folder.path())
    };
    let said = complaint(|| diff("aé", false).test());
    assert!(
        said.contains("    input.0 = \"éa\"\n    input.1 = 2\nexpected:\n    ['é', 'a']\ngot:\n    ['é']\n"),
        "{said}"
    );
    assert!(said.contains("first difference, at line 1, column 5"), "{said}");
    diff("aé", true).test();
    assert!(complaint(|| diff("aü", true).test()).contains("line 4: the type or its generator has changed"));

    let path = only_file(folder.path(), "in");
    let saved = format!("\u{feff}{}", std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    std::fs::write(&path, saved).unwrap();
    assert!(complaint(|| diff("aé", false).test()).contains("on a stored case"));
}

#[test]
fn results_are_compared_by_their_own_equality() {
    #[derive(Debug)]
    struct Ratio(u32, u32);
    impl PartialEq for Ratio {
        fn eq(&self, other: &Self) -> bool {
            self.0 * other.1 == other.0 * self.1
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let diff =
        || Diff::of::<u8>("half").reference(|&n| Ratio(n.into(), 2)).cases(200).cases_in(folder.path());
    diff().solver("doubled", |&n| Ratio(2 * u32::from(n), 4)).test();
    assert!(
        complaint(|| diff().solver("rounded", |&n| Ratio(u32::from(n) / 2, 1)).test())
            .contains("input = 1\n")
    );
}

#[test]
fn a_hash_maps_order_changes_no_stored_answer() {
    let folder = tempfile::tempdir().unwrap();
    let count = |bytes: &Vec<u8>| bytes.iter().map(|&byte| (byte, ())).collect::<HashMap<_, _>>();
    let diff =
        || Diff::of::<Vec<u8>>("distinct").reference(count).max_size(40).cases(300).cases_in(folder.path());
    complaint(|| diff().solver("few", |bytes| count(bytes).into_iter().take(7).collect()).test());
    diff().solver("all", count).test();
}

#[test]
fn floats_get_their_tolerance_and_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let diff = |name| {
        Diff::drawn(name, |draw| draw.list(..30, |draw| draw.float(0.0..=10.0)))
            .reference(|a| (a.len(), a.iter().sum::<f64>() / a.len() as f64))
            .cases(500)
            .cases_in(folder.path().join(name))
    };
    let backward = |a: &Vec<f64>| (a.len(), a.iter().rev().sum::<f64>() / a.len() as f64);
    complaint(|| diff("exact").solver("backward", backward).test());
    diff("close").tolerance(1e-12).solver("backward", backward).test();
    let narrow = |a: &Vec<f64>| (a.len(), f64::from(backward(a).1 as f32));
    complaint(|| diff("narrow").tolerance(1e-12).solver("narrow", narrow).test());

    let third = Diff::new("third", "N \n 1 <= N <= 10^18").reference(|n: u64| n as f64 / 3.0).cases(300);
    third.solver("product", |n: u64| n as f64 * (1.0 / 3.0)).tolerance(1e-12).cases_in(folder.path()).test();
}

#[test]
fn an_invariant_needs_no_reference() {
    let folder = tempfile::tempdir().unwrap();
    let diff = Diff::of::<String>("case").cases_in(folder.path());
    let diff = diff.invariant("upper case keeps the length", |text| {
        text.to_uppercase().chars().count() == text.chars().count()
    });
    let said = complaint(|| diff.test());
    assert!(
        said.contains("upper case keeps the length does not hold") && said.contains("input = \"ß\"\n"),
        "{said}"
    );
}

#[derive(Debug)]
enum Op {
    Insert(u8),
    Remove(u8),
    Len,
}

fn operations(draw: &mut Draw) -> Vec<Op> {
    draw.list(.., |draw| match draw.variant(3) {
        0 => Op::Insert(draw.any()),
        1 => Op::Remove(draw.any()),
        _ => Op::Len,
    })
}

#[test]
fn operations_are_compared_after_each_step() {
    let folder = tempfile::tempdir().unwrap();
    let diff = Diff::drawn("set", operations).cases_in(folder.path()).model(
        |()| BTreeSet::new(),
        |set, op| match op {
            Op::Insert(key) => usize::from(set.insert(*key)),
            Op::Remove(key) => usize::from(set.remove(key)),
            Op::Len => set.len(),
        },
    );
    let diff = diff.stateful(
        "tombstones",
        |()| (BTreeSet::new(), 0),
        |(set, len), op| match op {
            Op::Insert(key) => {
                *len += usize::from(!set.contains(key));
                usize::from(set.insert(*key))
            }
            Op::Remove(key) => usize::from(set.remove(key)),
            Op::Len => *len,
        },
    );
    let said = complaint(|| diff.test());
    assert!(said.contains("tombstones is wrong at step 3 (Len) on"), "{said}");
    assert!(said.contains("input = [Insert(0), Remove(0), Len]\nexpected:\n    0\ngot:\n    1\n"), "{said}");
}

#[test]
fn a_second_reference_answers_large_inputs_and_is_checked_on_small_ones() {
    let folder = tempfile::tempdir().unwrap();
    let diff = |name| {
        let naive = |a: &Vec<bool>| {
            assert!(a.len() <= 10, "this takes too long");
            a.len()
        };
        Diff::of::<Vec<bool>>(name)
            .reference(naive)
            .max_size(400)
            .cases(300)
            .cases_in(folder.path().join(name))
    };
    let narrow =
        diff("narrow").second_reference(10, Vec::len).solver("narrow", |a| usize::from(a.len() as u8));
    assert!(complaint(|| narrow.test()).contains("expected:\n    256\ngot:\n    0\n"));
    let careless = diff("careless").second_reference(10, |a| a.len().max(1)).solver("right", Vec::len);
    assert!(complaint(|| careless.test()).contains("the second reference is wrong"));
}

#[test]
fn a_schema_gives_its_values_to_typed_closures() {
    let folder = tempfile::tempdir().unwrap();
    let schema =
        || Diff::new("pairs", "N \n N times: l r \n 1 <= N <= 9 \n 1 <= l <= r <= 9").cases_in(folder.path());
    let said = complaint(|| schema().values::<(usize, Vec<char>)>().invariant("any", |_| true).test());
    assert!(said.contains("the values are N, (l, r), and a list of 2 values is no `char`"), "{said}");
    let diff = schema()
        .values::<(usize, Vec<(u8, u8)>)>()
        .reference(|(_, pairs)| BTreeSet::from_iter(pairs.clone()));
    let diff = diff.solver("first", |(_, pairs)| BTreeSet::from([pairs[0]]));
    assert_eq!(diff.prove(1), 45);
    assert!(complaint(|| diff.test()).contains("(l, r) = [[1, 1], [1, 2]]"));
}

#[test]
fn a_users_generator_reaches_what_a_schema_seldom_makes() {
    let folder = tempfile::tempdir().unwrap();
    let diff = |generate: fn(&mut Draw) -> String| {
        Diff::new("cubes", "N \n 10^12 <= N <= 10^18")
            .assuming(|n: u64| ((n as f64).cbrt().round() as u64).pow(3) == n)
            .reference(|n: u64| n.is_multiple_of(7))
            .solver("never", |_: u64| false)
            .generator(generate)
            .cases_in(folder.path())
    };
    assert!(
        complaint(|| diff(|_| "5".into()).test()).contains("the generator's input does not obey the schema")
    );
    let cubes = diff(|draw| draw.int(10_000..=1_000_000u64).pow(3).to_string());
    assert!(complaint(|| cubes.test()).contains("never is wrong"));
}
