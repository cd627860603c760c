//! What holds for a whole array. A property is one file, which has all that is known of it: how a schema states it,
//! its test, and what a problem package says and checks. It starts as a filter, and may add a repair and a generator.
//! `palindrome.rs` is a short one, and `registry.rs` lists those that have a name. One that is about each value
//! alone is a `Demand`, as in `numbers.rs`.

mod acyclic;
mod among;
mod balanced;
pub(crate) mod binary_tree;
pub(crate) mod bound;
pub(crate) mod collection;
mod connected;
pub(crate) mod count;
pub(crate) mod definition;
mod descending;
pub(crate) mod different;
mod distinct;
pub(crate) mod end;
pub(crate) mod fixed;
pub(crate) mod graph;
mod monotone;
mod numbers;
mod numeral;
mod palindrome;
pub(crate) mod permutation;
pub(crate) mod position;
pub(crate) mod product;
pub(crate) mod registry;
pub(crate) mod remainder;
mod rotated;
pub(crate) mod rule;
pub(crate) mod sentinel;
pub(crate) mod simple;
mod sorted;
mod spaces;
mod symmetric;
mod unimodal;
pub(crate) mod view;

pub use self::definition::{Definition, MemberKind};
pub use self::numbers::is_prime;
pub use self::registry::*;
