//! The edges have no loop, and none comes twice in either direction.

use std::collections::HashSet;

use super::tuples::{Breach, Tuples};

fn undirected(edge: &[i64]) -> (i64, i64) {
    (edge[0].min(edge[1]), edge[0].max(edge[1]))
}

/// Tells of each edge in turn whether it may follow those before.
pub(super) fn gate() -> impl FnMut(&[i64]) -> bool {
    let mut seen = HashSet::new();
    move |edge| edge[0] != edge[1] && seen.insert(undirected(edge))
}

pub(super) fn breach(edges: &Tuples) -> Option<Breach> {
    let mut is_new = gate();
    Breach::at(edges.iter().position(|edge| !is_new(edge)), "this edge is a loop, or comes twice")
}

/// Replaces each loop and each repeat by the simplest edge that is unused.
pub(super) fn repair(edges: &Tuples) -> Option<Vec<i64>> {
    let mut is_new = gate();
    let are_kept: Vec<_> = edges.iter().map(&mut is_new).collect();
    let (mut unused, mut repaired) = (edges.candidates().filter(|edge| is_new(edge)), Vec::new());
    for (edge, is_kept) in edges.iter().zip(are_kept) {
        if is_kept { repaired.extend(edge) } else { repaired.extend(unused.next()?) }
    }
    Some(repaired)
}
