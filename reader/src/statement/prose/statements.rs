//! What a statement's sentences say, by how sure it is that they limit the input.

use super::properties::{self, Hint, HintSource};
use crate::statement::grammar::{Fact, Sentence};

#[derive(Default)]
pub(crate) struct Statements {
    /// Each of these must become rules, or else be a doubt.
    pub(crate) certain: Vec<Sentence>,
    /// These count only where they fit the input and its samples.
    pub(crate) possible: Vec<Sentence>,
    pub(crate) hints: Vec<Hint>,
}

impl Statements {
    /// Adds a sentence that the grammar does not understand: as hints if it promises a property, or else as it is.
    pub(super) fn add_unread(&mut self, sentence: Sentence) {
        let Some(properties) = properties::promised(&sentence.text) else {
            self.certain.push(sentence);
            return;
        };
        for property in properties {
            self.hints.push(Hint { sentence: sentence.text.clone(), property, source: HintSource::Promise });
        }
    }

    pub(crate) fn facts(&self) -> Vec<Fact> {
        self.certain.iter().chain(&self.possible).flat_map(|sentence| sentence.facts.clone()).collect()
    }
}
