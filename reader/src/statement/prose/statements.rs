//! What a statement's sentences say, by how sure it is that they limit the input.

use super::kind_story::KindStory;
use super::properties::Hint;
use crate::statement::grammar::{Fact, Sentence};

#[derive(Default)]
pub(crate) struct Statements {
    /// Each of these must become rules, or else be a doubt.
    pub(crate) certain: Vec<Sentence>,
    /// These count only where they fit the input and its samples.
    pub(crate) possible: Vec<Sentence>,
    pub(crate) hints: Vec<Hint>,

    pub(crate) kinds: Vec<KindStory>,
    /// Whether what the queries change may have values before the first of them.
    pub(crate) starts_filled: bool,
}

impl Statements {
    pub(crate) fn facts(&self) -> Vec<Fact> {
        self.certain.iter().chain(&self.possible).flat_map(|sentence| sentence.facts.clone()).collect()
    }
}
