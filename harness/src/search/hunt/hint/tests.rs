//! Each hint on a program that has its bug, and on one whose bug only looks like it.

use crate::check::subject::InProcess;
use crate::check::{Outcome, Puzzle};
use crate::search::hunt::Hunt;

const ARRAY: &str = "N\nA[N]\n1 <= N <= 60\n0 <= A <= 1000000000";
const DIGITS: &str = "N\nA[N]\n1 <= N <= 60\n0 <= A <= 99";
const GRID: &str = "H W\nG[H][W]\n1 <= H, W <= 12\n0 <= G <= 9";

/// The programs get all numbers of the input.
fn hint<R: ToString, W: ToString>(schema: &str, right: fn(&[i64]) -> R, wrong: fn(&[i64]) -> W) -> String {
    let numbers = |text: &str| text.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<_>>();
    let reference = InProcess(move |text: &str| Outcome::Printed(right(&numbers(text)).to_string()));
    let subject = InProcess(move |text: &str| Outcome::Printed(wrong(&numbers(text)).to_string()));
    let puzzle = Puzzle::new("test", schema.parse().unwrap(), Box::new(reference));
    let mut report = Hunt { hints: true, ..Hunt::new(&puzzle, &subject, 1000) }.run();
    report.findings.remove(0).hint.unwrap_or_default()
}

fn sum(input: &[i64]) -> i64 {
    input[1..].iter().sum()
}

fn first_even(input: &[i64]) -> Option<i64> {
    input[1..].iter().copied().find(|value| value % 2 == 0)
}

#[test]
fn an_overflow_is_named_with_its_width() {
    assert!(hint(ARRAY, sum, |input| sum(input) as i32).contains("wrapped to 32 bits"));
    assert!(hint(ARRAY, sum, |input| sum(input) as i16).contains("wrapped to 16 bits"));
    assert!(hint(DIGITS, sum, |input| sum(input) as u8).contains("wrapped to 8 bits"));
    assert_eq!(hint(DIGITS, sum, |input| sum(input).min(255)), "");
    assert_eq!(hint(DIGITS, |input| format!("{:03}", sum(input)), sum), "");
    assert_eq!(hint(DIGITS, sum, |input| format!("[{}]", sum(input))), "");
}

#[test]
fn a_constant_is_named_only_if_minus_one_is_never_printed() {
    let right = |input: &[i64]| first_even(input).unwrap_or(-1);
    assert!(
        hint(DIGITS, right, |input| first_even(input).unwrap_or(1_000_000_000))
            .contains("1000000000 where -1")
    );
    assert_eq!(hint(DIGITS, right, |input| first_even(input).unwrap_or(-(input[0] % 2))), "");
}

#[test]
fn off_by_one_means_always() {
    assert!(hint(DIGITS, sum, |input| sum(input) - 1).contains("1 less than"));
    assert_eq!(hint(DIGITS, sum, |input| sum(input) + input[1] % 2), "");
}

#[test]
fn further_lines_are_named_only_around_a_right_answer() {
    assert!(
        hint(DIGITS, sum, |input| format!("n = {}\n{}", input[0], sum(input))).contains("among other lines")
    );
    assert_eq!(hint(DIGITS, sum, |input| format!("n = {}\n{}", input[0], input[1])), "");
}

#[test]
fn sides_are_mixed_up_only_if_oblong_grids_of_all_kinds_fail() {
    fn first_row(input: &[i64]) -> i64 {
        input[2..].iter().take(input[1] as usize).sum()
    }
    let swapped = |input: &[i64]| input[2..].iter().take(input[0] as usize).sum::<i64>();
    assert!(hint(GRID, first_row, swapped).contains("Rows and columns may be mixed up"));
    assert_eq!(hint(GRID, first_row, |input| first_row(input) + 2 * ((input[0] + input[1]) % 2)), "");
    assert_eq!(
        hint(GRID, first_row, |input| first_row(input) + 2 * i64::from(input[0] == 1 && input[1] > 1)),
        ""
    );
}

#[test]
fn a_missing_reset_is_told_from_stopping_early() {
    const CASES_OF_ARRAYS: &str = "T\nT times:\n  N\n  A[N]\n1 <= T <= 9\n1 <= N <= 1\n1 <= A <= 99";
    fn lines(values: impl Iterator<Item = i64>) -> String {
        values.map(|value| format!("{value}\n")).collect()
    }
    fn values(input: &[i64]) -> impl Iterator<Item = i64> {
        input[2..].iter().step_by(2).copied()
    }
    let right = |input: &[i64]| lines(values(input));
    let summing = |input: &[i64]| lines((1..=input[0] as usize).map(|cases| values(input).take(cases).sum()));
    assert!(hint(CASES_OF_ARRAYS, right, summing).contains("not reset"));
    assert_eq!(hint(CASES_OF_ARRAYS, right, |input| lines(values(input).take(1))), "");
}

#[test]
fn a_threshold_is_named_only_if_all_beyond_it_fails() {
    let hinted = hint(DIGITS, sum, |input| if input[0] > 20 { -7 } else { sum(input) });
    assert!(hinted.contains("N up to 20") && hinted.contains("N from 21 on"), "{hinted}");
    assert_eq!(hint(DIGITS, sum, |input| if (21..45).contains(&input[0]) { -7 } else { sum(input) }), "");
}
