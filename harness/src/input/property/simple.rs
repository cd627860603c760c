//! The edges have no loop, and none comes twice in either direction.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::graph::{GraphSizes, SimpleEdges};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::{Expr, Operator};
use crate::input::random::Random;

pub const SIMPLE: Definition =
    Definition { name: "simple", member_kind: MemberKind::Edges, values: Values::None, declare };

fn declare(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    let sizes = GraphSizes::of(compiler, &usage.members);
    if !sizes.is_tree_by_length() {
        let ordered_pairs = sizes.vertices.clone() * (sizes.vertices + -1);
        compiler.imply(sizes.edges, Expr::apply(Operator::Divide, ordered_pairs, 2.into()))?;
    }
    compiler.require(Simple, usage.members);
    Ok(())
}

#[derive(Debug)]
pub(crate) struct Simple;

impl Property for Simple {
    fn breach(&self, edges: &View) -> Option<Breach> {
        let mut seen = SimpleEdges::default();
        let at = edges.tuples().position(|edge| !seen.insert(edge))?;
        Some(Breach::new(at, "this edge is a loop, or comes twice"))
    }

    /// Replaces each loop and each repeat by the simplest edge that is unused.
    fn repair(&self, edges: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut used = SimpleEdges::default();
        let are_kept: Vec<bool> = edges.tuples().map(|edge| used.insert(edge)).collect();
        let mut unused = edges.candidates().filter(|edge| used.insert(edge));
        let mut repaired = Vec::new();
        for (edge, is_kept) in edges.tuples().zip(are_kept) {
            if is_kept {
                repaired.extend(edge);
            } else {
                repaired.extend(unused.next()?);
            }
        }
        Some(repaired)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Repeats
    }

    fn is_about_edges(&self) -> bool {
        true
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("The edges ({}) have no loop, and none comes twice.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: CPP, arguments: vec![], complaint: "has a loop or an edge twice" }
    }
}

const CPP: &str = "\
Tuples edges = tuples;
for (Numbers &edge : edges) {
    if (edge[0] == edge[1]) return false;
    std::sort(edge.begin(), edge.end());
}
return are_distinct(edges);";
