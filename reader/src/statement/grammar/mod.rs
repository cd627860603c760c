//! From a sentence to the facts that it states.
//!
//! A sentence is a row of formulas, subjects and phrases. `phrases.rs` lists the phrases with their meanings,
//! and a sentence is understood only if every one of its words belongs to one of the three.

mod clause;
mod fact;
mod formula;
mod pattern;
mod phrases;
mod sentence;
mod symbols;

pub(super) use self::fact::{Chain, Claim, Fact};
pub(super) use self::pattern::{CARDINALS, ORDINALS};
pub(super) use self::sentence::{Sentence, sentences, split_brackets, tokens_of};
