//! How fuzzers' bytes stand for histories, and mutations that respect what they stand for.
//!
//! docs/formats.md has the layouts. They are our own, since those that `arbitrary` derives change between
//! its versions.

mod codec;
mod damage;
mod edit;
pub(crate) mod grid;
mod junctions;
mod recipe;
mod sequence;
mod sizes;
mod text;

pub(super) use self::codec::Layout;
pub(super) use self::damage::lines;
pub(super) use self::grid::Grids;
pub(super) use self::recipe::Recipes;
pub(super) use self::sequence::Sequences;
pub(super) use self::text::Texts;
