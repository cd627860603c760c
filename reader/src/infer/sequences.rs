//! What the arrays and lists of the samples have in common: their order, and whether values repeat.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use super::domain::Domain;
use super::evidence::Evidence;
use super::rule::Rule;
use super::variable::Variable;

pub(super) fn rules(evidence: &Evidence, variable: &Variable) -> Vec<Rule> {
    let (id, column, sequences) = (variable.id, evidence.column(variable.id), ranges(evidence, variable));
    if variable.is_size || sequences.iter().all(|values| values.len() < 3) {
        return vec![];
    }
    if matches!(evidence.domains[id], Some(Domain::Strings { .. })) && variable.is_word() {
        let is_distinct = !evidence.is_scarce()
            && sequences.iter().all(|values| is_distinct(&column.words[values.clone()]));
        return is_distinct.then(|| Rule::Distinct(vec![id])).into_iter().collect();
    }
    let Some((least, _)) = column.span().filter(|_| evidence.is_number(id)) else { return vec![] };
    let arrays = || sequences.iter().map(|values| &column.numbers[values.clone()]);
    let is_distinct = arrays().all(is_distinct);
    let has_no_gap = |array: &[i64]| array.iter().all(|&value| value - least < array.len() as i64);
    let is_sorted = arrays().all(<[i64]>::is_sorted);
    if is_distinct && (0..=1).contains(&least) && arrays().all(has_no_gap) {
        let is_index = is_sorted && least == 1 && variable.is_word();
        return vec![if is_index { Rule::Index(id) } else { Rule::Permutation { id, base: least } }];
    }
    // Each rise halves, at least, the chance that the order is an accident.
    let rises = arrays().flat_map(|array| array.windows(2)).filter(|pair| pair[0] < pair[1]).count();
    let sorted =
        (is_sorted && rises >= if evidence.is_scarce() { 3 } else { 10 }).then_some(Rule::Sorted(id));
    let is_telling =
        is_distinct && would_repeat(evidence, arrays().map(|array| (array.len(), spread(array))));
    sorted.into_iter().chain(is_telling.then(|| Rule::Distinct(vec![id]))).collect()
}

/// That no pair comes twice, if chance does not explain it.
pub(super) fn distinct_pairs(evidence: &Evidence, (one, other): (&Variable, &Variable)) -> Option<Rule> {
    let sequences = ranges(evidence, one);
    let both =
        |values: &Range<usize>| [one.id, other.id].map(|id| &evidence.column(id).numbers[values.clone()]);
    let is_distinct = sequences.iter().map(both).all(|[left, right]| is_distinct(left.iter().zip(right)));
    let choices = sequences.iter().map(both).map(|[left, right]| (left.len(), spread(left) * spread(right)));
    (is_distinct && would_repeat(evidence, choices)).then(|| Rule::Distinct(vec![one.id, other.id]))
}

fn ranges(evidence: &Evidence, variable: &Variable) -> Vec<Range<usize>> {
    evidence.sequences(variable).into_iter().map(|(_, values)| values).collect()
}

fn is_distinct(values: impl IntoIterator<Item: Hash + Eq>) -> bool {
    let mut seen = HashSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

/// How many numbers lie between the least and the greatest, both included.
fn spread(array: &[i64]) -> f64 {
    array.iter().max().zip(array.iter().min()).map_or(1.0, |(most, least)| most.abs_diff(*least) as f64 + 1.0)
}

/// Whether some value would have come twice, had each sequence drawn its length at random from so many choices.
fn would_repeat(evidence: &Evidence, sequences: impl Iterator<Item = (usize, f64)>) -> bool {
    let expected: f64 =
        sequences.map(|(len, choices)| (len * len.saturating_sub(1)) as f64 / 2.0 / choices).sum();
    expected >= if evidence.is_scarce() { 2.0 } else { 6.0 }
}
