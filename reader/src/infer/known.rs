//! Names and bounds that are known from elsewhere, and which variable each belongs to.

use std::mem::discriminant;

use super::symbols;
use super::table::Table;
use super::variable::{LayoutVariable, VariableRole};

/// What a source other than the samples, such as a validator, says about one value or array of the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Known {
    /// Its name, or nothing.
    pub name: String,
    /// Whether it is a string. The bounds are then those of its length.
    pub is_string: bool,
    /// Its least value, if that is a constant.
    pub least: Option<i64>,
    /// Its greatest value, if that is a constant.
    pub most: Option<i64>,
    /// The characters that a string may have, or none if they are not known.
    pub characters: Vec<char>,
}

impl Known {
    /// A number, or an array of numbers.
    pub fn number(name: &str, least: Option<i64>, most: Option<i64>) -> Self {
        Self { name: name.into(), least, most, ..Self::default() }
    }

    /// A string of any length.
    pub fn string(name: &str, characters: Vec<char>) -> Self {
        Self { name: name.into(), is_string: true, characters, ..Self::default() }
    }

    fn allows(&self, (least, most): (i64, i64)) -> bool {
        self.least.is_none_or(|bound| bound <= least) && self.most.is_none_or(|bound| most <= bound)
    }
}

/// No more than this many are looked at.
const MOST_KNOWN: usize = 200;

// What a pair of a variable and a known adds to the score of a pairing.
const SAME_SORT: usize = 4;
const NUMBER_AS_STRING: usize = 2;
const SHARED: usize = 1;

/// What is known of each variable.
pub(super) struct Matches<'k> {
    /// By id.
    pub(super) known: Vec<Option<&'k Known>>,
    /// Whether variables and knowns pair off one to one, so that a mix-up is unlikely.
    pub(super) is_exact: bool,
}

/// Pairs as many as possible, in order, where the samples obey the bounds. Variables of one sort
/// may share a known, as when one call reads two numbers.
pub(super) fn matches<'k>(variables: &[LayoutVariable], table: &Table, known: &'k [Known]) -> Matches<'k> {
    let known = &known[..known.len().min(MOST_KNOWN)];
    let written: Vec<_> =
        variables.iter().filter(|variable| !matches!(variable.role, VariableRole::Repetitions)).collect();
    // For each number of knowns used up, the best pairing of the variables so far.
    let mut best = vec![Pairing::default(); known.len() + 1];
    for &variable in &written {
        best = with_variable(&best, variable, &Seen::of(variable, table), known);
    }
    let pairs = &best[known.len()].pairs;
    let mut by_id = vec![None; table.columns.len()];
    for &(variable, index) in pairs {
        by_id[variable.id] = Some(&known[index]);
    }
    let is_exact = written.len() == known.len() && pairs.iter().map(|&(_, index)| index).eq(0..known.len());
    Matches { known: by_id, is_exact }
}

/// One row of a table as for the longest common subsequence. `before[n]` is the best pairing of the earlier variables
/// with the first `n` knowns, and the result has the same with this variable.
fn with_variable<'v>(
    before: &[Pairing<'v>],
    variable: &'v LayoutVariable,
    seen: &Seen,
    known: &[Known],
) -> Vec<Pairing<'v>> {
    let mut row = vec![before[0].clone()];
    for (index, one) in known.iter().enumerate() {
        let without_it = &before[index];
        let with_it = &before[index + 1];
        let mut best = with_it.clone();
        if let Some(score) = seen.score(one) {
            best.keep_better(without_it, variable, index, score);
            if with_it.may_share(variable, index) {
                best.keep_better(with_it, variable, index, SHARED);
            }
        }
        // On a tie, the earlier knowns win.
        if row[index].score >= best.score {
            best = row[index].clone();
        }
        row.push(best);
    }
    row
}

#[derive(Clone, Default)]
struct Pairing<'v> {
    score: usize,
    /// Each variable with the index of its known.
    pairs: Vec<(&'v LayoutVariable, usize)>,
}

impl<'v> Pairing<'v> {
    /// Becomes `start` with one more pair, if that scores higher.
    fn keep_better(&mut self, start: &Self, variable: &'v LayoutVariable, known: usize, score: usize) {
        if start.score + score > self.score {
            self.score = start.score + score;
            self.pairs.clone_from(&start.pairs);
            self.pairs.push((variable, known));
        }
    }

    fn may_share(&self, variable: &LayoutVariable, known: usize) -> bool {
        self.pairs.last().is_some_and(|&(earlier, index)| index == known && is_like(earlier, variable))
    }
}

fn is_like(one: &LayoutVariable, other: &LayoutVariable) -> bool {
    !one.is_size
        && !other.is_size
        && discriminant(&one.role) == discriminant(&other.role)
        && one.is_word() == other.is_word()
}

/// What a variable's values would need a known to allow.
struct Seen {
    numbers: Option<(i64, i64)>,
    characters: Vec<char>,
    is_size: bool,
}

impl Seen {
    fn of(variable: &LayoutVariable, table: &Table) -> Self {
        let column = &table.columns[variable.id];
        let characters = symbols::characters(&column.words);
        let has_numbers = column.is_numeric() && !variable.is_glued() && !column.words.is_empty();
        let numbers = if has_numbers { column.span() } else { None };
        Self { numbers, characters, is_size: variable.is_size }
    }

    /// `None` if the samples break the known's rules.
    fn score(&self, known: &Known) -> Option<usize> {
        if !known.is_string {
            return if known.allows(self.numbers?) { Some(SAME_SORT) } else { None };
        }
        let is_ruled_out = |seen| !known.characters.contains(seen);
        let has_others = !known.characters.is_empty() && self.characters.iter().any(is_ruled_out);
        if has_others || self.is_size || self.characters.is_empty() {
            return None;
        }
        Some(if self.numbers.is_some() { NUMBER_AS_STRING } else { SAME_SORT })
    }
}
