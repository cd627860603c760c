//! Rules for what a statement only implies: a property that it mentions in passing, or a limit that it leaves out.

use super::trial::Rules;
use crate::statement::condition::Condition;
use crate::statement::doubts::Doubt;
use crate::statement::grammar::{Fact, Property};
use crate::statement::layout::{Form, Limit};
use crate::statement::math::Term;
use crate::statement::patterns::regex;
use crate::statement::prose::{Hint, Source};

impl Rules<'_> {
    /// Gives the property to whatever has it in all samples. Returns the doubt that is left, if any.
    pub(crate) fn follow(&mut self, Hint { sentence, property, source }: &Hint) -> Option<Doubt> {
        let variables = &self.renderer.layout.variables;
        let arrays: Vec<_> = variables.iter().filter(|variable| !variable.axes().is_empty()).collect();
        let named = self.renderer.arrays_named_in(sentence);
        let is_about_arrays =
            matches!(property, Property::Distinct | Property::Sorted | Property::Permutation);
        let is_alone = |list| arrays.iter().filter(|other| other.list == list).count() == 1;
        let is_about_pairs =
            regex!(r"(?i)\b(points?|pairs?|coordinates|positions?|cells?|edges|roads|segments|located)\b")
                .is_match(sentence);
        // Which of a record's values is meant is not known, so it goes to each that has it in the samples.
        let is_for_each = *property == Property::Sorted || *source == Source::Promise && !is_about_pairs;
        let mut subjects: Vec<Vec<Term>> = Vec::new();
        if is_about_arrays {
            let unnamed = arrays.iter().filter(|array| {
                (!array.is_string || *source == Source::Promise) && (is_alone(array.list) || is_for_each)
            });
            let unnamed = unnamed.map(|array| Term::named(&array.term.name));
            let each: Vec<_> = if named.is_empty() { unnamed.collect() } else { named.clone() };
            subjects.extend(each.into_iter().map(|term| vec![term]));
        }
        if !is_about_arrays || *property == Property::Distinct && named.len() != 1 {
            subjects.push(vec![Term::default()]);
        }
        // Of points that are distinct, neither coordinate need be.
        if *property == Property::Distinct
            && named.len() > 1
            && self.add(&Fact::Has(*property, named.clone()), sentence)
        {
            return None;
        }
        let (before, mut holders) = (self.accepted.len(), Vec::new());
        for terms in subjects {
            if self.add(&Fact::Has(*property, terms.clone()), sentence) {
                holders.extend(terms);
            }
        }
        let has_added = !holders.is_empty();
        let is_unsure =
            matches!(property, Property::Distinct | Property::Sorted) && named.is_empty() && arrays.len() > 1;
        // Values "in ascending order" may repeat, or not.
        let is_only_rising = *property == Property::Distinct
            && !regex!(
                r"(?i)distinct|different|unique|strict|same|coincide|twice|once|equal|identical|duplicate"
            )
            .is_match(sentence);
        for rule in &mut self.accepted[before..] {
            rule.is_guess = is_unsure || is_only_rising;
        }
        // Parents that come before their children make a tree by themselves.
        let has_parents = self.accepted.iter().any(|rule| rule.line.contains("index("));
        let needs_nothing = *property == Property::Permutation || *property == Property::Tree && has_parents;
        let is_dealt_with = match source {
            Source::Story => true,
            Source::Explanation => {
                has_added || arrays.is_empty() || needs_nothing || sentence.contains("chronological")
            }
            Source::Promise => has_added || needs_nothing,
        };
        if !is_dealt_with {
            return Some(Doubt::about_every_input(sentence.clone()));
        }
        // "All results are distinct" may be meant of several arrays together, which no rule can state.
        holders.retain(|term| !term.name.is_empty());
        let is_across = *property == Property::Distinct
            && *source == Source::Promise
            && !is_only_rising
            && holders.len() > 1;
        let names = holders
            .iter()
            .flat_map(|term| self.renderer.layout.find(term))
            .map(|variable| variable.name.clone());
        is_across
            .then(|| Doubt { sentence: sentence.clone(), kept_if: vec![Condition::Apart(names.collect())] })
    }

    /// One edge fewer than vertices, and a tree in each sample, is no chance, whatever words the story has for it.
    pub(crate) fn suppose_tree(&mut self) {
        if self.renderer.layout.lines.iter().any(|line| line.contains(" - 1 times: ")) {
            let before = self.accepted.len();
            self.add(&Fact::Has(Property::Tree, vec![Term::default()]), "a tree in each sample");
            self.mark_as_guesses(before);
        }
    }

    /// Where values are limited only by the samples, also keeps what these show beyond their range: that an
    /// element is at most a size, or that a grid has a symbol just once.
    pub(crate) fn narrow_fallbacks(&mut self) {
        const SOURCE: &str = "as in the samples";
        let (layout, before) = (self.renderer.layout, self.accepted.len());
        let is_size = |name: &&String| {
            layout.lines.iter().any(|line| {
                line.contains(&format!("[{name}]"))
                    || line.trim_start().starts_with(&format!("{name} ")) && line.contains("times:")
            })
        };
        let sizes: Vec<_> = layout.variables.iter().map(|variable| &variable.name).filter(is_size).collect();
        for fallback in self.fallbacks.clone() {
            let Some(variable) = layout.variables.iter().find(|variable| variable.name == fallback.subject)
            else {
                continue;
            };
            if matches!(fallback.limit, Limit::AtMost(_)) && !variable.axes().is_empty() {
                for size in sizes.iter().filter(|size| ***size != variable.name) {
                    self.try_wording(vec![format!("{} <= {size}", variable.name)], SOURCE);
                }
            } else if variable.is_grid && variable.form == Form::Characters {
                for fact in self.renderer.counts("exactly one") {
                    self.add(&fact, SOURCE);
                }
            }
        }
        self.mark_as_guesses(before);
    }
}
