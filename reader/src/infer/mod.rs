//! Guesses a schema from sample inputs.
//!
//! `search` finds the cheapest `layout` that all samples have, by the prices in `cost`.
//! Reading the samples by that layout fills a `table`, from which come each variable's `domain` and the
//! `relations` between them. These `findings` are then written in the `notation` of schemas, within `bounds`
//! of some strength.

mod blanks;
mod bounds;
mod constraints;
mod cost;
mod cursor;
pub(crate) mod domain;
mod evidence;
pub(crate) mod findings;
mod graphs;
mod grids;
mod inference;
mod kinds;
mod known;
pub(crate) mod layout;
mod layout_cost;
mod names;
mod notation;
mod prefix;
mod propose;
mod relations;
pub(crate) mod rule;
mod sample;
mod search;
mod sequences;
mod symbols;
mod table;
mod value_cost;
pub(crate) mod variable;

pub use self::bounds::Strength;
pub use self::findings::Doubt;
pub use self::inference::{Guess, Inference};
pub use self::known::Known;
