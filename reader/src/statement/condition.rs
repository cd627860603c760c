//! When an input keeps a promise that the schema lacks, so that the promise is no doubt about that input.

use std::collections::BTreeSet;

use gridiff_harness::input::{Column, Datum};
use serde::{Deserialize, Serialize};

use super::traits::Trait;

/// docs/puzzle-files.md has the forms that these take in a file.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// The values of this name have the trait.
    Is(String, Trait),
    /// Each array of this name has each of these values.
    Has(String, Vec<String>),
    /// No value comes twice among all these names.
    Apart(Vec<String>),
    /// Each value of this name is from the first number to the second.
    Between(String, i64, i64),
    /// Each string of this name has a length from the first number to the second, and only these symbols.
    Spelled(String, usize, usize, String),
    /// No array has more than one value.
    Single,
    /// No number is further from 0, and no array is longer.
    EachUpTo(u64),
    /// The same for all numbers and lengths added up, and the answer is far below it.
    TotalUpTo(u64),
    /// No line is of this kind.
    NoKind(String),
    /// The input has no value of this name.
    No(String),
}

fn magnitude(value: &Datum) -> u64 {
    match *value {
        Datum::Number(number) => number.unsigned_abs(),
        _ => 0,
    }
}

fn is_written_as(value: &Datum, text: &str) -> bool {
    match *value {
        Datum::Number(number) => text.parse() == Ok(number),
        Datum::Symbol(symbol) => symbol == text,
        _ => false,
    }
}

impl Condition {
    pub(crate) fn holds(&self, columns: &[Column], answer: &str) -> bool {
        let arrays = || columns.iter().flat_map(|column| &column.arrays);
        let named = |name: &str| columns.iter().position(|column| column.name == name);
        match self {
            Self::Is(name, wanted) => named(name).is_some_and(|index| wanted.holds(columns, index)),
            Self::Has(name, wanted) => named(name).is_some_and(|index| {
                let has =
                    |values: &[Datum], wanted: &str| values.iter().any(|value| is_written_as(value, wanted));
                let arrays = &columns[index].arrays;
                !arrays.is_empty()
                    && arrays.iter().all(|values| wanted.iter().all(|wanted| has(values, wanted)))
            }),
            Self::Apart(names) => {
                let meant = columns.iter().filter(|column| names.iter().any(|name| name == column.name));
                let mut seen = BTreeSet::new();
                meant.flat_map(|column| column.arrays.iter().flatten()).all(|value| seen.insert(value))
            }
            Self::Between(name, least, most) => named(name).is_some_and(|index| {
                let mut values = columns[index].arrays.iter().flatten();
                values.all(|value| matches!(value, Datum::Number(number) if (least..=most).contains(&number)))
            }),
            Self::Spelled(name, shortest, longest, symbols) => named(name).is_some_and(|index| {
                let is_known =
                    |value: &Datum| matches!(*value, Datum::Symbol(symbol) if symbols.contains(symbol));
                let mut strings = columns[index].arrays.iter();
                strings.all(|string| {
                    (shortest..=longest).contains(&&string.len()) && string.iter().all(is_known)
                })
            }),
            Self::Single => columns.iter().all(|column| column.arrays.iter().all(|values| values.len() <= 1)),
            &Self::EachUpTo(most) => arrays().all(|values| {
                values.len() as u64 <= most && values.iter().all(|value| magnitude(value) <= most)
            }),
            &Self::TotalUpTo(most) => {
                // An answer that has wrapped round is seldom this small.
                const MARGIN: f64 = 16.0;
                let total =
                    arrays().flatten().map(|value| magnitude(value).max(1)).fold(0, u64::saturating_add);
                let words = answer.split(|letter: char| !letter.is_ascii_digit());
                let mut numbers = words.filter_map(|word| word.parse::<f64>().ok());
                total <= most && numbers.all(|number| number * MARGIN <= most as f64)
            }
            Self::NoKind(kind) => named("kind").is_some_and(|index| {
                !columns[index].arrays.iter().flatten().any(|value| *value == Datum::Symbol(kind))
            }),
            Self::No(name) => named(name).is_some_and(|index| columns[index].arrays.is_empty()),
        }
    }
}
