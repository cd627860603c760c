//! What the arrays and lists of the samples have in common: their order, and whether values repeat.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use gridiff_harness::input::property::{DISTINCT, PERMUTATION, SORTED};

use super::domain::Domain;
use super::evidence::Evidence;
use super::regularity::Regularity;
use super::variable::LayoutVariable;

/// Shorter sequences show nothing.
const LEAST_LENGTH: usize = 3;

/// How much it takes to rule out chance.
struct Significance {
    /// Each rise halves, at least, the chance that an order is an accident.
    rises: usize,
    /// How many values would have come twice, had they been drawn at random.
    expected_repeats: f64,
}

impl Significance {
    fn needed(evidence: &Evidence) -> Self {
        if evidence.is_scarce() {
            Self { rises: 3, expected_repeats: 2.0 }
        } else {
            Self { rises: 10, expected_repeats: 6.0 }
        }
    }
}

pub(super) fn regularities(evidence: &Evidence, variable: &LayoutVariable) -> Vec<Regularity> {
    let id = variable.id;
    let column = evidence.column(id);
    let ranges = ranges(evidence, variable);
    if variable.is_size || ranges.iter().all(|range| range.len() < LEAST_LENGTH) {
        return vec![];
    }
    if matches!(evidence.domains[id], Some(Domain::Strings { .. })) && variable.is_word() {
        let are_distinct =
            !evidence.is_scarce() && ranges.into_iter().all(|range| is_distinct(&column.words[range]));
        return if are_distinct { vec![Regularity::Has(DISTINCT, vec![id])] } else { vec![] };
    }
    match column.span() {
        Some((least, _)) if evidence.is_number(id) => {
            let arrays: Vec<_> = ranges.into_iter().map(|range| &column.numbers[range]).collect();
            of_numbers(variable, &arrays, least, &Significance::needed(evidence))
        }
        _ => vec![],
    }
}

/// `least` is the least of all the numbers.
fn of_numbers(
    variable: &LayoutVariable,
    arrays: &[&[i64]],
    least: i64,
    needed: &Significance,
) -> Vec<Regularity> {
    let has = |property| Regularity::Has(property, vec![variable.id]);
    let are_distinct = arrays.iter().all(|&array| is_distinct(array));
    let are_sorted = arrays.iter().all(|array| array.is_sorted());
    let has_no_gap = |array: &&[i64]| array.iter().all(|&value| value - least < array.len() as i64);
    let are_permutations = are_distinct && matches!(least, 0 | 1) && arrays.iter().all(has_no_gap);
    if are_permutations {
        let is_index = are_sorted && least == 1 && variable.is_word();
        return vec![if is_index { Regularity::Index(variable.id) } else { has(PERMUTATION) }];
    }
    let mut found = Vec::new();
    let rises = arrays.iter().flat_map(|array| array.windows(2)).filter(|pair| pair[0] < pair[1]).count();
    if are_sorted && rises >= needed.rises {
        found.push(has(SORTED));
    }
    let repeats = arrays.iter().map(|array| expected_repeats(array.len(), spread(array)));
    if are_distinct && repeats.sum::<f64>() >= needed.expected_repeats {
        found.push(has(DISTINCT));
    }
    found
}

/// Whether no pair comes twice, and chance does not explain it.
pub(super) fn has_distinct_pairs(evidence: &Evidence, one: &LayoutVariable, other: &LayoutVariable) -> bool {
    let mut repeats = 0.0;
    for range in ranges(evidence, one) {
        let left = &evidence.column(one.id).numbers[range.clone()];
        let right = &evidence.column(other.id).numbers[range];
        if !is_distinct(left.iter().zip(right)) {
            return false;
        }
        repeats += expected_repeats(left.len(), spread(left) * spread(right));
    }
    repeats >= Significance::needed(evidence).expected_repeats
}

fn ranges(evidence: &Evidence, variable: &LayoutVariable) -> Vec<Range<usize>> {
    evidence.sequences(variable).into_iter().map(|sequence| sequence.values).collect()
}

fn is_distinct(values: impl IntoIterator<Item: Hash + Eq>) -> bool {
    let mut seen = HashSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

/// How many numbers lie between the least and the greatest, both included.
fn spread(array: &[i64]) -> f64 {
    match (array.iter().min(), array.iter().max()) {
        (Some(least), Some(most)) => most.abs_diff(*least) as f64 + 1.0,
        _ => 1.0,
    }
}

/// How many pairs are equal on average, among `len` values that are drawn at random from so many choices.
fn expected_repeats(len: usize, choices: f64) -> f64 {
    (len * len.saturating_sub(1)) as f64 / 2.0 / choices
}
