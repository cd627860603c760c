//! Turns a claim into constraints, and finds the array or the edges that it is about.

use gridiff_harness::input::property::{
    BALANCED, DISTINCT, DRAWN, Definition, MemberKind, PERMUTATION, SIMPLE, SINGLE_SPACED, TRIMMED,
};
use gridiff_harness::input::spec::{self, Constraint, Relation};

use super::render::{Renderer, Rendering};
use crate::statement::grammar::{Claim, Fact};
use crate::statement::layout::Quantity;
use crate::statement::math::{Expr, MathTerm};

/// Where a claim about edges has two renderings, the second is for a directed graph, in which an edge may come in
/// both directions.
fn of_edges(claim: Claim, ends: [&str; 2]) -> Vec<Rendering> {
    let has = |property: Definition| Constraint::property(property.name, &ends);
    let [from, to] = ends.map(spec::Expr::name);
    let no_loops = Constraint::comparison(from, Relation::Different, to);
    match claim {
        Claim::NoLoops => vec![vec![no_loops]],
        Claim::NoRepeatedEdges => vec![vec![has(SIMPLE)], vec![has(DISTINCT)]],
        Claim::Property(property) if property == SIMPLE => {
            vec![vec![has(SIMPLE)], vec![no_loops, has(DISTINCT)]]
        }
        Claim::Property(property) => vec![vec![has(property)]],
    }
}

fn of_array(property: Definition, array: &Quantity, term: &MathTerm) -> Option<Rendering> {
    if !array.is_covered_by(term) {
        return None;
    }
    let mut rendering = Vec::new();
    // A permutation counts from 1 unless its bounds say otherwise.
    if property == PERMUTATION && array.distinct_values().iter().any(|seen| seen == "0") {
        let values = spec::Expr::name(&array.name);
        rendering.push(Constraint::comparison(spec::Expr::Number(0), Relation::AtMost, values));
    }
    rendering.push(Constraint::property(property.name, &[&array.name]));
    Some(rendering)
}

/// That no tuple of these members comes twice.
fn distinct_tuples(members: &[&Quantity], term: &MathTerm) -> Option<Constraint> {
    // A string in a list is one member, whatever the term says of its characters.
    let is_string_in_list = |member: &Quantity| member.is_string && !member.is_grid;
    let are_covered = members.iter().all(|member| is_string_in_list(member) || member.is_covered_by(term));
    if members.is_empty() || !are_covered {
        return None;
    }
    let names: Vec<_> = members.iter().map(|member| &*member.name).collect();
    Some(Constraint::property(DISTINCT.name, &names))
}

/// For a run such as `p_1, p_2, p_3` whose values each have a name.
fn pairwise_different(values: &[&Quantity]) -> Rendering {
    let mut rendering = Vec::new();
    for (position, one) in values.iter().enumerate() {
        for other in &values[..position] {
            rendering.push(Constraint::comparison(
                spec::Expr::name(&other.name),
                Relation::Different,
                spec::Expr::name(&one.name),
            ));
        }
    }
    rendering
}

impl Renderer<'_> {
    pub(super) fn claims(&self, claim: Claim, terms: &[MathTerm]) -> Vec<Rendering> {
        match claim {
            Claim::Property(property) if property == DISTINCT => self.distinct(terms),
            Claim::Property(property) if property.member_kind == MemberKind::Separate => {
                self.relation(property, terms)
            }
            Claim::Property(property) if property.member_kind == MemberKind::Number => {
                let stated =
                    |number: &Quantity| Some(vec![Constraint::property(property.name, &[&number.name])]);
                if terms[0].is_unnamed() { vec![] } else { self.of_each(&terms[0], stated) }
            }
            Claim::Property(property) if [TRIMMED, SINGLE_SPACED].contains(&property) => {
                vec![self.of_sentences(property, &terms[0])]
            }
            Claim::Property(property) if property == BALANCED => {
                let balanced = |string: &Quantity| Constraint::property(property.name, &[&string.name]);
                self.of_each(&terms[0], |string| {
                    Some(vec![string.made_of(&self.brackets_of(string)), balanced(string)])
                })
            }
            Claim::Property(property) if property.member_kind != MemberKind::Edges => {
                self.of_each(&terms[0], |array| of_array(property, array, &terms[0]))
            }
            _ => self.edges(terms).into_iter().flat_map(|ends| of_edges(claim, ends)).collect(),
        }
    }

    /// Of anything but a string that may have spaces, the property says only how it is written.
    fn of_sentences(&self, property: Definition, term: &MathTerm) -> Rendering {
        let mut strings = self.skeleton.find(term);
        strings.retain(|string| string.is_string && self.symbols_without(string, &[]).contains(&" ".into()));
        strings.iter().map(|string| Constraint::property(property.name, &[&string.name])).collect()
    }

    fn relation(&self, property: Definition, terms: &[MathTerm]) -> Vec<Rendering> {
        let [Some(value), Some(array)] = [&terms[0], &terms[1]].map(|term| self.skeleton.find_one(term))
        else {
            return vec![];
        };
        // "t occurs in s" is not meant of each letter.
        if value.is_string && property != DRAWN {
            return vec![];
        }
        // As in "a permutation of n integers".
        if property == DRAWN && !array.is_array() {
            return self.claims(Claim::Property(PERMUTATION), terms);
        }
        let stated = Constraint::property(property.name, &[&value.name, &array.name]);
        // A rearrangement takes every value.
        let is_whole = value.lengths == array.lengths;
        let lengths = [value, array].map(|one| one.lengths.last().and_then(Expr::to_spec));
        match lengths {
            [Some(own), Some(other)] if property == DRAWN && !is_whole => {
                vec![vec![stated, Constraint::comparison(own, Relation::Equal, other)]]
            }
            _ => vec![vec![stated]],
        }
    }

    /// Those that the statement lists for it, or else round ones.
    fn brackets_of(&self, string: &Quantity) -> Vec<String> {
        let mut symbols = self.symbols_without(string, &[]);
        if symbols.len() < 2 {
            symbols = vec!["(".into(), ")".into()];
        }
        symbols
    }

    /// The quantities of each list whose records may be points or edges. One that has a size is of test cases.
    pub(super) fn lists(&self) -> impl Iterator<Item = &[Quantity]> {
        let sizes = self.skeleton.sizes();
        let groups = self.skeleton.quantities.chunk_by(|one, other| one.list == other.list);
        let is_size = move |quantity: &Quantity| sizes.iter().any(|size| size.name == quantity.name);
        groups.filter(move |group| group[0].list.is_some() && !group.iter().any(&is_size))
    }

    fn distinct(&self, terms: &[MathTerm]) -> Vec<Rendering> {
        if !terms[0].is_unnamed() {
            let members: Vec<_> = terms.iter().flat_map(|term| self.skeleton.find(term)).collect();
            if members.len() > 1 && members.iter().all(|member| !member.is_array()) {
                return vec![pairwise_different(&members)];
            }
            return match distinct_tuples(&members, &terms[0]) {
                Some(constraint) => vec![vec![constraint]],
                None => vec![],
            };
        }
        // With no subject, "points" and "edges" are the first two values of every list, or else of one.
        let of_list =
            |list: &[Quantity]| distinct_tuples(&list.iter().take(2).collect::<Vec<_>>(), &terms[0]);
        let of_every_list: Rendering = self.lists().filter_map(of_list).collect();
        if of_every_list.is_empty() {
            return vec![];
        }
        let mut renderings = vec![of_every_list.clone()];
        renderings.extend(of_every_list.into_iter().map(|constraint| vec![constraint]));
        renderings
    }

    /// The neighbours in a list that may be the ends of edges: those that a size bounds, if there are any.
    fn edges(&self, terms: &[MathTerm]) -> Vec<[&str; 2]> {
        let is_named_by =
            |list: &[Quantity], term| self.skeleton.find(term).iter().any(|found| found.list == list[0].list);
        let meant = self.lists().filter(|list| terms.iter().all(|term| is_named_by(list, term)));
        let mut pairs: Vec<_> = meant.flat_map(|list| list.windows(2)).collect();
        let are_vertices = |pair: &&[Quantity]| pair.iter().all(|end| self.is_bounded_by_size(end));
        if pairs.iter().any(are_vertices) {
            pairs.retain(are_vertices);
        }
        pairs.iter().map(|pair| [&*pair[0].name, &*pair[1].name]).collect()
    }

    fn is_bounded_by_size(&self, quantity: &Quantity) -> bool {
        let own = Expr::name(&quantity.name);
        let is_own = |expr: &Expr| self.skeleton.expand(expr).is_some_and(|all| all.contains(&own));
        self.facts.iter().filter_map(Fact::as_chain).any(|chain| {
            chain.relations[0].is_ascending()
                && chain.most().constant().is_none()
                && chain.exprs().any(is_own)
        })
    }
}
