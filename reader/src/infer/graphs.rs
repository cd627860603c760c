//! Which lists of pairs are the edges of a graph, and of what kind.

use std::collections::{HashMap, HashSet};

use super::evidence::{Evidence, last_of};
use super::layout::{Count, Id, Length};
use super::rule::Rule;
use super::variable::Variable;

/// Takes the two numbers for the ends of edges, if one number of the header counts the values of both.
pub(super) fn edges(evidence: &Evidence, (from, to): (&Variable, &Variable)) -> Option<Vec<Rule>> {
    let (list, count) = from.list.as_ref()?;
    let least = evidence.column(from.id).span()?.0.min(evidence.column(to.id).span()?.0);
    let base = least.clamp(0, 1);
    let counts_both = |&size: &Id| {
        size < *list
            && [from.id, to.id].iter().all(|&end| evidence.counts_within(end, base, Length::of(size)))
    };
    let most = evidence.column(from.id).span()?.1.max(evidence.column(to.id).span()?.1);
    let is_telling = |&size: &Id| {
        evidence.column(size).span().is_some_and(|sizes| match evidence.is_scarce() {
            true => most - base >= sizes.1 / 2,
            false => most - base >= sizes.0,
        })
    };

    let total = |size: Id| evidence.column(size).numbers.iter().map(|&value| i128::from(value)).sum::<i128>();
    let sizes = from.visible.iter().copied().filter(counts_both).filter(is_telling);
    let size = sizes.min_by_key(|&size| (from.is_counted_by(size), total(size)))?;

    let limited = |id| Rule::Limited { id, base: Some(base), limit: last_of(size, base) };
    let mut rules = vec![limited(from.id), limited(to.id)];
    let graphs: Vec<_> = evidence
        .sequences(from)
        .into_iter()
        .map(|(line, values)| {
            let ends = |id: Id| &evidence.column(id).numbers[values.clone()];
            // An empty list starts on the line after it, which may be the next case's.
            Graph {
                vertices: evidence.table.number_at(size, line - 1).unwrap_or(0),
                from: ends(from.id),
                to: ends(to.id),
            }
        })
        .collect();
    if graphs.iter().all(|graph| graph.from.len() < 2) {
        return Some(rules);
    }
    let is_connected = graphs.iter().all(Graph::is_connected);
    if is_connected && *count == Count::Stated(Length::Linear { of: size, factor: 1, offset: -1 }) {
        rules.push(Rule::Tree(from.id, to.id));
    } else {
        rules.extend(graphs.iter().all(Graph::is_simple).then_some(Rule::Simple(from.id, to.id)));
        rules.extend(is_connected.then_some(Rule::Connected(from.id, to.id)));
    }
    Some(rules)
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
        let (mut pending, mut reached): (Vec<_>, _) = (self.from.first().copied().into_iter().collect(), 0);
        while let Some(vertex) = pending.pop() {
            if let Some(next) = neighbours.remove(&vertex) {
                pending.extend(next);
                reached += 1;
            }
        }
        reached.max(1) == self.vertices
    }
}
