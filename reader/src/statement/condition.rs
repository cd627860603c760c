//! When an input keeps a promise that the schema lacks, so that the promise is no doubt about that input.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use gridiff_harness::input::{Column, Datum};
use serde::{Deserialize, Serialize};

use crate::blocks::KIND;

/// An answer that has wrapped round is seldom this many times below the limit.
const ANSWER_MARGIN: f64 = 16.0;

/// What is known of one input.
pub trait Evidence {
    /// None if the schema does not read it.
    fn columns(&self) -> &[Column<'_>];

    /// The reference's output, if it has one.
    fn answer(&self) -> Option<&str>;

    /// Whether the reference shows that the task has an answer. These two may run it.
    fn has_answer(&self) -> bool;

    fn has_one_answer(&self) -> bool;
}

/// docs/puzzle-files.md has the forms that these take in a file.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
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
    /// The reference finds an answer, and is known to say so where there is none.
    Answered,
    /// The same, and that answer is the only one.
    AnsweredOnce,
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

fn values<'c>(column: &'c Column) -> impl Iterator<Item = &'c Datum<'c>> {
    column.arrays.iter().flatten()
}

fn has_all(array: &[Datum], wanted: &[String]) -> bool {
    wanted.iter().all(|wanted| array.iter().any(|value| is_written_as(value, wanted)))
}

fn are_apart(columns: &[Column], names: &[String]) -> bool {
    let meant = columns.iter().filter(|column| names.iter().any(|name| name == column.name));
    let mut seen = BTreeSet::new();
    meant.flat_map(values).all(|value| seen.insert(value))
}

fn is_spelled(string: &[Datum], lengths: RangeInclusive<usize>, symbols: &str) -> bool {
    let is_known = |value: &Datum| matches!(*value, Datum::Symbol(symbol) if symbols.contains(symbol));
    lengths.contains(&string.len()) && string.iter().all(is_known)
}

fn is_up_to(array: &[Datum], most: u64) -> bool {
    array.len() as u64 <= most && array.iter().all(|value| magnitude(value) <= most)
}

fn is_total_up_to(columns: &[Column], answer: &str, most: u64) -> bool {
    let total =
        columns.iter().flat_map(values).map(|value| magnitude(value).max(1)).fold(0, u64::saturating_add);
    let words = answer.split(|letter: char| !letter.is_ascii_digit());
    let mut numbers = words.filter_map(|word| word.parse::<f64>().ok());
    total <= most && numbers.all(|number| number * ANSWER_MARGIN <= most as f64)
}

impl Condition {
    /// One about a name that the input lacks does not hold.
    pub(super) fn holds(&self, evidence: &dyn Evidence) -> bool {
        let columns = evidence.columns();
        let mut arrays = columns.iter().flat_map(|column| &column.arrays);
        let named = |name: &str| columns.iter().find(|column| column.name == name);
        match self {
            Self::Has(name, wanted) => named(name).is_some_and(|column| {
                !column.arrays.is_empty() && column.arrays.iter().all(|array| has_all(array, wanted))
            }),

            Self::Apart(names) => are_apart(columns, names),
            Self::Between(name, least, most) => named(name).is_some_and(|column| {
                values(column)
                    .all(|value| matches!(value, Datum::Number(number) if (least..=most).contains(&number)))
            }),
            Self::Spelled(name, shortest, longest, symbols) => named(name).is_some_and(|column| {
                column.arrays.iter().all(|string| is_spelled(string, *shortest..=*longest, symbols))
            }),
            Self::Single => arrays.all(|array| array.len() <= 1),
            Self::EachUpTo(most) => arrays.all(|array| is_up_to(array, *most)),
            Self::TotalUpTo(most) => {
                evidence.answer().is_some_and(|answer| is_total_up_to(columns, answer, *most))
            }
            Self::Answered => evidence.has_answer(),
            Self::AnsweredOnce => evidence.has_one_answer(),
            Self::NoKind(kind) => {
                named(KIND).is_some_and(|column| values(column).all(|value| *value != Datum::Symbol(kind)))
            }
            Self::No(name) => named(name).is_some_and(|column| column.arrays.is_empty()),
        }
    }
}
