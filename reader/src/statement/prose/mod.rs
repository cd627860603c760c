//! Which sentences of a statement may limit the input, and what they say.
//!
//! A sentence of the constraints or the input section is a doubt unless it is understood or known to promise
//! nothing. In the story it is the other way round: a sentence counts only if it has the words of a promise.

mod cues;
mod input_claims;
mod input_section;
mod input_sentence;
mod item_reader;
mod items;
mod nouns;
mod paragraphs;
mod properties;
mod section;
mod statements;
mod story;

pub(super) use self::properties::{Hint, HintSource};
pub(super) use self::section::Prose;
pub(super) use self::statements::Statements;
