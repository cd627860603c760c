//! Parses the notation of `docs/schemas.md`.

mod arguments;
mod constraints;
mod expression;
mod lines;
mod omissions;
mod parse;
mod parser;
mod properties;
mod tokens;

pub use self::parse::SchemaError;
