//! No tuple comes twice.

use std::collections::HashSet;

use super::tuples::{Breach, Tuples};

pub(super) fn breach(tuples: &Tuples) -> Option<Breach> {
    let mut seen = HashSet::new();
    Breach::at(tuples.iter().position(|tuple| !seen.insert(tuple)), "this comes twice")
}

/// Replaces each repeat by the simplest tuple that is unused.
pub(super) fn repair(tuples: &Tuples) -> Option<Vec<i64>> {
    let used: HashSet<_> = tuples.iter().collect();
    let mut unused = tuples.candidates().filter(|tuple| !used.contains(&tuple[..]));
    let (mut seen, mut repaired) = (HashSet::new(), Vec::new());
    for tuple in tuples.iter() {
        if seen.insert(tuple) { repaired.extend(tuple) } else { repaired.extend(unused.next()?) }
    }
    Some(repaired)
}
