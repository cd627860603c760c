//! petgraph and pathfinding.

use std::collections::BTreeMap;

pub const VERTICES: usize = 8;

/// From, to and weight.
pub type Edge = (usize, usize, u32);

/// Row by row.
pub fn distances(edges: &[Edge]) -> Vec<u32> {
    let mut graph = petgraph::Graph::new();
    let nodes = [(); VERTICES].map(|()| graph.add_node(()));
    // Loops have a bug of their own.
    for &(from, to, weight) in edges.iter().filter(|edge| edge.0 != edge.1) {
        graph.add_edge(nodes[from], nodes[to], weight);
    }
    let found = petgraph::algo::floyd_warshall(&graph, |edge| *edge.weight()).expect("no weight is negative");
    nodes.iter().flat_map(|&from| nodes.map(|to| found[&(from, to)])).collect()
}

pub fn naive_distances(edges: &[Edge]) -> Vec<u32> {
    let from = |start: usize| {
        let mut distances = [u32::MAX; VERTICES];
        distances[start] = 0;
        for _ in 0..VERTICES {
            for &(from, to, weight) in edges {
                distances[to] = distances[to].min(distances[from].saturating_add(weight));
            }
        }
        distances
    };
    (0..VERTICES).flat_map(from).collect()
}

/// Without parallel edges, which a path of vertices cannot tell apart.
fn successors(edges: &[Edge], vertex: usize) -> BTreeMap<usize, u32> {
    edges.iter().filter(|edge| edge.0 == vertex && edge.1 != vertex).map(|edge| (edge.1, edge.2)).collect()
}

/// The lengths of the `count` shortest paths from vertex 0 to vertex 1.
pub fn yen(edges: &[Edge], count: usize) -> Vec<u32> {
    let paths =
        pathfinding::prelude::yen(&0, |&vertex| successors(edges, vertex), |&vertex| vertex == 1, count);
    paths.into_iter().map(|(_, length)| length).collect()
}

pub fn naive_yen(edges: &[Edge], count: usize) -> Vec<u32> {
    let mut lengths = Vec::new();
    let mut open = vec![(0, 1u32, 0)];
    while let Some((vertex, visited, length)) = open.pop() {
        if vertex == 1 {
            lengths.push(length);
            continue;
        }
        for (next, weight) in successors(edges, vertex) {
            if visited >> next & 1 == 0 {
                open.push((next, visited | 1 << next, length + weight));
            }
        }
    }
    lengths.sort_unstable();
    lengths.truncate(count);
    lengths
}
