//! What every layout of a fuzzer's bytes offers.

use arbitrary::{Arbitrary, Unstructured};
use gridiff_harness::history::History;
use gridiff_harness::input::{Grid, Random};

use crate::histories::solver_set::SolverSet;

/// One meaning of a fuzzer's bytes.
pub(crate) trait Layout: Sync {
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
pub(super) fn next<'a, Integer: Arbitrary<'a> + Default>(bytes: &mut Unstructured<'a>) -> Integer {
    bytes.arbitrary().unwrap_or_default()
}

pub(super) fn next_array<'a, Integer: Arbitrary<'a> + Default, const LEN: usize>(
    bytes: &mut Unstructured<'a>,
) -> [Integer; LEN] {
    std::array::from_fn(|_| next(bytes))
}
