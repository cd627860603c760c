//! The directed edges have no cycle.

use std::collections::BTreeMap;

use super::definition::{Definition, Subject, Values};
use super::rule::{CppTest, Property, Turn, Wording};
use super::view::{Breach, View};
use crate::input::random::Random;

pub const ACYCLIC: Definition = Definition {
    name: "acyclic",
    subject: Subject::Edges,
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
            ends.sort_by_key(|end| places.get(end));
            repaired.extend(ends);
        }
        Some(repaired)
    }

    fn turn(&self) -> Turn {
        Turn::Order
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
fn places(ends: &[i64]) -> BTreeMap<i64, usize> {
    let mut successors = BTreeMap::<i64, Vec<i64>>::new();
    let mut in_degrees = BTreeMap::<i64, usize>::new();
    for edge in ends.chunks(2) {
        successors.entry(edge[0]).or_default().push(edge[1]);
        in_degrees.entry(edge[0]).or_default();
        *in_degrees.entry(edge[1]).or_default() += 1;
    }
    let mut ready: Vec<i64> = in_degrees.keys().copied().filter(|vertex| in_degrees[vertex] == 0).collect();
    let mut places = BTreeMap::new();
    while let Some(vertex) = ready.pop().or_else(|| in_degrees.keys().next().copied()) {
        in_degrees.remove(&vertex);
        places.insert(vertex, places.len());
        for next in successors.remove(&vertex).unwrap_or_default() {
            let Some(left) = in_degrees.get_mut(&next) else { continue };
            *left -= 1;
            if *left == 0 {
                ready.push(next);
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
