//! The properties that a schema states by name.

pub use super::acyclic::ACYCLIC;
pub use super::among::{AMONG, APART, DRAWN};
pub use super::balanced::BALANCED;
pub use super::binary_tree::SEARCH_TREE;
pub use super::collection::{ABSENT, ADDS, NOT_EMPTY, PRESENT, REMOVES};
pub use super::connected::{CONNECTED, TREE};
pub use super::count::ONCE;
use super::definition::Definition;
pub use super::descending::DESCENDING;
pub use super::distinct::DISTINCT;
pub use super::fixed::{BORDER, DIAGONAL, WALL};
pub use super::monotone::MONOTONE;
pub use super::numbers::{POWER_OF_TWO, PRIME, SQUARE};
pub use super::numeral::NUMERAL;
pub use super::palindrome::PALINDROME;
pub use super::permutation::PERMUTATION;
pub use super::rotated::ROTATED;
pub use super::simple::SIMPLE;
pub use super::sorted::SORTED;
pub use super::spaces::{SINGLE_SPACED, TRIMMED};
pub use super::symmetric::SYMMETRIC;
pub use super::unimodal::UNIMODAL;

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
    DESCENDING,
    ROTATED,
    UNIMODAL,
    BALANCED,
    NUMERAL,
    TRIMMED,
    SINGLE_SPACED,
    PRIME,
    POWER_OF_TWO,
    SQUARE,
    AMONG,
    APART,
    DRAWN,
    ADDS,
    REMOVES,
    PRESENT,
    ABSENT,
    NOT_EMPTY,
];
