//! What is noteworthy about a case and its answer.

use std::collections::HashSet;

use crate::check::Case;
use crate::input::expr::VarId;
use crate::input::{Input, Schema};

/// Sizes are told apart by their logarithms, up to this one.
const LARGEST_SIZE_CLASS: u32 = 7;

/// Inputs on an edge are rarer, so this many classes count as one for them.
const CLASSES_PER_EDGE_CLASS: u32 = 2;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum CaseFeature {
    Answer(AnswerKind),
    AnswerAtSize(AnswerKind, u32),
    AnswerOnEdge(AnswerKind, u32),
    AnswerWithMagnitude(AnswerKind, u32),
    // These are about all values of one variable.
    HasLeast(VarId),
    HasMost(VarId),
    Repeats(VarId),
    IsConstant(VarId),
    HasMagnitude(VarId, u32),
}

/// The first words of an answer: a number by its sign and its order of magnitude, any other word by its start.
type AnswerKind = Vec<String>;

/// A case `is_on_edge` if an edit away, there is an input with another answer.
pub(super) fn features(schema: &Schema, case: &Case, answer: &str, is_on_edge: bool) -> Vec<CaseFeature> {
    let kind = answer_kind(answer);
    let size = case.input.as_ref().map_or(case.text.len(), Input::elements);
    let size_class = size.max(1).ilog2().min(LARGEST_SIZE_CLASS);
    let mut features =
        vec![CaseFeature::Answer(kind.clone()), CaseFeature::AnswerAtSize(kind.clone(), size_class)];
    if is_on_edge {
        features.push(CaseFeature::AnswerOnEdge(kind.clone(), size_class / CLASSES_PER_EDGE_CLASS));
    }
    let Some(input) = &case.input else { return features };
    let mut largest = 0;
    for var in schema.ids().filter(|&var| schema[var].is_scalar()) {
        let values: Vec<_> = schema.places(input, var).filter_map(|(_, value)| value.as_scalar()).collect();
        let distinct: HashSet<_> = values.iter().collect();
        let span = schema[var].alphabet.span();
        if distinct.contains(&span.min) {
            features.push(CaseFeature::HasLeast(var));
        }
        if distinct.contains(&span.max) {
            features.push(CaseFeature::HasMost(var));
        }
        if distinct.len() < values.len() {
            features.push(CaseFeature::Repeats(var));
        }
        if distinct.len() == 1 && values.len() > 1 {
            features.push(CaseFeature::IsConstant(var));
        }
        let own = values.iter().map(|value| magnitude(value.unsigned_abs())).max().unwrap_or(0);
        features.push(CaseFeature::HasMagnitude(var, own));
        largest = largest.max(own);
    }
    features.push(CaseFeature::AnswerWithMagnitude(kind, largest));
    features
}

fn answer_kind(answer: &str) -> AnswerKind {
    const FIRST_WORDS: usize = 2;
    const FIRST_LETTERS: usize = 2;
    /// Up to here, each whole number is a kind of its own.
    const MOST_EXACT: f64 = 2.0;
    let kind = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() <= MOST_EXACT => number.round().to_string(),
        Ok(number) => format!("{}e{}", number.signum(), magnitude(number.abs() as u64)),
        Err(_) => word.chars().take(FIRST_LETTERS).collect(),
    };
    answer.split_whitespace().take(FIRST_WORDS).map(kind).collect()
}

/// Classes that widen as numbers grow: below 2, 4, 16, 256, 2^16, 2^32, and the rest.
fn magnitude(number: u64) -> u32 {
    if number < 2 { 0 } else { number.ilog2().ilog2() + 1 }
}
