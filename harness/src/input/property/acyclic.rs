//! The directed edges have no cycle.

use std::collections::BTreeMap;

use super::tuples::{Breach, Tuples};

/// Each vertex's place in a topological order. Where cycles leave none, the lowest vertex goes next.
fn places(ends: &[i64]) -> BTreeMap<i64, usize> {
    let (mut successors, mut in_degrees) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, usize>::new());
    for edge in ends.chunks(2) {
        successors.entry(edge[0]).or_default().push(edge[1]);
        in_degrees.entry(edge[0]).or_default();
        *in_degrees.entry(edge[1]).or_default() += 1;
    }
    let mut ready: Vec<_> = in_degrees.iter().filter(|entry| *entry.1 == 0).map(|entry| *entry.0).collect();
    let mut places = BTreeMap::new();
    while let Some(vertex) = ready.pop().or_else(|| in_degrees.keys().next().copied()) {
        in_degrees.remove(&vertex);
        places.insert(vertex, places.len());
        for next in successors.remove(&vertex).unwrap_or_default() {
            if let Some(left) = in_degrees.get_mut(&next) {
                *left -= 1;
                ready.extend((*left == 0).then_some(next));
            }
        }
    }
    places
}

fn is_acyclic(ends: &[i64]) -> bool {
    let places = places(ends);
    ends.chunks(2).all(|edge| places[&edge[0]] < places[&edge[1]])
}

pub(super) fn breach(edges: &Tuples) -> Option<Breach> {
    let first_closing = || {
        Vec::from_iter(1..=edges.iter().len()).partition_point(|count| is_acyclic(&edges.values[..2 * count]))
    };
    Breach::at((!is_acyclic(&edges.values)).then(first_closing), "this edge closes a cycle")
}

/// Turns the edges that run backwards, which keeps a graph simple and connected. A loop goes to a neighbour.
pub(super) fn repair(edges: &Tuples) -> Vec<i64> {
    let (places, last) = (places(&edges.values), edges.hull().max);
    let forwards = |edge: &[i64]| {
        let neighbour = if edge[0] < last { edge[0] + 1 } else { edge[0].saturating_sub(1) };
        let mut ends = [edge[0], if edge[0] == edge[1] { neighbour } else { edge[1] }];
        ends.sort_by_key(|end| places.get(end));
        ends
    };
    edges.iter().flat_map(forwards).collect()
}
