//! The edges join all vertices. A tree is the case of one edge fewer than vertices.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::graph::{Components, GraphSizes};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::Expr;
use crate::input::random::Random;

pub const CONNECTED: Definition =
    Definition { name: "connected", member_kind: MemberKind::Edges, values: Values::None, declare };

pub const TREE: Definition =
    Definition { name: "tree", member_kind: MemberKind::Edges, values: Values::None, declare: declare_tree };

fn declare(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    let sizes = GraphSizes::of(compiler, &usage.members);
    if !sizes.is_tree_by_length() {
        compiler.imply(sizes.vertices + -1, sizes.edges)?;
    }
    compiler.require(
        Connected { first_vertex: sizes.first_vertex, last_vertex: sizes.last_vertex },
        usage.members,
    );
    Ok(())
}

fn declare_tree(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    let sizes = GraphSizes::of(compiler, &usage.members);
    declare(compiler, usage)?;
    if !sizes.is_tree_by_length() {
        compiler.imply(sizes.edges, sizes.vertices + -1)?;
    }
    Ok(())
}

#[derive(Debug)]
struct Connected {
    first_vertex: i64,
    last_vertex: Expr,
}

impl Property for Connected {
    fn breach(&self, edges: &View) -> Option<Breach> {
        // The constraints allow a graph without edges only one vertex.
        if edges.values.is_empty() {
            return None;
        }
        let Some(forest) = Forest::of(edges) else {
            return Some(Breach::new(0, "these edges are too few to join all vertices"));
        };
        let may_be_spare = edges.tuples().len() + 1 - forest.components.vertices();
        let at = *forest.spare.get(may_be_spare)?;
        Some(Breach::new(at, "this edge closes a cycle, and the rest cannot join all vertices"))
    }

    /// Moves edges that close a cycle, the last ones first, to join the components.
    fn repair(&self, edges: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let Forest { mut components, mut spare } = Forest::of(edges)?;
        let mut repaired = edges.values.clone();
        for vertex in 1..components.vertices() {
            if components.join(0, vertex) {
                let moved = spare.pop()?;
                repaired[2 * moved..][..2].copy_from_slice(&edge_between(edges, vertex - 1, vertex));
            }
        }
        Some(repaired)
    }

    /// A tree, with the given edges as any further ones.
    fn draw(&self, edges: &View, random: &mut Random) -> Option<Vec<i64>> {
        if edges.values.is_empty() {
            return None;
        }
        let vertices = Forest::of(edges)?.components.vertices();
        let form = random.pick(&TreeForm::CHOICES);
        let is_shuffled = random.percent(70);
        let mut labels = Vec::from_iter(0..vertices);
        if is_shuffled {
            random.shuffle(&mut labels);
        }
        let mut drawn = Vec::new();
        for child in 1..vertices {
            let mut ends = [form.parent(child, random), child];
            if is_shuffled && random.percent(50) {
                ends.reverse();
            }
            drawn.push(edge_between(edges, labels[ends[0]], labels[ends[1]]));
        }
        drawn.extend(edges.tuples().skip(vertices - 1).map(|edge| [edge[0], edge[1]]));
        if is_shuffled {
            random.shuffle(&mut drawn);
        }
        Some(drawn.concat())
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Structure
    }

    fn is_about_edges(&self) -> bool {
        true
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("The edges ({}) join all vertices.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let arguments = vec![Expr::Number(self.first_vertex.into()), self.last_vertex.clone()];
        CppTest { body: CPP, arguments, complaint: "is not connected" }
    }
}

/// What the edges join.
struct Forest {
    components: Components,
    /// The indices of the edges that close a cycle.
    spare: Vec<usize>,
}

impl Forest {
    /// `None` if the edges are too few to join all vertices.
    fn of(edges: &View) -> Option<Self> {
        let vertices = edges.hull();
        if vertices.len() > edges.tuples().len() as u64 + 1 {
            return None;
        }
        let vertex = |end: i64| vertices.clamp(end).abs_diff(vertices.min) as usize;
        let mut forest = Self { components: Components::new(vertices.len() as usize), spare: vec![] };
        for (index, edge) in edges.tuples().enumerate() {
            if !forest.components.join(vertex(edge[0]), vertex(edge[1])) {
                forest.spare.push(index);
            }
        }
        Some(forest)
    }
}

#[derive(Clone, Copy)]
enum TreeForm {
    Path,
    Star,
    Caterpillar,
    Binary,
    Deep,
    Any,
}

impl TreeForm {
    const CHOICES: [Self; 8] = [
        Self::Path,
        Self::Star,
        Self::Caterpillar,
        Self::Binary,
        Self::Deep,
        Self::Any,
        Self::Any,
        Self::Any,
    ];

    fn parent(self, child: usize, random: &mut Random) -> usize {
        match self {
            Self::Path => child - 1,
            Self::Star => 0,
            Self::Caterpillar => (child - 1) / 2 * 2,
            Self::Binary => (child - 1) / 2,
            Self::Deep => child - 1 - random.below(child.min(3)),
            Self::Any => random.below(child),
        }
    }
}

/// The edge in a direction that the constraints allow.
fn edge_between(edges: &View, one: usize, other: usize) -> [i64; 2] {
    let [one, other] = [one, other].map(|vertex| edges.hull().min + vertex as i64);
    if (edges.allows)(&[one, other]) { [one, other] } else { [other, one] }
}

const CPP: &str = "\
const Wide first = arguments[0], last = arguments[1];
Wide parts = last - first + 1;
if (parts > Wide(tuples.size()) + 1) return false;
Numbers parents(size_t(std::max<Wide>(parts, 0)));
std::iota(parents.begin(), parents.end(), 0);
const auto root = [&](Number vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
};
for (const Numbers &edge : tuples) {
    const Number one = root(edge[0] - first), other = root(edge[1] - first);
    parents[one] = other;
    if (one != other) parts--;
}
return parts <= 1;";
