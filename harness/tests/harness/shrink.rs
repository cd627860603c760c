use gridiff_harness::{Checker, Effort, Failure, Minimal, Outcome, Subject, Verdict, builtin};

use crate::{grid, puzzle};

/// Crashes on a blue tile, and is wrong on every other grid with more than one cell.
struct TwoBugs;

impl Subject for TwoBugs {
    fn run(&self, text: &str) -> Outcome {
        match text.split_once('\n').unwrap().1.contains('3') {
            true => Outcome::Failed(Failure::new(Verdict::Crash, "blue")),
            false => Outcome::Printed("0".into()),
        }
    }
}

#[test]
fn shrinking_does_not_slip_to_another_kind_of_fault() {
    let dream = puzzle("dream");
    let case = dream.case(grid(&dream, "3 3\n1 2 4\n0 3 4\n2 2 1\n").into());
    let shrunk = Checker::new(&dream, &TwoBugs).shrink(case, Effort::of_runs(1000)).unwrap();
    assert_eq!((shrunk.fault.case.text.as_str(), shrunk.minimal), ("1 3\n1 3 1\n", Minimal::Proved));
}

#[test]
fn a_passing_case_is_not_shrunk() {
    let dream = puzzle("dream");
    let case = dream.case(grid(&dream, "1 1\n1\n").into());
    assert!(Checker::new(&dream, &TwoBugs).shrink(case, Effort::of_runs(1000)).is_none());
}

#[test]
fn smallest_is_claimed_only_after_a_whole_enumeration() {
    struct WrongWhenLarge;
    impl Subject for WrongWhenLarge {
        fn run(&self, text: &str) -> Outcome {
            let is_large = text.split_once('\n').unwrap().1.len() >= 2 * 20;
            Outcome::Printed(
                (builtin("dream").unwrap().reference_answer(text) + i64::from(is_large)).to_string(),
            )
        }
    }
    let dream = puzzle("dream");
    let case = dream.case(grid(&dream, &format!("5 5\n{}", "1 2 1 4 1\n".repeat(5))).into());
    let shrunk = Checker::new(&dream, &WrongWhenLarge).shrink(case, Effort::of_runs(2000)).unwrap();
    assert_eq!((shrunk.fault.case.input.unwrap().cells(), shrunk.minimal), (20, Minimal::Local));
}
