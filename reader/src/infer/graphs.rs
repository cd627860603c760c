//! Which lists of pairs are the edges of a graph, and of what kind.

use std::collections::{HashMap, HashSet};

use gridiff_harness::input::property::{CONNECTED, Definition, SIMPLE, TREE};

use super::evidence::{Evidence, last_of};
use super::layout::{Count, Id, Length};
use super::regularity::Regularity;
use super::variable::Variable;

/// Takes the two numbers for the ends of edges, if one number of the header counts the values of both.
pub(super) fn edges(evidence: &Evidence, from: &Variable, to: &Variable) -> Option<Vec<Regularity>> {
    let (list, count) = from.list.as_ref()?;
    let (least_from, most_from) = evidence.column(from.id).span()?;
    let (least_to, most_to) = evidence.column(to.id).span()?;
    let base = least_from.min(least_to).clamp(0, 1);
    let most = most_from.max(most_to);
    let ends = [from.id, to.id];

    let counts_both =
        |size| size < *list && ends.iter().all(|&end| evidence.counts_within(end, base, Length::of(size)));
    let total = |size| evidence.column(size).numbers.iter().map(|&value| i128::from(value)).sum::<i128>();
    let sizes = from.visible.iter().copied();
    let sizes = sizes.filter(|&size| counts_both(size) && is_approached(evidence, size, most - base));
    let size = sizes.min_by_key(|&size| (from.is_counted_by(size), total(size)))?;

    let mut found = Vec::new();
    for id in ends {
        found.push(Regularity::Limited { id, base: Some(base), limit: last_of(size, base) });
    }
    let has_one_edge_fewer = *count == Count::Stated(Length::Linear { of: size, factor: 1, offset: -1 });
    for property in properties(&graphs(evidence, from, to, size), has_one_edge_fewer) {
        found.push(Regularity::Has(property, ends.into()));
    }
    Some(found)
}

/// Whether vertices up to `last`, counted from 0, go far enough to owe their range to that size.
fn is_approached(evidence: &Evidence, size: Id, last: i64) -> bool {
    let Some((smallest, largest)) = evidence.column(size).span() else { return false };
    if evidence.is_scarce() { last >= largest / 2 } else { last >= smallest }
}

fn graphs<'e>(evidence: &Evidence<'e>, from: &Variable, to: &Variable, size: Id) -> Vec<Graph<'e>> {
    let mut graphs = Vec::new();
    for (line, values) in evidence.sequences(from) {
        graphs.push(Graph {
            // An empty list starts on the line after it, which may be the next case's.
            vertices: evidence.table.number_at(size, line - 1).unwrap_or(0),
            from: &evidence.column(from.id).numbers[values.clone()],
            to: &evidence.column(to.id).numbers[values],
        });
    }
    graphs
}

/// Those that all the graphs have.
fn properties(graphs: &[Graph], has_one_edge_fewer: bool) -> Vec<Definition> {
    if graphs.iter().all(|graph| graph.from.len() < 2) {
        return vec![];
    }
    let is_connected = graphs.iter().all(Graph::is_connected);
    if is_connected && has_one_edge_fewer {
        return vec![TREE];
    }
    let mut properties = Vec::new();
    if graphs.iter().all(Graph::is_simple) {
        properties.push(SIMPLE);
    }
    if is_connected {
        properties.push(CONNECTED);
    }
    properties
}

struct Graph<'e> {
    vertices: i64,
    from: &'e [i64],
    to: &'e [i64],
}

impl Graph<'_> {
    fn edges(&self) -> impl Iterator<Item = (i64, i64)> {
        self.from.iter().copied().zip(self.to.iter().copied())
    }

    fn is_simple(&self) -> bool {
        let mut seen = HashSet::new();
        self.edges().all(|(from, to)| from != to && seen.insert((from.min(to), from.max(to))))
    }

    fn is_connected(&self) -> bool {
        let mut neighbours: HashMap<i64, Vec<i64>> = HashMap::new();
        for (from, to) in self.edges() {
            neighbours.entry(from).or_default().push(to);
            neighbours.entry(to).or_default().push(from);
        }
        let mut pending: Vec<_> = self.from.iter().copied().take(1).collect();
        let mut reached = 0;
        while let Some(vertex) = pending.pop() {
            if let Some(next) = neighbours.remove(&vertex) {
                pending.extend(next);
                reached += 1;
            }
        }
        reached.max(1) == self.vertices
    }
}
