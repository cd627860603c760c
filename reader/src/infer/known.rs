//! Names and bounds that are known from elsewhere, and which variable each belongs to.

use std::mem::discriminant;

use super::symbols;
use super::table::Table;
use super::variable::{Role, Variable};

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

/// What is known of each variable.
pub(super) struct Matches<'k> {
    /// By id.
    pub(super) known: Vec<Option<&'k Known>>,
    /// Whether variables and knowns pair off one to one, so that a mix-up is unlikely.
    pub(super) is_exact: bool,
}

/// Pairs as many as possible, in order, where the samples obey the bounds. Variables of one sort
/// may share a known, as when one call reads two numbers.
pub(super) fn matches<'k>(variables: &[Variable], table: &Table, known: &'k [Known]) -> Matches<'k> {
    let known = &known[..known.len().min(MOST_KNOWN)];
    let written: Vec<_> =
        variables.iter().filter(|variable| !matches!(variable.role, Role::Turns { .. })).collect();
    // For each number of knowns used up, the best score and pairing of the variables so far.
    let mut best: Vec<(usize, Vec<(usize, usize)>)> = vec![(0, vec![]); known.len() + 1];
    for variable in &written {
        let (seen, before) = (Seen::of(variable, table), best.clone());
        for (index, one) in known.iter().enumerate() {
            let shares = before[index + 1].1.last().is_some_and(|&(earlier, paired)| {
                paired == index
                    && variables.iter().any(|other| other.id == earlier && is_like(other, variable))
            });
            let ways = [(index, seen.score(one)), (index + 1, usize::from(shares && seen.score(one) > 0))];
            for (from, score) in ways.into_iter().filter(|way| way.1 > 0) {
                if before[from].0 + score > best[index + 1].0 {
                    best[index + 1] =
                        (before[from].0 + score, [&before[from].1[..], &[(variable.id, index)]].concat());
                }
            }
            if best[index].0 >= best[index + 1].0 {
                best[index + 1] = best[index].clone();
            }
        }
    }
    let pairs = &best[known.len()].1;
    let mut by_id = vec![None; table.columns.len()];
    pairs.iter().for_each(|&(id, index)| by_id[id] = Some(&known[index]));
    let is_exact = written.len() == known.len() && pairs.iter().map(|pair| pair.1).eq(0..known.len());
    Matches { known: by_id, is_exact }
}

fn is_like(one: &Variable, other: &Variable) -> bool {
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
    fn of(variable: &Variable, table: &Table) -> Self {
        let column = &table.columns[variable.id];
        let characters = symbols::characters(&column.words);
        let numbers =
            column.span().filter(|_| column.is_numeric() && !variable.is_glued() && !column.words.is_empty());
        Self { numbers, characters, is_size: variable.is_size }
    }

    /// 0 if the samples break the known's rules.
    fn score(&self, known: &Known) -> usize {
        if !known.is_string {
            return if self.numbers.is_some_and(|span| known.allows(span)) { 4 } else { 0 };
        }
        let has_all =
            known.characters.is_empty() || self.characters.iter().all(|seen| known.characters.contains(seen));
        match self.numbers {
            _ if !has_all || self.is_size || self.characters.is_empty() => 0,
            Some(_) => 2,
            None => 4,
        }
    }
}
