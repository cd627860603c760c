//! How an input's values stand outside the harness. Which values are valid does not depend on it.
//!
//! A codec for text implements `Codec`, and `choice.rs` picks it by the schema's encoding. `data.rs` gives the values
//! to Rust closures.

mod choice;
mod contract;
mod data;
mod error;
mod json;
mod lines;
mod text;

pub use self::contract::{OVERSIZE, Sizes};
pub use self::data::Datum;
pub use self::error::ReadError;
pub(crate) use self::json::ClassLayout;
pub use self::lines::write_rows;
pub(crate) use self::text::is_blank;
pub use self::text::numbered_lines;
