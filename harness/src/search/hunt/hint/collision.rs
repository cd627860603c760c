//! The hint that a hash collides.

use std::collections::HashSet;

use super::lab::Lab;
use crate::search::hack::{Aim, Collisions, has_collision};

/// The counterexample has a collision, other inputs with one fail too, and none of their twins without one does.
pub(super) fn hash_collision(lab: &mut Lab, constants: &[u64]) -> Option<String> {
    let collisions = Collisions::new(lab.puzzle, constants)?;
    for (index, hash) in collisions.hashes.iter().enumerate() {
        if lab.is_cut_short() {
            return None;
        }
        if has_collision(&lab.puzzle.schema, lab.counterexample, hash)
            && let Some(witnesses) = count_witnesses(lab, &collisions, index)
        {
            return Some(format!(
                "Two different parts of the input have the same hash with {hash}. It is wrong on {witnesses} further \
                 inputs with such a collision, and right on each of them once one value is changed to avoid it. \
                 Draw the base at random, modulo a large prime."
            ));
        }
    }
    None
}

/// `None` if they are too few, or if a twin fails.
fn count_witnesses(lab: &mut Lab, collisions: &Collisions, hash: usize) -> Option<usize> {
    const TRIES: usize = 200;
    const ENOUGH: usize = 5;
    let mut seen = HashSet::new();
    let mut witnesses = 0;
    for _ in 0..TRIES {
        let random = lab.random.fork();
        let [hit, miss] = [Aim::Hit, Aim::Miss].map(|aim| collisions.against(hash, aim, &mut random.clone()));
        let probe = hit.and_then(|hit| lab.probe_if_new(hit, &mut seen));
        if probe.is_none_or(|probe| probe.failure.is_none()) {
            continue;
        }
        if lab.probe(miss?)?.failure.is_some() {
            return None;
        }
        witnesses += 1;
        if witnesses == ENOUGH {
            return Some(witnesses);
        }
    }
    None
}
