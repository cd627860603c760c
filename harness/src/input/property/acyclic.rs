//! The directed edges have no cycle.

use std::collections::HashMap;

use super::definition::{Definition, MemberKind, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::random::Random;

pub const ACYCLIC: Definition = Definition {
    name: "acyclic",
    member_kind: MemberKind::Edges,
    values: Values::None,
    declare: |compiler, usage| {
        compiler.require(Acyclic, usage.members);
        Ok(())
    },
};

#[derive(Debug)]
struct Acyclic;

impl Property for Acyclic {
    fn breach(&self, edges: &View) -> Option<Breach> {
        if is_acyclic(&edges.values) {
            return None;
        }
        let counts = Vec::from_iter(1..=edges.tuples().len());
        let first_closing = counts.partition_point(|count| is_acyclic(&edges.values[..2 * count]));
        Some(Breach::new(first_closing, "this edge closes a cycle"))
    }

    /// Turns the edges that run backwards, which keeps a graph simple and connected. A loop goes to a neighbour.
    fn repair(&self, edges: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let places = places(&edges.values);
        let last = edges.hull().max;
        let mut repaired = Vec::new();
        for edge in edges.tuples() {
            let mut ends = [edge[0], edge[1]];
            if edge[0] == edge[1] {
                ends[1] = if edge[0] < last { edge[0] + 1 } else { edge[0].saturating_sub(1) };
            }
            if places.get(&ends[1]) < places.get(&ends[0]) {
                ends.reverse();
            }
            repaired.extend(ends);
        }
        Some(repaired)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn is_about_edges(&self) -> bool {
        true
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("The directed edges ({}) have no cycle.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: CPP, arguments: vec![], complaint: "has a cycle" }
    }
}

/// Each vertex's place in a topological order. Where cycles leave none, the lowest vertex goes next.
fn places(ends: &[i64]) -> HashMap<i64, usize> {
    let mut vertices = ends.to_vec();
    vertices.sort_unstable();
    vertices.dedup();
    let index_of = |vertex: i64| vertices.partition_point(|&other| other < vertex);
    let mut successors = vec![Vec::new(); vertices.len()];
    let mut in_degrees = vec![0; vertices.len()];
    for edge in ends.chunks(2) {
        successors[index_of(edge[0])].push(index_of(edge[1]));
        in_degrees[index_of(edge[1])] += 1;
    }

    // Beneath the vertices that are ready lie all of them, the lowest uppermost, for when none is.
    let mut stack: Vec<usize> = (0..vertices.len()).rev().collect();
    stack.extend((0..vertices.len()).filter(|&index| in_degrees[index] == 0));
    let mut places = HashMap::new();
    while let Some(index) = stack.pop() {
        if places.contains_key(&vertices[index]) {
            continue;
        }
        places.insert(vertices[index], places.len());
        for &next in &successors[index] {
            in_degrees[next] -= 1;
            if in_degrees[next] == 0 {
                stack.push(next);
            }
        }
    }
    places
}

fn is_acyclic(ends: &[i64]) -> bool {
    let places = places(ends);
    ends.chunks(2).all(|edge| places[&edge[0]] < places[&edge[1]])
}

const CPP: &str = "\
std::map<Number, Numbers> successors;
std::map<Number, size_t> in_degrees;
for (const Numbers &edge : tuples) {
    successors[edge[0]].push_back(edge[1]);
    in_degrees[edge[1]]++;
}
Numbers ready;
for (const auto &entry : successors)
    if (!in_degrees.count(entry.first)) ready.push_back(entry.first);
size_t passed = 0;
while (!ready.empty()) {
    const Number vertex = ready.back();
    ready.pop_back();
    for (const Number next : successors[vertex]) {
        passed++;
        if (--in_degrees[next] == 0) ready.push_back(next);
    }
}
return passed == tuples.size();";
