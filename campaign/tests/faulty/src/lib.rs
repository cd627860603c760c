//! The largest sum of a window. The variable `BUGS` names the bugs that are switched on.

use std::cell::Cell;
use std::hint::black_box;
use std::sync::LazyLock;

fn has(bug: &str) -> bool {
    static BUGS: LazyLock<String> = LazyLock::new(|| std::env::var("BUGS").unwrap_or_default());
    BUGS.split(',').any(|named| named == bug)
}

fn descend(depth: u64) -> u64 {
    if depth == u64::MAX {
        return 0;
    }
    black_box(descend(depth + 1)) + 1
}

pub fn naive(numbers: &[i64]) -> i64 {
    let mut best = i64::MIN;
    for start in 0..numbers.len() {
        let mut sum = 0;
        for number in &numbers[start..] {
            sum += number;
            best = best.max(sum);
        }
    }
    best
}

pub fn linear(numbers: &[i64]) -> i64 {
    thread_local!(static LAST_LEN: Cell<usize> = const { Cell::new(0) });
    misbehave(numbers);
    let mut best = if has("zero") { 0 } else { i64::MIN };
    let mut sum = 0;
    for &number in numbers.iter().take(if has("long") { 40 } else { usize::MAX }) {
        if !(has("magic") && number == 77) {
            sum = sum.max(0) + number;
            best = best.max(sum);
        }
    }
    let last_len = LAST_LEN.replace(numbers.len());
    best + i64::from(has("stale") && last_len > numbers.len() + 3)
}

fn misbehave(numbers: &[i64]) {
    if numbers.len() < 5 || numbers[4] != numbers[3] + 1 {
        return;
    }
    assert!(!has("panic"));
    while has("hang") {
        black_box(());
    }
    if has("overflow") {
        descend(0);
    }
    if has("bad-access") {
        let copy = Box::<[i64]>::from(numbers);
        // SAFETY: none. This is the bug.
        black_box(unsafe { *black_box(copy.as_ptr()).add(copy.len()) });
    }
}
