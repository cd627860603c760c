//! What the properties of graphs share.

use std::collections::HashSet;

use crate::input::compile::compiler::Compiler;
use crate::input::expr::{Expr, VarId};

/// The sizes of a graph, as the schema has them.
pub(super) struct GraphSizes {
    pub(super) first_vertex: i64,
    pub(super) last_vertex: Expr,
    pub(super) vertices: Expr,
    pub(super) edges: Expr,
}

impl GraphSizes {
    /// The vertices are the values that the bounds of the ends allow.
    pub(super) fn of(compiler: &Compiler, ends: &[VarId]) -> Self {
        let schema = compiler.schema();
        let hull = schema[ends[0]].alphabet.span().hull(schema[ends[1]].alphabet.span());
        let last_vertex = schema.last_vertex(ends).cloned().unwrap_or(Expr::Number(hull.max.into()));
        Self {
            first_vertex: hull.min,
            vertices: last_vertex.clone() + (1 - i128::from(hull.min)),
            last_vertex,
            edges: compiler.size_of(schema[ends[0]].parent),
        }
    }

    /// Whether the layout itself has one edge fewer than vertices, as with `N - 1 times:`. There is then nothing
    /// to limit.
    pub(super) fn is_tree_by_length(&self) -> bool {
        let Some((count, shift)) = self.edges.as_shifted() else { return false };
        self.vertices.as_shifted() == Some((count, shift + 1))
    }
}

/// Disjoint sets of vertices, numbered from 0.
pub(super) struct Components {
    parents: Vec<usize>,
}

impl Components {
    pub(super) fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices).collect() }
    }

    pub(super) fn vertices(&self) -> usize {
        self.parents.len()
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    /// Returns whether the two were apart. The first one's root stays a root.
    pub(super) fn join(&mut self, one: usize, other: usize) -> bool {
        let one = self.root(one);
        let other = self.root(other);
        self.parents[other] = one;
        one != other
    }
}

/// The edges of a simple graph.
#[derive(Default)]
pub(super) struct SimpleEdges(HashSet<(i64, i64)>);

impl SimpleEdges {
    /// Adds the edge, unless it is a loop or is there in either direction. Returns whether it was added.
    pub(super) fn insert(&mut self, edge: &[i64]) -> bool {
        edge[0] != edge[1] && self.0.insert((edge[0].min(edge[1]), edge[0].max(edge[1])))
    }
}

/// Shrinks any graph: each vertex that is not kept merges into a neighbour, so that all paths survive.
/// Vertices count from 0. Returns the edges that are left, each with its index.
pub(crate) fn contract(edges: &[[usize; 2]], is_kept: &[bool], is_simple: bool) -> Vec<(usize, [usize; 2])> {
    let mut components = Components::new(is_kept.len());
    let mut unmerged = Vec::new();
    for (index, ends) in edges.iter().enumerate() {
        let [one, other] = ends.map(|end| components.root(end));
        if !is_kept[other] {
            components.join(one, other);
        } else if !is_kept[one] {
            components.join(other, one);
        } else {
            unmerged.push(index);
        }
    }
    let mut simple = SimpleEdges::default();
    let mut left = Vec::new();
    for index in unmerged {
        let ends = edges[index].map(|end| components.root(end));
        if !is_simple || simple.insert(&ends.map(|end| end as i64)) {
            left.push((index, ends));
        }
    }
    left
}
