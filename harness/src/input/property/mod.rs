//! What holds for a whole array. A property is one file, which has all that is known of it: how a schema states it,
//! its test, and what a problem package says and checks. It starts as a filter, and may add a repair and a generator.
//! `palindrome.rs` is a short one, and `registry.rs` lists those that have a name.

mod acyclic;
pub(crate) mod binary_tree;
mod connected;
pub(crate) mod count;
pub(crate) mod definition;
mod distinct;
pub(crate) mod end;
pub(crate) mod fixed;
pub(crate) mod graph;
mod monotone;
mod palindrome;
pub(crate) mod permutation;
pub(crate) mod position;
pub(crate) mod registry;
pub(crate) mod rule;
pub(crate) mod sentinel;
pub(crate) mod simple;
mod sorted;
mod symmetric;
pub(crate) mod view;

pub use self::definition::{Definition, MemberKind};
pub use self::registry::*;
