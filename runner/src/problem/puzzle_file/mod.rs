//! Puzzle files: a short TOML description of any problem.
//!
//! A [`PuzzleFile`](contents::PuzzleFile) is parsed from text, read from a statement, or inferred from samples.
//! Whichever it was, [`load`] makes a problem of it, and [`draft`] writes it as text.

mod contents;
mod draft;
mod error;
pub(super) mod inferred;
pub(super) mod kattis;
mod keys;
mod load;
mod output_keys;
mod parse;
mod paste;
mod sample;
mod settings;
pub(super) mod statement;
mod version_1;

pub use self::draft::Draft;
pub use self::inferred::draft_from_tests;
pub(super) use self::load::{is_one, load};
pub use self::sample::{Drafted, draft_from_samples};
pub use self::statement::StatementDraft;

#[cfg(test)]
mod tests;
