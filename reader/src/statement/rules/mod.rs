//! From facts to the constraints of a schema. A rule is kept only if the schema takes it and every sample obeys it.

mod comparisons;
mod guess;
mod hints;
mod properties;
mod render;
mod trial;

pub(crate) use self::trial::Rule;
pub(super) use self::trial::Rules;
