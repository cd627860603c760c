//! Reads a problem's statement by rules: its input, its constraints, its samples, and how outputs are judged.
//!
//! ```text
//! page (markup, sections) -> prose -> grammar (facts) -> layout (variables) -> rules (tried on the samples)
//! ```
//!
//! Where a sentence can be read in several ways, the reading that allows fewer inputs wins, since it reports no
//! input that the judge would never give. What cannot be read at all is a doubt.

mod blank_lines;
mod condition;
mod doubts;
mod grammar;
mod judging;
mod keeping;
mod layout;
mod math;
mod page;
mod patterns;
mod prose;
mod reading;
mod refusal;
mod rules;
#[cfg(test)]
mod tests;
mod traits;
mod wordings;

pub(crate) use self::condition::Condition;
pub(crate) use self::doubts::Doubt;
pub(crate) use self::judging::Judging;
pub(crate) use self::page::{Block, Markup, PublicStatement};
pub(crate) use self::reading::Reading;
pub(crate) use self::traits::Trait;

/// A saved page with its scripts and styles is about a tenth of this.
pub(crate) const MOST_STATEMENT_BYTES: u64 = 8 << 20;
