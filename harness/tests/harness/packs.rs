//! Which tests a pack keeps.

use std::sync::atomic::AtomicBool;

use gridiff_harness::check::{Case, InProcess, Outcome, Puzzle};
use gridiff_harness::search::Selection;

static NEVER: AtomicBool = AtomicBool::new(false);

fn puzzle() -> Puzzle<'static> {
    let echo = InProcess(|text: &str| Outcome::Printed(text.into()));
    Puzzle::new("echo", "N\n1 <= N <= 1000000".parse().unwrap(), Box::new(echo))
}

fn case(number: usize) -> Case {
    Case { text: format!("{number}\n"), input: None }
}

fn purposes_of<'a>(selection: &'a Selection, number: usize) -> Vec<&'a str> {
    let tests = selection.tests.iter().filter(|test| test.case.text == case(number).text);
    tests.map(|test| test.purpose.as_str()).collect()
}

#[test]
fn samples_and_killers_are_kept_however_many_there_are() {
    let puzzle = puzzle();
    let mut selection = Selection::start(&puzzle, None, 1, &NEVER).unwrap();
    for number in 5000..5050 {
        selection.add("sample", case(number)).unwrap();
    }
    selection.add("found", case(7777)).unwrap();
    selection.fill().unwrap();
    for number in 5000..5050 {
        assert_eq!(purposes_of(&selection, number), ["sample"], "{number}");
    }
    assert_eq!(purposes_of(&selection, 7777), ["found"]);
    assert!(selection.tests.iter().all(|test| test.purpose != "random"));
}

#[test]
fn two_full_size_tests_are_constant() {
    let schema = "N K\nA[N]\n1 <= N <= 4\n-90 <= A, K <= 90".parse().unwrap();
    let puzzle = Puzzle::new("constant", schema, Box::new(InProcess(|_: &str| Outcome::answer(0))));
    let selection = Selection::start(&puzzle, None, 1, &NEVER).unwrap();
    let text_of = |purpose| &selection.tests.iter().find(|test| test.purpose == purpose).unwrap().case.text;
    assert_eq!(text_of("full-highest"), "4 90\n90 90 90 90\n");
    assert_eq!(text_of("full-zeros"), "4 0\n0 0 0 0\n");
}

#[test]
fn many_samples_crowd_out_no_extreme() {
    let mut puzzle = puzzle();
    puzzle.expertise.samples = (5000..5050).map(case).collect();
    let selection = Selection::start(&puzzle, None, 1, &NEVER).unwrap();
    assert_eq!(purposes_of(&selection, 1), ["smallest"]);
}

#[test]
fn a_sample_that_is_a_test_already_becomes_a_sample() {
    let puzzle = puzzle();
    let mut selection = Selection::start(&puzzle, None, 1, &NEVER).unwrap();
    assert_eq!(purposes_of(&selection, 1), ["smallest"]);
    selection.add("sample", case(1)).unwrap();
    assert_eq!(purposes_of(&selection, 1), ["sample"]);
    selection.add("found", case(1)).unwrap();
    assert_eq!(purposes_of(&selection, 1), ["sample"]);
}
