//! Work without a bug, on which fuzzers' rates are compared. Sorting is so little work that it shows all overhead.

use std::collections::BTreeSet;

use crate::sets::{Op, RoaringBitmap};

/// Every input has this many elements, in every tool.
pub const LEN: usize = 32;

pub fn sorted(numbers: &[i32]) -> Vec<i32> {
    let mut numbers = numbers.to_vec();
    numbers.sort_unstable();
    numbers
}

pub fn naive_sorted(numbers: &[i32]) -> Vec<i32> {
    let mut sorted = Vec::new();
    for &number in numbers {
        sorted.insert(sorted.partition_point(|&other| other < number), number);
    }
    sorted
}

pub use strsim::osa_distance as distance;

pub use crate::texts::naive_rdamerau as naive_distance;

/// Inserts or removes each range, and returns the set's size after each.
pub fn sizes(ops: &[Op]) -> Vec<u64> {
    let mut bitmap = RoaringBitmap::new();
    let step = |&(kind, start, len): &Op| {
        _ = if kind == 0 {
            bitmap.insert_range(start..start + len)
        } else {
            bitmap.remove_range(start..start + len)
        };
        bitmap.len()
    };
    ops.iter().map(step).collect()
}

pub fn naive_sizes(ops: &[Op]) -> Vec<u64> {
    let mut set = BTreeSet::new();
    let step = |&(kind, start, len): &Op| {
        for member in start..start + len {
            _ = if kind == 0 { set.insert(member) } else { set.remove(&member) };
        }
        set.len() as u64
    };
    ops.iter().map(step).collect()
}
