//! From facts to the constraints of a schema. One is kept only if the schema takes it and every sample obeys it.

mod comparisons;
mod guess;
mod hints;
mod properties;
mod render;
mod sentences;
mod sieve;
mod state;

pub(super) use self::sieve::Sieve;
