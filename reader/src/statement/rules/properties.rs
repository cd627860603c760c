//! Writes a property, and finds the array or the edges that have it.

use super::render::{Renderer, Wording};
use crate::statement::grammar::{Fact, Property};
use crate::statement::layout::Variable;
use crate::statement::math::{Expr, Term};

impl Renderer<'_> {
    pub(super) fn properties(&self, property: Property, terms: &[Term]) -> Vec<Wording> {
        let of_array = |name: &str| {
            self.of_each(&terms[0], |variable| {
                let starts_at_0 =
                    property == Property::Permutation && variable.seen.iter().any(|seen| seen == "0");
                let from_0 = starts_at_0.then(|| format!("0 <= {}", variable.name));
                let lines = from_0.into_iter().chain([format!("{name}({})", variable.name)]);
                variable.is_covered_by(&terms[0]).then(|| lines.collect())
            })
        };
        let of_edges = |wordings: &[&[&str]]| {
            let of_ends = |[from, to]: [&str; 2]| {
                let ends = format!("({from}, {to})");
                let line = |line: &&str| {
                    if *line == "!=" { format!("{from} != {to}") } else { format!("{line}{ends}") }
                };
                wordings.iter().map(|lines| lines.iter().map(line).collect()).collect::<Vec<_>>()
            };
            self.edges(terms).into_iter().flat_map(of_ends).collect()
        };
        match property {
            Property::Distinct => self.distinct(terms),
            Property::Sorted => of_array("sorted"),
            Property::Monotone => of_array("monotone"),
            Property::Permutation => of_array("permutation"),
            Property::Symmetric => of_array("symmetric"),
            // The second is for a directed graph, where an edge may come in both directions.
            Property::Simple => of_edges(&[&["simple"], &["!=", "distinct"]]),
            Property::NoRepeatedEdges => of_edges(&[&["simple"], &["distinct"]]),
            Property::NoLoops => of_edges(&[&["!="]]),
            Property::Connected => of_edges(&[&["connected"]]),
            Property::Tree => of_edges(&[&["tree"]]),
            Property::Acyclic => of_edges(&[&["acyclic"]]),
        }
    }

    /// The variables of each list.
    fn lists(&self) -> impl Iterator<Item = &[Variable]> {
        self.layout
            .variables
            .chunk_by(|one, other| one.list == other.list)
            .filter(|list| list[0].list.is_some())
    }

    fn distinct(&self, terms: &[Term]) -> Vec<Wording> {
        let line = |members: Vec<&Variable>| {
            let is_covered =
                |member: &&Variable| member.is_string && !member.is_grid || member.is_covered_by(&terms[0]);
            let names: Vec<_> = members.iter().map(|member| &*member.name).collect();
            (!names.is_empty() && members.iter().all(is_covered))
                .then(|| vec![format!("distinct({})", names.join(", "))])
        };
        if !terms[0].name.is_empty() {
            return line(terms.iter().flat_map(|term| self.layout.find(term)).collect())
                .into_iter()
                .collect();
        }
        // With no subject, "points" and "edges" are each list's first two values.
        let all = self.lists().filter_map(|list| line(list.iter().take(2).collect())).collect::<Vec<_>>();
        [all.concat()].into_iter().chain(all).filter(|lines| !lines.is_empty()).collect()
    }

    /// The neighbours in a list that may be the ends of edges: those that a size bounds, if there are any.
    fn edges(&self, terms: &[Term]) -> Vec<[&str; 2]> {
        let is_vertex = |variable: &Variable| {
            let is_own = |expr: &Expr| {
                self.layout.expand(expr).is_some_and(|all| all.contains(&Expr::name(&variable.name)))
            };
            let mut chains = self
                .facts
                .iter()
                .filter_map(Fact::as_chain)
                .filter(|chain| chain.relations[0].starts_with('<'));
            chains.any(|chain| {
                chain.exprs().any(is_own) && chain.sides[chain.sides.len() - 1][0].constant().is_none()
            })
        };
        let is_meant = |variable: &Variable| {
            terms.iter().all(|term| self.layout.find(term).iter().any(|found| found.list == variable.list))
        };
        let mut pairs: Vec<_> =
            self.lists().flat_map(|list| list.windows(2)).filter(|pair| pair.iter().all(is_meant)).collect();
        let are_vertices = |pair: &&[Variable]| pair.iter().all(is_vertex);
        if pairs.iter().any(are_vertices) {
            pairs.retain(are_vertices);
        }
        pairs.iter().map(|pair| [&*pair[0].name, &*pair[1].name]).collect()
    }
}
