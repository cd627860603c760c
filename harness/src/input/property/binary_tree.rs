//! A binary tree is a list of its nodes, level by level. Each has a value and a gap: the number of `null`s before it.

use std::collections::VecDeque;

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::callee::Nodes;
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::random::Random;

/// The gaps make a tree: each leaves its node one of the places that are still free.
#[derive(Debug)]
pub(crate) struct Shape;

/// Gives each node the gap that `choose` picks, which is told the node's index and the number of free places.
fn gaps_by(nodes: usize, mut choose: impl FnMut(usize, i64) -> i64) -> Vec<i64> {
    let mut gaps = Vec::with_capacity(nodes);
    let mut free = 1;
    for node in 0..nodes {
        let gap = choose(node, free).min(free - 1);
        free += 1 - gap;
        gaps.push(gap);
    }
    gaps
}

impl Property for Shape {
    fn breach(&self, view: &View) -> Option<Breach> {
        let possible = gaps_by(view.values.len(), |node, _| view.values[node]);
        let at = possible.iter().zip(&view.values).position(|(possible, gap)| possible != gap)?;
        Some(Breach::new(at, "this node has no parent"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        Some(gaps_by(view.values.len(), |node, _| view.values[node]))
    }

    /// Complete, bushy, sparse, or one long path to the left, to the right or at random.
    fn draw(&self, view: &View, random: &mut Random) -> Option<Vec<i64>> {
        const NULL_PERCENTS: [usize; 5] = [0, 15, 30, 45, 60];
        let nodes = view.values.len();
        if random.percent(25) {
            let right_percent = random.pick(&[0, 50, 100]);
            return Some(gaps_by(nodes, |_, free| {
                free - 2 + i64::from(free == 1 || random.percent(right_percent))
            }));
        }
        let null_percent = random.pick(&NULL_PERCENTS);
        Some(gaps_by(nodes, |_, _| (0..).take_while(|_| random.percent(null_percent)).count() as i64))
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Structure
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("The ({}) are those of a binary tree.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let body = "Wide free = 1;\n\
                    for (const auto &node : tuples) {\n    if (node[0] >= free) return false;\n    free += 1 - node[0];\n}\n\
                    return true;";
        CppTest { body, arguments: vec![], complaint: "is no binary tree" }
    }
}

pub const SEARCH_TREE: Definition =
    Definition { name: "search_tree", member_kind: MemberKind::Array, values: Values::None, declare };

fn declare(compiler: &mut Compiler, Usage { members, .. }: Usage) -> Compiled<()> {
    let schema = compiler.schema();
    let values = &schema[members[0]];
    let list = schema.list(values.parent);
    if list.nodes != Some(Nodes::Tree) {
        return Err(format!("`{0}` is no tree, as in `{0}[n] as tree`", values.name));
    }
    compiler.require(SearchTree, list.fields.clone());
    Ok(())
}

/// No value is above those in its right subtree, or below those in its left one.
#[derive(Debug)]
struct SearchTree;

/// The indices of the nodes from left to right. The tuples are gaps and values.
fn in_order(view: &View) -> Vec<usize> {
    let nodes = view.tuples().len();
    let mut children = vec![[None; 2]; nodes];
    let mut free = VecDeque::new();
    for (node, gap) in gaps_by(nodes, |node, _| view.values[2 * node]).into_iter().enumerate() {
        free.drain(..gap as usize);
        if let Some((parent, side)) = free.pop_front() {
            let sides: &mut [Option<usize>; 2] = &mut children[parent];
            sides[side] = Some(node);
        }
        free.extend([(node, 0), (node, 1)]);
    }
    let mut order = Vec::with_capacity(nodes);
    let mut above = Vec::new();
    let mut next = if nodes == 0 { None } else { Some(0) };
    loop {
        while let Some(node) = next {
            above.push(node);
            next = children[node][0];
        }
        let Some(node) = above.pop() else { return order };
        order.push(node);
        next = children[node][1];
    }
}

impl Property for SearchTree {
    fn breach(&self, view: &View) -> Option<Breach> {
        let value = |node: usize| view.values[2 * node + 1];
        let order = in_order(view);
        let disordered = order.windows(2).filter(|pair| value(pair[0]) > value(pair[1]));
        let at = disordered.map(|pair| pair[0].max(pair[1])).min()?;
        Some(Breach::new(at, "this is out of the order of a search tree"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut sorted: Vec<_> = view.tuples().map(|tuple| tuple[1]).collect();
        sorted.sort_unstable();
        let mut repaired = view.values.clone();
        for (node, value) in in_order(view).into_iter().zip(sorted) {
            repaired[2 * node + 1] = value;
        }
        Some(repaired)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("The ({}) are those of a binary search tree.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let body = "std::vector<std::pair<Wide, Wide>> places = {{LLONG_MIN, LLONG_MAX}};\n\
                    size_t next = 0;\n\
                    for (const auto &node : tuples) {\n    next += node[0];\n    const auto [least, most] = places[next++];\n    \
                    if (node[1] < least || node[1] > most) return false;\n    \
                    places.insert(places.end(), {{least, node[1]}, {node[1], most}});\n}\n\
                    return true;";
        CppTest { body, arguments: vec![], complaint: "is no search tree" }
    }
}
