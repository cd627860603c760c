//! Promises about a collection that queries change, as in "x is in the set" and "the stack is not empty".

use gridiff_harness::input::property::{ABSENT, ADDS, Definition, NOT_EMPTY, PRESENT, REMOVES};
use gridiff_harness::input::spec::{self, Constraint, Function, Origin, Relation};

use super::render::Rendering;
use super::sieve::Sieve;
use crate::blocks::{KIND, literal};
use crate::statement::layout::{Quantity, Skeleton};
use crate::statement::prose::{Effect, KindStory, StatePromise, Statements};

/// Such as `removes(kind, "pop")`.
fn on_kind(property: Definition, first: &str) -> Constraint {
    Constraint::Property {
        name: property.name.into(),
        subjects: vec![KIND.into()],
        listed: vec![literal(first)],
        assigned: None,
    }
}

impl Skeleton {
    /// The value of that kind of line which the text names, or else its only one. No other kind may have it.
    fn value_of_kind(&self, first: &str, text: &str) -> Option<&Quantity> {
        let mut values = self.values_of_kind(first);
        if values.len() > 1 {
            let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric()).collect();
            values.retain(|value| words.contains(&&*value.term.name));
        }
        let [value] = values[..] else { return None };
        let has_it = |kind: &&String| self.values_of_kind(kind).iter().any(|own| own.name == value.name);
        if self.kinds().iter().filter(has_it).count() == 1 { Some(value) } else { None }
    }

    /// What each kind of line does to the collection. `None` unless that is known of all.
    fn changes(&self, stories: &[KindStory], needs_values: bool) -> Option<Rendering> {
        let mut changes = Vec::new();
        for first in self.kinds() {
            let property = match KindStory::effect(stories, &first)? {
                Effect::Adds => ADDS,
                Effect::Removes => REMOVES,
                Effect::Asks => continue,
            };
            changes.push(if needs_values {
                Constraint::property(property.name, &[&self.value_of_kind(&first, "")?.name])
            } else {
                on_kind(property, &first)
            });
        }
        Some(changes)
    }

    fn demand(&self, promise: StatePromise, first: &str, sentence: &str) -> Option<Constraint> {
        let name = || Some(&*self.value_of_kind(first, sentence)?.name);
        Some(match promise {
            StatePromise::NotEmpty => on_kind(NOT_EMPTY, first),
            StatePromise::Present => Constraint::property(PRESENT.name, &[name()?]),
            StatePromise::Absent => Constraint::property(ABSENT.name, &[name()?]),
            StatePromise::WithinSize => {
                let held = spec::Expr::Call(Function::Held, vec![spec::Expr::name(KIND)]);
                Constraint::comparison(spec::Expr::name(name()?), Relation::AtMost, held)
            }
        })
    }
}

impl Sieve<'_> {
    /// Tells whether the sentence is such a promise, and is accepted.
    pub(super) fn follow_state(&mut self, sentence: &str, statements: &Statements) -> bool {
        let origin = Origin::Sentence(sentence.into());
        self.state_renderings(sentence, statements)
            .unwrap_or_default()
            .into_iter()
            .any(|rendering| self.try_rendering(rendering, &origin))
    }

    fn state_renderings(&self, sentence: &str, statements: &Statements) -> Option<Vec<Rendering>> {
        let stories = &statements.kinds;
        let skeleton = self.renderer.skeleton;
        let promise = StatePromise::of(sentence)?;
        let kinds = KindStory::kinds_meant_by(sentence, stories, &skeleton.kinds());
        if kinds.is_empty() {
            return None;
        }
        let mut rendering =
            skeleton.changes(stories, matches!(promise, StatePromise::Present | StatePromise::Absent))?;
        for first in &kinds {
            rendering.push(skeleton.demand(promise, first, sentence)?);
        }
        // An array before the queries may be what the collection starts with.
        let queried: Vec<_> =
            skeleton.kinds().iter().flat_map(|first| skeleton.values_of_kind(first)).collect();
        let mut arrays = skeleton.arrays();
        arrays.retain(|array| queried.iter().all(|value| value.name != array.name));
        let filled =
            |array: &Quantity| [&rendering[..], &[Constraint::property(ADDS.name, &[&array.name])]].concat();
        match (&arrays[..], promise) {
            ([], StatePromise::Absent) if statements.starts_filled => None,
            ([], _) => Some(vec![rendering]),
            ([array], StatePromise::Absent) => Some(vec![filled(array)]),
            ([array], _) => Some(vec![rendering.clone(), filled(array)]),
            _ => None,
        }
    }
}
