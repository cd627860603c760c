//! Constraints for what a statement only implies: a property that it mentions in passing, or a limit that it
//! leaves out.

use gridiff_harness::input::property::{DISTINCT, PERMUTATION, SIMPLE, SORTED, TREE};
use gridiff_harness::input::spec::{self, Constraint, Function, Origin, Relation};

use super::guess::may_be_meant_by;
use super::sieve::Sieve;
use crate::statement::condition::Condition;
use crate::statement::doubts::Doubt;
use crate::statement::grammar::{Claim, Fact};
use crate::statement::layout::{Fallback, Quantity, ValueType};
use crate::statement::math::MathTerm;
use crate::statement::patterns::regex;
use crate::statement::prose::{Hint, HintSource, QuotedSymbols};

const QUOTED: &str = "the statement quotes these symbols";

/// Values "in ascending order" may repeat, or not.
fn is_distinct_only_by_rising(hint: &Hint) -> bool {
    let says_so =
        regex!(r"(?i)distinct|different|unique|strict|same|coincide|twice|once|equal|identical|duplicate");
    hint.property.is(DISTINCT) && !says_so.is_match(&hint.sentence)
}

fn is_below_index(constraint: &Constraint) -> bool {
    let Constraint::Chain(chain) = constraint else { return false };
    let mut greatest = chain.sides.last().into_iter().flatten().flat_map(spec::Expr::parts);
    !chain.relations.contains(&Relation::Different)
        && greatest.any(|part| matches!(part, spec::Expr::Call(Function::Index, _)))
}

impl Sieve<'_> {
    /// Gives the property to whatever has it in all samples. Returns the doubt that is left, if any.
    pub(super) fn follow(&mut self, hint: &Hint) -> Option<Doubt> {
        let named = self.renderer.arrays_named_in(&hint.sentence);
        // Of points that are distinct, neither coordinate need be.
        if hint.property.is(DISTINCT) && named.len() > 1 {
            let together = Fact::Has(hint.property, named.clone());
            if self.try_fact(&together, &Origin::Sentence(hint.sentence.clone())) {
                return None;
            }
        }
        let origin = self.origin_of(hint, &named);
        let mut holders = Vec::new();
        for subject in self.subjects_of(hint, &named) {
            if self.try_fact(&Fact::Has(hint.property, vec![subject.clone()]), &origin) {
                holders.push(subject);
            }
        }
        if holders.is_empty() && self.needs_a_holder(hint) {
            return Some(Doubt::about_every_input(hint.sentence.clone()));
        }
        self.doubt_across_arrays(hint, holders)
    }

    /// `named` are the arrays that the hint's sentence names.
    fn origin_of(&self, hint: &Hint, named: &[MathTerm]) -> Origin {
        let may_mean_another = (hint.property.is(DISTINCT) || hint.property.is(SORTED))
            && named.is_empty()
            && self.renderer.skeleton.arrays().len() > 1
            && !self.is_about_the_only_pairs(hint);
        if may_mean_another || is_distinct_only_by_rising(hint) {
            may_be_meant_by(&hint.sentence)
        } else {
            Origin::Sentence(hint.sentence.clone())
        }
    }

    /// As in "the segments are distinct", where the only list has two values on each line.
    fn is_about_the_only_pairs(&self, hint: &Hint) -> bool {
        let lists: Vec<_> = self.renderer.lists().collect();
        let names_pairs =
            regex!(r"(?i)\b(points|pairs|cells|segments|intervals|edges|roads)\b").is_match(&hint.sentence);
        hint.property.is(DISTINCT)
            && hint.source == HintSource::Promise
            && names_pairs
            && matches!(lists[..], [[_, _]])
    }

    /// What the hint may be about. An unnamed term stands for edges, or for points.
    fn subjects_of(&self, hint: &Hint, named: &[MathTerm]) -> Vec<MathTerm> {
        if hint.property.is_about_edges() {
            return vec![MathTerm::unnamed()];
        }
        let mut subjects = if named.is_empty() { self.likely_arrays(hint) } else { named.to_vec() };
        if hint.property.is(DISTINCT) && named.is_empty() {
            subjects.push(MathTerm::unnamed());
        }
        subjects
    }

    /// The arrays that a hint may mean if it names none.
    fn likely_arrays(&self, hint: &Hint) -> Vec<MathTerm> {
        let pairs =
            regex!(r"(?i)\b(points?|pairs?|coordinates|positions?|cells?|edges|roads|segments|located)\b");
        let is_promise = hint.source == HintSource::Promise;
        // Which of a record's values is meant is not known, so it goes to each that has it in the samples.
        let is_for_each = hint.property.is(SORTED) || (is_promise && !pairs.is_match(&hint.sentence));
        let arrays = self.renderer.skeleton.arrays();
        let mut likely = Vec::new();
        for array in &arrays {
            let is_alone = arrays.iter().filter(|other| other.list == array.list).count() == 1;
            // In passing, "distinct" is seldom said of a string's characters.
            let may_be_meant = is_promise || !array.is_string;
            if may_be_meant && (is_alone || is_for_each) {
                likely.push(array.subject());
            }
        }
        likely
    }

    /// Parents that come before their children make a tree by themselves.
    pub(super) fn is_implied(&self, claim: Claim) -> bool {
        claim.is(TREE) && self.accepted.iter().any(|known| is_below_index(&known.item))
    }

    /// Whether the hint is a doubt if nothing in the samples has its property.
    fn needs_a_holder(&self, hint: &Hint) -> bool {
        if hint.property.is(PERMUTATION) || self.is_implied(hint.property) {
            return false;
        }
        match hint.source {
            HintSource::Story => hint.property.is(TREE) && self.renderer.skeleton.has_list_of_one_fewer(),
            HintSource::Explanation => {
                let has_arrays = !self.renderer.skeleton.arrays().is_empty();
                // Events come in chronological order, whatever their values are.
                let is_about_time = hint.sentence.contains("chronological");
                has_arrays && !is_about_time
            }
            HintSource::Promise => true,
        }
    }

    /// "All results are distinct" may be meant of several arrays together, which no constraint can state.
    fn doubt_across_arrays(&self, hint: &Hint, mut holders: Vec<MathTerm>) -> Option<Doubt> {
        holders.retain(|term| !term.is_unnamed());
        let promises_distinct = hint.property.is(DISTINCT)
            && hint.source == HintSource::Promise
            && !is_distinct_only_by_rising(hint);
        if !promises_distinct || holders.len() < 2 {
            return None;
        }
        let arrays = holders.iter().flat_map(|term| self.renderer.skeleton.find(term));
        let names = arrays.map(|array| array.name.clone()).collect();
        Some(Doubt { sentence: hint.sentence.clone(), kept_if: vec![Condition::Apart(names)] })
    }

    /// One edge fewer than vertices, and a tree in each sample, is no chance, whatever words the story has for it.
    pub(super) fn suppose_tree(&mut self) {
        if self.renderer.skeleton.has_list_of_one_fewer() {
            let tree = Fact::Has(Claim::Property(TREE), vec![MathTerm::unnamed()]);
            self.try_fact(&tree, &Origin::Guess("a tree in each sample".into()));
        }
    }

    /// That values are distinct rules out nothing more where they are a permutation, or the edges of a simple graph.
    pub(super) fn drop_idle_guesses(&mut self) {
        let mut idle = Vec::new();
        for known in &self.accepted {
            if let Constraint::Property { name, subjects, .. } = &known.item
                && [PERMUTATION, SIMPLE, TREE].iter().any(|stronger| stronger.name == name)
            {
                let subjects: Vec<_> = subjects.iter().map(String::as_str).collect();
                idle.push(Constraint::property(DISTINCT.name, &subjects));
            }
        }
        self.accepted
            .retain(|known| !matches!(known.origin, Origin::Guess(_)) || !idle.contains(&known.item));
    }

    /// Where no sentence lists a text's symbols, takes those that the statement quotes, if the samples have no others.
    pub(crate) fn take_quoted_symbols(&mut self, quoted: &QuotedSymbols) {
        let skeleton = self.renderer.skeleton;
        let is_unlisted = |quantity: &&Quantity| {
            quantity.value_type == ValueType::Characters
                && self.fallbacks.iter().any(|fallback| fallback.name_of_values() == Some(&quantity.name))
        };
        let unlisted: Vec<_> = skeleton.quantities.iter().filter(is_unlisted).collect();
        let texts =
            skeleton.quantities.iter().filter(|quantity| quantity.value_type != ValueType::Number).count();
        for text in unlisted {
            let seen = text.distinct_values();
            let has_all_seen = |symbols: &[String]| seen.iter().all(|symbol| symbols.contains(symbol));
            // Beside another text, a symbol may be that one's.
            let is_settled = texts == 1 && skeleton.kinds().is_empty() || quoted.in_input.len() == seen.len();
            let symbols = if is_settled && has_all_seen(&quoted.in_input) {
                &quoted.in_input
            } else if has_all_seen(&quoted.in_story) && quoted.in_story.len() == seen.len() {
                &seen
            } else {
                continue;
            };
            self.try_rendering(vec![text.made_of(symbols)], &Origin::Sentence(QUOTED.into()));
        }
    }

    /// Where values are limited only by the samples, also keeps what these show beyond their range: that a
    /// number may be an index, from 0 or from 1, or that a grid has a symbol just once.
    pub(crate) fn narrow_fallbacks(&mut self) {
        let origin = Origin::Guess("as in the samples".into());
        let skeleton = self.renderer.skeleton;
        let sizes = skeleton.sizes();
        for fallback in self.fallbacks.clone() {
            let Some(limited) = fallback.name_of_values().and_then(|name| skeleton.quantity(name)) else {
                continue;
            };
            if matches!(fallback, Fallback::AtMost(..)) {
                for size in sizes.iter().filter(|size| size.name != limited.name) {
                    let bound = |relation| {
                        let [index, size] = [limited, size].map(|side| spec::Expr::name(&side.name));
                        vec![Constraint::comparison(index, relation, size)]
                    };
                    if !self.try_rendering(bound(Relation::Below), &origin) {
                        self.try_rendering(bound(Relation::AtMost), &origin);
                    }
                }
            } else if limited.is_grid && limited.value_type == ValueType::Characters {
                for count in self.renderer.exact_counts(1) {
                    self.try_fact(&count, &origin);
                }
            }
        }
    }
}
