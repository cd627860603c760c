//! What an array or a number may be like, where no schema need be able to say so.

use std::collections::{BTreeMap, BTreeSet};

use gridiff_harness::input::property::is_prime;
use gridiff_harness::input::{Column, Datum};

/// It is tested on an input, which is not made to have it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    Odd,
    Even,
    Prime,
    PowerOfTwo,
    Square,
    Distinct,
    Sorted,
    /// No value is above the one before it.
    Descending,
    /// No value equals the one before it.
    UnequalNeighbours,
    Palindrome,
    /// Each bracket is closed by one of its own kind.
    Balanced,
    /// Each value that occurs does so equally often.
    EqualCounts,
    /// The values and those of the next name are the ends of edges that join all vertices up to the highest.
    Connected,
}

impl Trait {
    pub const ALL: [Self; 13] = [
        Self::Odd,
        Self::Even,
        Self::Prime,
        Self::PowerOfTwo,
        Self::Square,
        Self::Distinct,
        Self::Sorted,
        Self::Descending,
        Self::UnequalNeighbours,
        Self::Palindrome,
        Self::Balanced,
        Self::EqualCounts,
        Self::Connected,
    ];

    /// Whether each array of the column with this index has it.
    pub fn holds(self, columns: &[Column], index: usize) -> bool {
        let column = &columns[index];
        let next = columns.get(index + 1).filter(|next| next.list == column.list);
        column.arrays.iter().enumerate().all(|(place, values)| match self {
            Self::Odd => all_numbers(values, |number| number % 2 != 0),
            Self::Even => all_numbers(values, |number| number % 2 == 0),
            Self::Prime => all_numbers(values, is_prime),
            Self::PowerOfTwo => all_numbers(values, |number| number > 0 && number.count_ones() == 1),
            Self::Square => all_numbers(values, |number| number >= 0 && number.isqrt().pow(2) == number),
            Self::Distinct => values.iter().collect::<BTreeSet<_>>().len() == values.len(),
            Self::Sorted => values.is_sorted(),
            Self::Descending => values.iter().rev().is_sorted(),
            Self::UnequalNeighbours => values.windows(2).all(|pair| pair[0] != pair[1]),
            Self::Palindrome => values.iter().eq(values.iter().rev()),
            Self::Balanced => is_balanced(values),
            Self::EqualCounts => has_equal_counts(values),
            Self::Connected => {
                next.and_then(|next| next.arrays.get(place)).is_some_and(|ends| joins(values, ends))
            }
        })
    }
}

fn all_numbers(values: &[Datum], holds: fn(i64) -> bool) -> bool {
    values.iter().all(|value| matches!(*value, Datum::Number(number) if holds(number)))
}

fn is_balanced(values: &[Datum]) -> bool {
    let mut awaited = Vec::new();
    for value in values {
        match *value {
            Datum::Symbol("(") => awaited.push(")"),
            Datum::Symbol("[") => awaited.push("]"),
            Datum::Symbol("{") => awaited.push("}"),
            Datum::Symbol(symbol) if awaited.last() == Some(&symbol) => {
                awaited.pop();
            }
            _ => return false,
        }
    }
    awaited.is_empty()
}

fn has_equal_counts(values: &[Datum]) -> bool {
    let mut counts = BTreeMap::<_, usize>::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts.len() > 1 && counts.values().min() == counts.values().max()
}

fn joins(froms: &[Datum], tos: &[Datum]) -> bool {
    let mut neighbours = BTreeMap::<i64, Vec<i64>>::new();
    for edge in froms.iter().zip(tos) {
        let (&Datum::Number(from), &Datum::Number(to)) = edge else { return false };
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    let (Some(&first), Some(&last)) = (neighbours.keys().next(), neighbours.keys().next_back()) else {
        return false;
    };
    let mut pending = vec![first];
    let mut reached = 0;
    while let Some(vertex) = pending.pop() {
        if let Some(next) = neighbours.remove(&vertex) {
            reached += 1;
            pending.extend(next);
        }
    }
    (0..=1).contains(&first) && reached == last - first + 1
}
