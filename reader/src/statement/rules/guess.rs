//! What a sentence that was not understood may well mean. A guess only rules inputs out, so it makes no false
//! report. It may hide a bug, so a hunt that finds none is undecided.

use std::cmp::Reverse;

use gridiff_harness::input::property::{ACYCLIC, CONNECTED, DISTINCT, PERMUTATION, SIMPLE, SORTED, TREE};
use gridiff_harness::input::spec::Origin;

use super::render::Renderer;
use crate::statement::grammar::{Claim, Fact};
use crate::statement::layout::Quantity;
use crate::statement::math::{Comparator, Expr, MathTerm};
use crate::statement::patterns::regex;

/// With more symbols, one that a sample has once has it by chance.
const MOST_SYMBOLS: usize = 12;

pub(super) fn may_be_meant_by(sentence: &str) -> Origin {
    Origin::Guess(format!("may be meant by \"{sentence}\""))
}

/// The plainest first. None if they are many.
fn few_symbols(grid: &Quantity) -> Vec<String> {
    let mut symbols = grid.distinct_values();
    if symbols.len() > MOST_SYMBOLS {
        return vec![];
    }
    let is_ground = |symbol: &String| symbol == "." || symbol == "0";
    symbols.sort_by_key(|symbol| Reverse(is_ground(symbol)));
    symbols
}

fn count(grid: &Quantity, symbol: String, relation: Comparator, amount: i128) -> Fact {
    Fact::Count { within: grid.subject(), symbol, relation, amount: Expr::Number(amount) }
}

impl Renderer<'_> {
    pub(super) fn guesses(&self, sentence: &str) -> Vec<Fact> {
        let sentence = sentence.to_lowercase();
        // The sentence is known to promise something, so these are looser than the cues of a hint.
        let cues = [
            (regex!(r"\b(distinct|unique|different|duplicates?|no two|twice|at most once)\b"), DISTINCT),
            (regex!(r"\b(sorted|ascending|increasing|non-decreasing)\b"), SORTED),
            (regex!(r"\bpermutation\b|\b(each|every) (number|integer) .* exactly once"), PERMUTATION),
            (regex!(r"\btree\b"), TREE),
            (regex!(r"\b(simple|at most one (edge|road))\b"), SIMPLE),
            (regex!(r"\b(connected|reach(ed|able)?|travel|get (to|from)|between any two)\b"), CONNECTED),
            (regex!(r"\b(acyclic|no (directed )?cycles?|dag)\b"), ACYCLIC),
        ];
        let mut subjects = self.arrays_named_in(&sentence);
        if subjects.is_empty() {
            subjects.push(MathTerm::unnamed());
        }
        let mut guesses = Vec::new();
        for (cue, property) in cues {
            if cue.is_match(&sentence) {
                guesses.extend(
                    subjects.iter().map(|term| Fact::Has(Claim::Property(property), vec![term.clone()])),
                );
            }
        }
        if let Some(found) = regex!(r"(exactly|only|at least) (one|once|two)\b").captures(&sentence) {
            let amount = if &found[2] == "two" { 2 } else { 1 };
            guesses.extend(if &found[1] == "at least" {
                self.least_counts(amount)
            } else {
                self.exact_counts(amount)
            });
        }
        guesses
    }

    pub(super) fn arrays_named_in(&self, sentence: &str) -> Vec<MathTerm> {
        let sentence = sentence.to_lowercase();
        let words: Vec<_> = sentence.split(|letter: char| !letter.is_alphanumeric()).collect();
        let mut terms = Vec::new();
        for array in self.skeleton.arrays() {
            let name = array.term.name.to_lowercase();
            // Without an index, "a" is the article.
            let is_named = if name == "a" { sentence.contains("a_") } else { words.contains(&&*name) };
            if is_named {
                terms.push(array.subject());
            }
        }
        terms.dedup();
        terms
    }

    /// "Exactly one start" may be about any tile of any grid.
    pub(super) fn exact_counts(&self, amount: i128) -> Vec<Fact> {
        let mut facts = Vec::new();
        for grid in self.grids() {
            facts.extend(
                few_symbols(grid).into_iter().map(|symbol| count(grid, symbol, Comparator::Equal, amount)),
            );
        }
        facts
    }

    /// "At least two" may be about any tile but the plainest.
    fn least_counts(&self, amount: i128) -> Vec<Fact> {
        let mut facts = Vec::new();
        for grid in self.grids() {
            facts.extend(
                few_symbols(grid)
                    .into_iter()
                    .skip(1)
                    .map(|symbol| count(grid, symbol, Comparator::AtLeast, amount)),
            );
        }
        facts
    }
}
