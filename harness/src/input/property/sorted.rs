//! No tuple is below the one before it.

use super::tuples::{Breach, Tuples};

pub(super) fn breach(tuples: &Tuples) -> Option<Breach> {
    let fall = tuples.iter().zip(tuples.iter().skip(1)).position(|(before, tuple)| tuple < before);
    Breach::at(fall.map(|before| before + 1), "this is below the one before it")
}

pub(super) fn repair(tuples: &Tuples) -> Vec<i64> {
    let mut sorted: Vec<_> = tuples.iter().collect();
    sorted.sort_unstable();
    sorted.concat()
}
