//! Guesses a schema from sample inputs.
//!
//! `search` finds the cheapest `layout` that all samples have, by the prices in `cost`.
//! Reading the samples by that layout fills a `table`, from which come each variable's `domain` and the
//! `relations` between them. This `survey` then becomes the blocks (`notation`) and the `constraints` of a
//! schema, within `bounds` of some strength.

mod blanks;
mod bounds;
mod constraints;
mod cost;
mod cursor;
mod domain;
mod evidence;
mod graphs;
mod grids;
mod inference;
mod kinds;
mod known;
mod layout;
mod layout_cost;
mod names;
mod notation;
mod prefix;
mod propose;
mod regularity;
mod relations;
mod sample;
mod search;
mod sequences;
mod survey;
mod symbols;
mod table;
mod value_cost;
mod variable;

pub use self::bounds::Strength;
pub use self::inference::Inference;
pub use self::known::Known;
pub use self::survey::LayoutDoubt;
