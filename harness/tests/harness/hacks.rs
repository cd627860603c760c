//! Faults that only an input which is aimed at the program shows.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use gridiff_harness::check::{Failure, InProcess, Outcome, Puzzle, Signature, Verdict};
use gridiff_harness::search::{Clues, Finding, HashTable, Hunt};

type Solve = fn(&str) -> i64;

const CASES: u64 = 3000;

fn puzzle(schema: &str, reference: Solve) -> Puzzle<'static> {
    let reference = InProcess(move |text: &str| Outcome::answer(reference(text)));
    Puzzle::new("hack", schema.parse().unwrap(), Box::new(reference))
}

/// The finding of a hunt that knows these constants. One that does not must find nothing.
fn found_only_with(constants: &[u64], puzzle: &Puzzle, solve: Solve) -> Finding {
    let subject = InProcess(|text: &str| Outcome::answer(solve(text)));
    let mut hunt = Hunt::new(puzzle, &subject, CASES);
    hunt.hints = true;
    assert!(hunt.run().findings.is_empty(), "chance is enough");
    hunt.clues.constants = constants.into();
    hunt.run().findings.pop().expect("a finding")
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

const ARRAY: &str = "N \n A[N] \n 1 <= N <= 5000 \n 1 <= A <= 1000000000";

fn sum(text: &str) -> i64 {
    numbers(text)[1..].iter().sum()
}

#[test]
fn a_constant_s_neighbour_becomes_a_value() {
    let solve = |text: &str| sum(text) + i64::from(numbers(text)[1..].contains(&76_543_211));
    let finding = found_only_with(&[7, 76_543_210], &puzzle(ARRAY, sum), solve);
    assert_eq!(finding.fault.case.text, "1\n76543211\n");
}

#[test]
fn a_count_of_pairs_overflows_on_a_full_array_of_zeros() {
    let schema = "N K \n A[N] \n 1 <= N <= 5000 \n -1000000000 <= A, K <= 1000000000";
    let pairs_that_sum_to_k = |text: &str| {
        let numbers = numbers(text);
        let mut seen = HashMap::new();
        let mut pairs = 0;
        for &value in &numbers[2..] {
            pairs += seen.get(&(numbers[1] - value)).unwrap_or(&0);
            *seen.entry(value).or_insert(0) += 1;
        }
        pairs
    };
    let puzzle = puzzle(schema, pairs_that_sum_to_k);
    let subject = InProcess(|text: &str| Outcome::answer(pairs_that_sum_to_k(text) % 10_000_000));
    assert_eq!(Hunt::new(&puzzle, &subject, CASES / 4).run().findings.len(), 1);
}

#[test]
fn a_modulus_becomes_the_sum_of_two_values() {
    let solve = |text: &str| if sum(text) == 1_000_000_007 { 0 } else { sum(text) };
    let finding = found_only_with(&[1_000_000_007], &puzzle(ARRAY, sum), solve);
    assert_eq!(sum(&finding.fault.case.text), 1_000_000_007);
}

#[test]
fn a_constant_becomes_a_length() {
    let solve = |text: &str| sum(text) + i64::from(numbers(text)[0] == 137);
    let finding = found_only_with(&[137], &puzzle(ARRAY, sum), solve);
    assert_eq!(numbers(&finding.fault.case.text)[0], 137);
}

fn hash(text: &[u8], base: u128, modulus: u128) -> u128 {
    text.iter().fold(0, |hash, &letter| (hash * base + u128::from(letter)) % modulus)
}

fn lines(text: &str) -> impl Iterator<Item = &[u8]> {
    text.lines().map(str::as_bytes)
}

const WORDS: &str = "N \n N times: S[] in \"a-z\" \n 1 <= N <= 10 \n 1 <= |S| <= 2000";

fn different_words(text: &str) -> i64 {
    lines(text).skip(1).collect::<HashSet<_>>().len() as i64
}

#[test]
fn two_words_collide_under_a_double_hash_and_the_hint_names_it() {
    let solve = |text: &str| {
        let both = |word| (hash(word, 131, 1_000_000_007), hash(word, 137, 998_244_353));
        lines(text).skip(1).map(both).collect::<HashSet<_>>().len() as i64
    };
    let constants = [2005, 131, 137, 1_000_000_007, 998_244_353, 1];
    let puzzle = puzzle(WORDS, different_words);
    let subject = InProcess(|text: &str| Outcome::answer(solve(text)));
    for seed in 2..6 {
        let mut hunt = Hunt::new(&puzzle, &subject, CASES);
        hunt.seed = seed;
        hunt.clues.constants = constants.into();
        assert_eq!(hunt.run().findings.len(), 1, "seed {seed}");
    }
    let hint = found_only_with(&constants, &puzzle, solve).hint.unwrap();
    assert!(
        hint.contains("base 131 modulo 1000000007") && hint.contains("base 137 modulo 998244353"),
        "{hint}"
    );
}

#[test]
fn a_word_passes_for_a_palindrome() {
    fn both_ways(text: &str) -> [Vec<u8>; 2] {
        [text.trim().bytes().collect(), text.trim().bytes().rev().collect()]
    }
    let is_palindrome = |text: &str| {
        let [forward, backward] = both_ways(text);
        i64::from(forward == backward)
    };
    let solve = |text: &str| {
        let [forward, backward] = both_ways(text).map(|word| hash(&word, 29, (1 << 61) - 1));
        i64::from(forward == backward)
    };
    let puzzle = puzzle("S[] in \"a-z\" \n 1 <= |S| <= 100", is_palindrome);
    assert!(found_only_with(&[29, (1 << 61) - 1], &puzzle, solve).hint.is_some());
}

#[test]
fn a_constant_may_be_a_size_that_can_be_negative() {
    let puzzle = puzzle("N \n A[N + 10] \n -9 <= N <= 7 \n 0 <= A <= 9", |_| 0);
    let mut hunt = Hunt::new(&puzzle, &*puzzle.reference, CASES);
    hunt.clues.constants = vec![5];
    assert!(hunt.run().findings.is_empty());
}

#[test]
fn a_bug_that_only_different_arrays_show_is_not_called_a_collision() {
    fn common_prefix(text: &str) -> i64 {
        let numbers = numbers(text);
        let (one, other) = numbers[1..].split_at(numbers[0] as usize);
        one.iter().zip(other).take_while(|(left, right)| left == right).count() as i64
    }
    let puzzle = puzzle("N \n A[N] \n B[N] \n 2 <= N <= 50 \n 0 <= A, B <= 100", common_prefix);
    let subject = InProcess(|text: &str| {
        Outcome::answer(if common_prefix(text) == 0 { -2 } else { common_prefix(text) })
    });
    let mut hunt = Hunt::new(&puzzle, &subject, CASES);
    hunt.hints = true;
    hunt.clues.constants = vec![1, 2];
    let hint = hunt.run().findings.pop().unwrap().hint;
    assert!(!hint.unwrap_or_default().contains("hash"));
}

/// The findings of a hunt whose one large input is an attack on a table, on which the subject crashes.
fn crashes_beside(reference_failure: Failure, max_size: usize) -> Vec<Finding> {
    let on_long_input = |failure: Failure| {
        InProcess(
            move |text: &str| {
                if text.len() > 9000 { Outcome::Failed(failure.clone()) } else { Outcome::answer(0) }
            },
        )
    };
    let schema = "N M \n A[N] \n B[M] \n 1 <= N, M <= 3000 \n 0 <= A, B <= 1000000000".parse().unwrap();
    let puzzle = Puzzle::new("hack", schema, Box::new(on_long_input(reference_failure)));
    let subject = on_long_input(Failure::new(Verdict::Crash, ""));
    let mut hunt = Hunt::new(&puzzle, &subject, 1);
    hunt.max_size = max_size;
    hunt.time = Some(Duration::from_secs(2));
    hunt.clues.tables = vec![HashTable::PythonDict];
    hunt.run().findings
}

#[test]
fn a_fault_needs_no_answer_unless_the_reference_refuses_its_input() {
    let too_slow = Failure::new(Verdict::Timeout, "");
    assert_eq!(crashes_beside(too_slow.clone(), usize::MAX)[0].fault.expected, None);
    assert!(crashes_beside(too_slow, 3000).is_empty());
    let crash = |signature| Failure::new(Verdict::Crash, "").signed(signature);
    assert_eq!(crashes_beside(crash(Signature::Signal(11)), usize::MAX).len(), 1);
    assert!(crashes_beside(crash(Signature::Named("AssertionError".into())), usize::MAX).is_empty());
}

#[test]
fn another_bug_of_a_program_with_a_hash_is_not_called_a_collision() {
    let puzzle = puzzle(ARRAY, sum);
    let subject = InProcess(|text: &str| Outcome::answer(sum(text) + i64::from(numbers(text)[0] > 3)));
    let mut hunt = Hunt::new(&puzzle, &subject, CASES);
    hunt.hints = true;
    hunt.clues.constants = vec![2, 10, 1_000_000_007];
    let hint = hunt.run().findings.pop().unwrap().hint;
    assert!(!hint.unwrap_or_default().contains("hash"));
}

#[test]
fn a_table_is_blamed_only_if_the_twin_of_its_keys_is_in_time() {
    let hint_on = |is_slow: fn(&[i64]) -> bool| {
        let puzzle = puzzle("N \n A[N] \n 1 <= N <= 3000 \n 0 <= A <= 1000000000", |_| 0);
        let subject = InProcess(|text: &str| {
            if is_slow(&numbers(text)[1..]) {
                Outcome::Failed(Failure::new(Verdict::Timeout, ""))
            } else {
                Outcome::answer(0)
            }
        });
        let mut hunt = Hunt::new(&puzzle, &subject, 1);
        hunt.clues = Clues { constants: vec![], tables: vec![HashTable::Unordered] };
        hunt.run().findings.pop().expect("a finding").hint
    };
    let share_a_bucket = |keys: &[i64]| keys.iter().filter(|&key| key % 2357 == 0 && *key > 0).count() > 2;
    assert!(hint_on(share_a_bucket).unwrap().contains("unordered_map"));
    assert_eq!(hint_on(|keys| keys.len() > 2), None);
}
