//! Reads a problem's statement by rules: its input, its constraints, its samples, and how outputs are judged.
//!
//! ```text
//! page (markup, sections) -> prose -> grammar (facts) -> layout (skeleton) -> rules (tried on the samples)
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
mod nodes;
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

pub use self::condition::{Condition, Evidence};
pub use self::doubts::Doubt;
pub use self::judging::Judging;
pub use self::page::{Markup, Passage, PublicStatement, Sample};
pub use self::reading::Reading;
pub use self::traits::Trait;

/// A saved page with its scripts and styles is about a tenth of this.
pub const MOST_STATEMENT_BYTES: u64 = 8 << 20;
