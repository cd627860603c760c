//! How fuzzers' bytes stand for histories, and mutations that respect what they stand for.
//!
//! docs/formats.md has the layouts. They are our own, since those that `arbitrary` derives change between
//! its versions.

mod damage;
mod edit;
pub(crate) mod grid;
mod recipe;
mod sequence;
mod sizes;
mod text;

use arbitrary::{Arbitrary, Unstructured};

pub(super) use self::damage::lines;
pub(super) use self::grid::Grids;
pub(super) use self::recipe::Recipes;
pub(super) use self::sequence::Sequences;
pub(super) use self::text::Texts;
use super::history::History;
use super::solver_set::SolverSet;
use crate::grid::Grid;
use crate::random::Random;

/// One meaning of a fuzzer's bytes.
pub(super) trait Layout: Sync {
    /// What follows the puzzle's name in a target's.
    fn suffix(&self) -> &'static str;

    /// The most bytes that are worth trying.
    fn max_len(&self) -> usize;

    /// Any bytes decode, and missing ones are 0.
    fn decode(&self, set: &SolverSet, bytes: &[u8]) -> History;

    /// What a corpus starts with, given the stored cases.
    fn seeds(&self, set: &SolverSet, stored: &[Grid], random: &mut Random) -> Vec<Vec<u8>>;

    /// `None` leaves this turn to the fuzzer's own mutations of bytes.
    fn mutate(&self, set: &SolverSet, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>>;

    /// Something of both.
    fn cross(&self, set: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>>;
}

/// The next integer, lowest byte first.
fn next<'a, Integer: Arbitrary<'a> + Default>(bytes: &mut Unstructured<'a>) -> Integer {
    bytes.arbitrary().unwrap_or_default()
}
