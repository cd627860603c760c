use std::time::Duration;

use faulty::{linear, naive};
use gridiff_harness::{Comparison, Diff};

const LIMIT: Duration = Duration::from_secs(1);

pub fn schema() -> Diff<'static> {
    Diff::new("window", "N \n A[N] \n 1 <= N <= 100 \n -1000 <= A <= 1000")
        .reference(|_: usize, numbers: Vec<i64>| naive(&numbers))
        .solver("linear", |_: usize, numbers: Vec<i64>| linear(&numbers))
        .time_limit(LIMIT)
}

pub fn values() -> Diff<'static, impl Comparison> {
    Diff::drawn("values", |draw| draw.list(1..=100, |draw| draw.int(-1000..=1000)))
        .reference(|numbers| naive(numbers))
        .solver("linear", |numbers| linear(numbers))
        .time_limit(LIMIT)
}

#[test]
fn of_schema() {
    schema().test();
}

#[test]
fn of_values() {
    values().test();
}
