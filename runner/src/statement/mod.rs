//! Reads a problem's statement by rules: its input, its constraints, its samples, and how outputs are judged.
//!
//! ```text
//! page (markup, sections) -> prose -> grammar (facts) -> layout (variables) -> rules (tried on the samples)
//! ```
//!
//! Where a sentence can be read in several ways, the reading that allows fewer inputs wins: it may hide a bug,
//! but it reports no input that the judge would never give. What cannot be read at all is listed.

mod grammar;
mod judging;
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

pub(crate) use self::judging::{Judging, Stated};
pub(crate) use self::page::Markup;
pub(crate) use self::reading::Reading;

/// A saved page with its scripts and styles is about a tenth of this.
pub(crate) const MOST_STATEMENT_BYTES: u64 = 8 << 20;
