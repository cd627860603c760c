use gridiff_harness::check::{Check, Expertise, Failure, Outcome, Puzzle, Subject, Tester, Verdict};
use gridiff_harness::input::Random;
use gridiff_harness::search::{Effort, Minimal};
use gridiff_puzzles::builtin;

use super::{case, puzzle};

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
    let case = case(&dream, "3 3\n1 2 4\n0 3 4\n2 2 1\n");
    let shrunk = Tester::new(&dream, &TwoBugs).shrink(case, Effort::of_runs(1000)).unwrap();
    assert_eq!((shrunk.fault.case.text.as_str(), shrunk.minimal), ("1 3\n1 3 1\n", Minimal::Proved));
}

#[test]
fn a_passing_case_is_not_shrunk() {
    let dream = puzzle("dream");
    let case = case(&dream, "1 1\n1\n");
    assert!(Tester::new(&dream, &TwoBugs).shrink(case, Effort::of_runs(1000)).is_none());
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
    let case = case(&dream, &format!("5 5\n{}", "1 2 1 4 1\n".repeat(5)));
    let shrunk = Tester::new(&dream, &WrongWhenLarge).shrink(case, Effort::of_runs(2000)).unwrap();
    assert_eq!((shrunk.fault.case.input.unwrap().cells(), shrunk.minimal), (20, Minimal::Local));
}

/// The cells of the mistake's smallest stored case, if enumeration shows that no grid has fewer.
fn proved_minimum(tester: Tester, puzzle: &Puzzle) -> Option<usize> {
    let smallest = puzzle
        .stored_cases()
        .into_iter()
        .find(|case| matches!(tester.check(case.clone()), Check::Fault(_)))?;
    let shrunk = tester.shrink(
        smallest.input.filter(|input| input.cells() <= 10).map(|input| puzzle.case(input))?,
        Effort::of_runs(400_000),
    )?;
    shrunk.fault.case.input.filter(|_| shrunk.minimal == Minimal::Proved).map(|input| input.cells())
}

#[test]
fn random_large_failures_shrink_to_the_proved_minimum() {
    const STARTS: usize = 10;
    let mut judged = 0;
    let mut reached_unaided = 0;
    for builtin in ["dream", "gravity"].map(|name| builtin(name).unwrap()) {
        // The stored cases hold these minimums, so the search is also measured without them.
        let puzzle = puzzle(builtin.name);
        let unaided = Puzzle { expertise: Expertise::default(), ..builtin.to_puzzle() };
        for mistake in builtin.mistakes {
            let subject = builtin.mistaken(mistake);
            let tester = Tester::new(&puzzle, subject.as_ref());
            let mut random = Random::new(6);
            let Some(minimum) = proved_minimum(tester, &puzzle) else { continue };
            let starts = (0..1500).filter_map(|_| {
                Some(puzzle.case(puzzle.generate(puzzle.styles()[0], (30, 30), &mut random)?))
            });
            let starts: Vec<_> = starts
                .filter(|start| matches!(tester.check(start.clone()), Check::Fault(_)))
                .take(STARTS)
                .collect();
            let reached = |puzzle| {
                let shrink = |(start, seed)| {
                    Tester::new(puzzle, subject.as_ref())
                        .shrink(start, Effort { seed, ..Effort::of_runs(10_000) })
                };
                let shrunk = starts.iter().cloned().zip(0..).filter_map(shrink);
                shrunk.filter(|shrunk| shrunk.fault.case.input.as_ref().unwrap().cells() == minimum).count()
            };
            let with = reached(&puzzle);
            let without = reached(&unaided);
            println!(
                "{}/{}: {minimum} cells in {with} of {} runs, unaided in {without}",
                builtin.name,
                mistake.name,
                starts.len()
            );
            assert!(10 * with >= 9 * starts.len(), "{}", mistake.name);
            judged += starts.len();
            reached_unaided += without;
        }
    }
    assert!(judged >= 20 * STARTS && 10 * reached_unaided >= 9 * judged, "{reached_unaided} of {judged}");
}
