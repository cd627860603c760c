//! Which lists of pairs are the edges of a graph, and of what kind.

use std::collections::{HashMap, HashSet};

use gridiff_harness::input::property::{CONNECTED, Definition, SIMPLE, TREE};

use super::evidence::{Evidence, Sequence, last_of};
use super::layout::{Id, Length};
use super::regularity::Regularity;
use super::variable::LayoutVariable;

/// Takes the two numbers for the ends of edges, if one number of the header counts the values of both.
pub(super) fn edges(
    evidence: &Evidence,
    from: &LayoutVariable,
    to: &LayoutVariable,
) -> Option<Vec<Regularity>> {
    let (least_from, most_from) = evidence.column(from.id).span()?;
    let (least_to, most_to) = evidence.column(to.id).span()?;
    let base = if least_from.min(least_to) > 0 { 1 } else { 0 };
    let size = vertex_count(evidence, from, to, base, most_from.max(most_to))?;

    let ends = [from.id, to.id];
    let mut found = Vec::new();
    for id in ends {
        found.push(Regularity::Limited { id, base: Some(base), limit: last_of(size, base) });
    }
    let has_one_edge_fewer = from.list_length() == Some(Length::Linear { of: size, factor: 1, offset: -1 });
    for property in properties(&graphs(evidence, from, to, size), has_one_edge_fewer) {
        found.push(Regularity::Has(property, ends.into()));
    }
    Some(found)
}

/// The number before the list that likeliest counts the vertices, which are numbered from `base` to `most`.
fn vertex_count(
    evidence: &Evidence,
    from: &LayoutVariable,
    to: &LayoutVariable,
    base: i64,
    most: i64,
) -> Option<Id> {
    let list = from.list.as_ref()?;
    let mut candidates = Vec::new();
    for &size in from.visible.iter().filter(|&&size| size < list.id) {
        let counts = |end: &LayoutVariable| evidence.counts_within(end.id, base, Length::of(size));
        if counts(from) && counts(to) && is_approached(evidence, size, most - base) {
            candidates.push(size);
        }
    }
    // The number that counts the edges is the last choice. Among the others, the tightest wins.
    candidates.into_iter().min_by_key(|&size| {
        let counts_edges = from.is_counted_by(size);
        let total: i128 = evidence.column(size).numbers.iter().map(|&value| i128::from(value)).sum();
        (counts_edges, total)
    })
}

/// Whether vertices up to `last`, counted from 0, go far enough to owe their range to that size.
fn is_approached(evidence: &Evidence, size: Id, last: i64) -> bool {
    let Some((smallest, largest)) = evidence.column(size).span() else { return false };
    if evidence.is_scarce() { last >= largest / 2 } else { last >= smallest }
}

fn graphs<'e>(
    evidence: &Evidence<'e>,
    from: &LayoutVariable,
    to: &LayoutVariable,
    size: Id,
) -> Vec<Graph<'e>> {
    let mut graphs = Vec::new();
    for Sequence { first_line, values } in evidence.sequences(from) {
        // An empty list starts on the line after it, which may be the next case's.
        let line_before = first_line - 1;
        graphs.push(Graph {
            vertices: evidence
                .table
                .number_at(size, line_before)
                .expect("the size is a number before the list"),
            from: &evidence.column(from.id).numbers[values.clone()],
            to: &evidence.column(to.id).numbers[values],
        });
    }
    graphs
}

/// Those that all the graphs have.
fn properties(graphs: &[Graph], has_one_edge_fewer: bool) -> Vec<Definition> {
    // A single edge is simple and connected by chance.
    if graphs.iter().all(|graph| graph.from.len() <= 1) {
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
        // Without edges, the search starts nowhere, and one vertex is connected.
        reached.max(1) == self.vertices
    }
}
