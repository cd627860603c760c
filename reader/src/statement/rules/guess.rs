//! What a sentence that was not understood may well mean. A guess only rules inputs out, so it makes no false
//! report. It may hide a bug, so a hunt that finds none is undecided.

use super::render::Renderer;
use crate::statement::grammar::{Fact, Property};
use crate::statement::math::{Expr, Term};
use crate::statement::patterns::regex;

/// With more symbols, one that a sample has once has it by chance.
const MOST_SYMBOLS: usize = 12;

impl Renderer<'_> {
    pub(super) fn guesses(&self, sentence: &str) -> Vec<Fact> {
        let sentence = sentence.to_lowercase();
        let cues = [
            (
                regex!(r"\b(distinct|unique|different|duplicates?|no two|twice|at most once)\b"),
                Property::Distinct,
            ),
            (regex!(r"\b(sorted|ascending|increasing|non-decreasing)\b"), Property::Sorted),
            (
                regex!(r"\bpermutation\b|\b(each|every) (number|integer) .* exactly once"),
                Property::Permutation,
            ),
            (regex!(r"\btree\b"), Property::Tree),
            (regex!(r"\b(simple|at most one (edge|road))\b"), Property::Simple),
            (
                regex!(r"\b(connected|reach(ed|able)?|travel|get (to|from)|between any two)\b"),
                Property::Connected,
            ),
            (regex!(r"\b(acyclic|no (directed )?cycles?|dag)\b"), Property::Acyclic),
        ];
        let subjects = self.arrays_named_in(&sentence);
        let subjects = if subjects.is_empty() { vec![Term::default()] } else { subjects };
        let properties = cues.iter().filter(|cue| cue.0.is_match(&sentence));
        let facts =
            properties.flat_map(|cue| subjects.iter().map(|term| Fact::Has(cue.1, vec![term.clone()])));
        facts.chain(self.counts(&sentence)).collect()
    }

    pub(super) fn arrays_named_in(&self, sentence: &str) -> Vec<Term> {
        let sentence = sentence.to_lowercase();
        let is_named = |name: &str| {
            let mut words = sentence.split(|letter: char| !letter.is_alphanumeric());
            if name == "a" { sentence.contains("a_") } else { words.any(|word| word == name) }
        };
        let arrays = self.layout.variables.iter().filter(|variable| !variable.axes().is_empty());
        let named = arrays.filter(|variable| is_named(&variable.term.name.to_lowercase()));
        let mut terms: Vec<_> = named.map(|variable| Term::named(&variable.term.name)).collect();
        terms.dedup();
        terms
    }

    /// "Exactly one start" is about the tiles that each sample has once, and "at least two" about all but the plainest.
    pub(super) fn counts(&self, sentence: &str) -> Vec<Fact> {
        let (relation, amount, passed_over) =
            match regex!(r"(exactly|only|at least) (one|once|two)\b").captures(sentence) {
                Some(found) if &found[1] == "at least" => (">=", 1 + i128::from(&found[2] == "two"), 1),
                Some(found) => ("=", 1 + i128::from(&found[2] == "two"), 0),
                None => return vec![],
            };
        let mut facts = Vec::new();
        for grid in self.layout.variables.iter().filter(|variable| variable.is_grid) {
            let mut symbols =
                Some(grid.distinct_values()).filter(|all| all.len() <= MOST_SYMBOLS).unwrap_or_default();
            symbols.sort_by_key(|symbol| symbol != "." && symbol != "0");
            facts.extend(symbols.into_iter().skip(passed_over).map(|symbol| Fact::Count {
                within: Term::named(&grid.term.name),
                symbol,
                relation,
                amount: Expr::Number(amount),
            }));
        }
        facts
    }
}
