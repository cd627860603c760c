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

/// `None` if they are too few, or if any twin fails.
fn count_witnesses(lab: &mut Lab, collisions: &Collisions, hash: usize) -> Option<usize> {
    const TRIES: usize = 200;
    const FEWEST_WITNESSES: usize = 5;
    const FEWEST_TWINS: usize = 30;
    let mut seen = HashSet::new();
    let mut witnesses = 0;
    let mut twins = 0;
    for _ in 0..TRIES {
        let random = lab.random.fork();
        let [hit, miss] = [Aim::Hit, Aim::Miss].map(|aim| collisions.against(hash, aim, &mut random.clone()));
        let Some(probe) = hit.and_then(|hit| lab.probe_if_new(hit, &mut seen)) else { continue };
        let Some(twin) = miss.and_then(|miss| lab.probe(miss)) else { continue };
        if twin.failure.is_some() {
            return None;
        }
        twins += 1;
        witnesses += usize::from(probe.failure.is_some());
        if witnesses >= FEWEST_WITNESSES && twins >= FEWEST_TWINS {
            return Some(witnesses);
        }
    }
    None
}
