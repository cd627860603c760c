//! The edges join all vertices. A tree is the case of one edge fewer than vertices.

use super::simple_graph;
use super::tuples::{Breach, Tuples};
use crate::input::random::Random;

/// Disjoint sets of vertices, numbered from 0.
struct Components(Vec<usize>);

impl Components {
    fn new(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Returns whether the two were apart. The first one's root stays a root.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.0[other] = one;
        one != other
    }
}

/// The components, and the indices of the edges that close a cycle. `None` if there are too few edges.
fn analyse(edges: &Tuples) -> Option<(Components, Vec<usize>)> {
    let vertices = edges.hull();
    (vertices.len() <= edges.iter().len() as u64 + 1).then_some(())?;
    let mut components = Components::new(vertices.len() as usize);
    let vertex = |end: i64| vertices.clamp(end).abs_diff(vertices.min) as usize;
    let spare =
        edges.iter().enumerate().filter(|(_, edge)| !components.join(vertex(edge[0]), vertex(edge[1])));
    let spare = spare.map(|(index, _)| index).collect();
    Some((components, spare))
}

pub(super) fn breach(edges: &Tuples) -> Option<Breach> {
    let Some((components, spare)) = analyse(edges) else {
        return Breach::at(Some(0), "these edges are too few to join all vertices");
    };
    let may_be_spare = edges.iter().len() + 1 - components.0.len();
    Breach::at(
        spare.get(may_be_spare).copied(),
        "this edge closes a cycle, and the rest cannot join all vertices",
    )
}

/// Moves edges that close a cycle, the last ones first, to join the components.
pub(super) fn repair(edges: &Tuples) -> Option<Vec<i64>> {
    let ((mut components, mut spare), mut repaired) = (analyse(edges)?, edges.values.clone());
    for vertex in 1..components.0.len() {
        if components.join(0, vertex) {
            repaired[2 * spare.pop()?..][..2].copy_from_slice(&edge_between(edges, vertex - 1, vertex));
        }
    }
    Some(repaired)
}

/// The edge in a direction that the constraints allow.
fn edge_between(edges: &Tuples, one: usize, other: usize) -> [i64; 2] {
    let [one, other] = [one, other].map(|vertex| edges.hull().min + vertex as i64);
    if (edges.allows)(&[one, other]) { [one, other] } else { [other, one] }
}

/// A path, a star, a caterpillar, a binary tree or a random tree, with the given edges as any further ones.
pub(super) fn draw(edges: &Tuples, random: &mut Random) -> Option<Vec<i64>> {
    let vertices = analyse(edges)?.0.0.len();
    let (form, mut labels) = (random.below(8), Vec::from_iter(0..vertices));
    let is_shuffled = random.percent(70);
    if is_shuffled {
        random.shuffle(&mut labels);
    }
    let branch = |child: usize| {
        let parent = match form {
            0 => child - 1,
            1 => 0,
            2 => (child - 1) / 2 * 2,
            3 => (child - 1) / 2,
            4 => child - 1 - random.below(child.min(3)),
            _ => random.below(child),
        };
        let ends = if is_shuffled && random.percent(50) { [child, parent] } else { [parent, child] };
        edge_between(edges, labels[ends[0]], labels[ends[1]])
    };
    let further = edges.iter().skip(vertices - 1).map(|edge| [edge[0], edge[1]]);
    let mut drawn: Vec<_> = (1..vertices).map(branch).chain(further).collect();
    if is_shuffled {
        random.shuffle(&mut drawn);
    }
    Some(drawn.concat())
}

/// Shrinks any graph: each vertex that is not kept merges into a neighbour, so that all paths survive.
/// Vertices count from 0. Returns the edges that are left, each with its index.
pub(crate) fn contract(edges: &[[usize; 2]], is_kept: &[bool], is_simple: bool) -> Vec<(usize, [usize; 2])> {
    let (mut components, mut left) = (Components::new(is_kept.len()), Vec::new());
    for (index, ends) in edges.iter().enumerate() {
        match ends.map(|end| components.root(end)) {
            [one, other] if !is_kept[other] => _ = components.join(one, other),
            [one, other] if !is_kept[one] => _ = components.join(other, one),
            _ => left.push(index),
        }
    }
    let mut is_new = simple_graph::gate();
    let moved = left.into_iter().map(|index| (index, edges[index].map(|end| components.root(end))));
    moved.filter(|(_, ends)| !is_simple || is_new(&ends.map(|end| end as i64))).collect()
}
