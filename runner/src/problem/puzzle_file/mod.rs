//! Puzzle files: a short TOML description of any problem.

mod draft;
mod error;
mod keys;
mod load;
mod outputs;
mod parse;
mod paste;
mod sample;
mod settings;
pub(super) mod statement;
mod version_1;

pub use self::draft::Draft;
pub(crate) use self::load::{is_one, load};
pub use self::sample::{Drafted, draft_from_samples};
pub use self::statement::StatementDraft;
