//! The properties that a schema states by name.

pub use super::acyclic::ACYCLIC;
pub use super::binary_tree::SEARCH_TREE;
pub use super::connected::{CONNECTED, TREE};
pub use super::count::ONCE;
use super::definition::Definition;
pub use super::distinct::DISTINCT;
pub use super::fixed::{BORDER, DIAGONAL, WALL};
pub use super::monotone::MONOTONE;
use super::palindrome::PALINDROME;
pub use super::permutation::PERMUTATION;
pub use super::simple::SIMPLE;
pub use super::sorted::SORTED;
pub use super::symmetric::SYMMETRIC;

pub(crate) const DEFINITIONS: &[Definition] = &[
    ONCE,
    BORDER,
    DIAGONAL,
    WALL,
    DISTINCT,
    SORTED,
    MONOTONE,
    PERMUTATION,
    PALINDROME,
    SYMMETRIC,
    SIMPLE,
    CONNECTED,
    TREE,
    ACYCLIC,
    SEARCH_TREE,
];
