//! Which sentences of a statement may limit the input, and what they say.
//!
//! A sentence of the constraints or the input section is a doubt unless it is understood or known to promise
//! nothing. In the story it is the other way round: a sentence counts only if it has the words of a promise.

mod cues;
mod description;
mod idle;
mod input_claims;
mod input_section;
mod input_sentence;
mod item_reader;
mod items;
mod kind_story;
mod listed_kinds;
mod nouns;
mod paragraphs;
mod promises;
mod properties;
mod quoted;
mod restatements;
mod section;
mod state;
mod statements;
mod story;
mod twist;

pub(super) use self::kind_story::{Effect, KindStory, kinds_named_in};
pub(super) use self::properties::{Hint, HintSource};
pub(super) use self::quoted::QuotedSymbols;
pub(super) use self::section::Prose;
pub(super) use self::state::StatePromise;
pub(super) use self::statements::Statements;
